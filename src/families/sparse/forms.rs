//! What a function's declaration cannot tell TypeScript: that its result depends on which arguments are sparse.

use serde::Serialize;

use super::tensor::SPARSE;
use super::versions::KEEP_ZERO;
use crate::api::declaration::{Function, Type};

/// A further signature, in which some parameters and the result have other types.
#[derive(Serialize)]
pub struct Form {
    parameters: Vec<(&'static str, Type)>,
    result: Type,
}

pub fn forms_of(function: &Function) -> Vec<Form> {
    let form = |parameters: &[(&'static str, Type)], result| Form { parameters: parameters.to_vec(), result };
    let first_is_sparse = |result| vec![form(&[(function.parameters[0].name, SPARSE)], result)];
    match function.names[0] {
        "sparse.add" | "compat.v1.sparse_add" => vec![
            form(&[("a", SPARSE), ("b", SPARSE)], SPARSE),
            form(&[("a", SPARSE), ("b", Type::TensorLike)], Type::TENSOR),
            form(&[("a", Type::TensorLike), ("b", SPARSE)], Type::TENSOR),
        ],
        "sparse.reduce_sum" | "sparse.reduce_max" => {
            vec![form(&[("output_is_sparse", Type::Refused)], Type::TENSOR)]
        }
        "StaticHashTable.lookup" | "StaticVocabularyTable.lookup" => {
            [SPARSE, Type::RAGGED].map(|class| form(&[("keys", class.clone())], class)).into()
        }
        "shape" | "size" | "rank" => first_is_sparse(Type::TENSOR),
        "identity" => first_is_sparse(SPARSE),
        _ if function.names.iter().any(|name| KEEP_ZERO.contains(name)) => first_is_sparse(SPARSE),
        _ => Vec::new(),
    }
}
