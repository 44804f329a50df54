//! Transposing each matrix of a stack.

use super::grouping::group_axes;
use crate::api::prelude::*;
use crate::format::formatted;
use crate::op::Term;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: matrix_transpose, adjoint];

/// Swaps the last two axes.
///
/// ```python
/// tf.linalg.matrix_transpose([[1, 2, 3], [4, 5, 6]])  # [[1, 4], [2, 5], [3, 6]]
/// ```
#[function("linalg.matrix_transpose", "compat.v1.matrix_transpose", nature = Nature::Moves)]
fn matrix_transpose(
    a: TensorLike,
    #[default("matrix_transpose")] name: Name,
    #[default(false)] conjugate: bool,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "matrix_transpose")?;
    let a = a.tensor("a")?;
    a.shape().require_rank(2, None).map_err(|error| {
        error.reworded(error!(
            Value,
            "Argument `a` should be a (batch) matrix with rank >= 2.  Received `a` = {} with shape: {}",
            formatted(&a),
            a.shape().python()
        ))
    })?;
    let a = if conjugate { term(&a).conj() } else { term(&a) };
    group_axes(a.get()?, a.ints(&[-1, -2]).get()?, false)?.transposed.tensor()
}

/// Swaps the last two axes, and conjugates complex numbers.
///
/// ```python
/// tf.linalg.adjoint([[1, 2], [3, 4]])  # [[1, 3], [2, 4]]
/// ```
#[function("linalg.adjoint")]
fn adjoint(matrix: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "adjoint")?;
    matrix_transpose(matrix, Name(""), true)
}

impl Term {
    pub fn adjoint(self) -> Term {
        self.conj().and_then(|x| Ok(group_axes(x.get()?, x.ints(&[-1, -2]).get()?, false)?.transposed))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "linalg.matrix_transpose",
            &[("[[[1, 2]]]", "int32 [[[1], [2]]]"), ("[1]", "ValueError: should be a (batch) matrix")],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("linalg.matrix_transpose", &[("[None, 2, 3]", "", "(None, 3, 2)")]);
    }
}
