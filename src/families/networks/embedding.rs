//! Looking up the vectors that stand for words or other things.

use crate::api::prelude::*;
use crate::families::array::gather::{GATHER, Gather};
use crate::families::array::range::RANGE;
use crate::families::math::clipping::scaled_down;
use crate::families::math::over::Over;
use crate::families::tensors::shape_of::rank_of;
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: Functions = functions![Networks: embedding_lookup];

/// The rows of a table that `ids` name. A list of tensors is one table in parts.
///
/// ```python
/// tf.nn.embedding_lookup(tf.constant([[1, 2], [3, 4], [5, 6]]), [2, 0])  # [[5, 6], [1, 2]]
/// ```
#[function("nn.embedding_lookup")]
fn embedding_lookup(
    params: TensorLike,
    #[start("[1, 0]")] ids: Indices,
    max_norm: Option<TensorLike>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "embedding_lookup")?;
    let table = whole_table(&params)?;
    let ids = ids.tensor("ids")?;
    let arguments = [&table, &ids.clone().into(), &Value::Int(0)];
    let mut rows = call_op(&GATHER, &arguments, Gather { batch_dims: 0 }, &scope.name)?;
    if let Some(limit) = max_norm {
        let axes = match (ids.rank(), rows.rank()) {
            (Some(first), Some(end)) => {
                Value::from(term(&rows).ints(&Vec::from_iter(first as i64..end as i64)).tensor()?)
            }
            _ => {
                let (first, end) = (rank_of(&ids.into(), "")?, rank_of(&rows.clone().into(), "")?);
                call_op(&RANGE, &[&first.into(), &end.into(), &Value::Int(1)], (), "")?.into()
            }
        };
        rows = scaled_down(&rows.into(), &limit, Over { axis: &axes, keeps: true }, "")?;
    }
    apply(&IDENTITY, &[&rows], (), "")
}

fn whole_table(params: &Value) -> Result<Value> {
    let parts = match params {
        Value::None => bail!(Value, "params must be specified"),
        // JavaScript's nested arrays are a tensor, as they are everywhere else.
        Value::List(parts) if !params.has_plain_numbers() => parts,
        _ => return Ok(params.clone()),
    };
    match &parts[..] {
        [] => bail!(Value, "Length of params is currently 0. Need at least one param."),
        [only] => Ok(only.clone()),
        _ => {
            let parts =
                parts.iter().map(|part| Ok(term(&part.tensor("params")?))).collect::<Result<Vec<_>>>()?;
            Ok(parts[0].clone().concat(&parts[1..], 0).tensor()?.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.embedding_lookup",
            &[
                ("[[[1], [2]], [[3]]], [2, 0]", "int32 [[3], [1]]"),
                ("[[[6.0, 8.0]]], [0], 5", "float32 [[3.0, 4.0]]"),
                ("[], [0]", "ValueError: Need at least one param"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.embedding_lookup", &[("[None, 3]", "[[0, 1]]", "(1, 2, 3)")]);
    }
}
