//! The groups of the reference and of the Workbench's menu.

use serde::Serialize;

/// In the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Family {
    Internal,
    Tensors,
    Constants,
    Dtypes,
    Shapes,
    Indexing,
    Rearranging,
    Sorting,
    #[serde(rename = "Joining and splitting")]
    Joining,
    #[serde(rename = "Ragged tensors")]
    Ragged,
    Variables,
    #[serde(rename = "Variable handles")]
    VariableHandles,
    Strings,
    #[serde(rename = "Lookup tables")]
    Tables,
    #[serde(rename = "Sparse tensors")]
    Sparse,
    Images,
    Random,
    Initializers,
    Graphs,
    Gradients,
    Debugging,
    Arithmetic,
    #[serde(rename = "Complex numbers")]
    Complex,
    Comparisons,
    Reductions,
    #[serde(rename = "Linear algebra")]
    LinearAlgebra,
    Activations,
    #[serde(rename = "Neural networks")]
    Networks,
}
