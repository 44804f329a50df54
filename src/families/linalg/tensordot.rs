//! Products of vectors and tensors, as matrix products.

use super::grouping::{Grouped, group_axes, with_shape};
use super::matmul::{Options, matrix_product};
use crate::api::prelude::*;
use crate::families::tensors::reshape::RESHAPE;
use crate::format::formatted;
use crate::tensor::PartialShape;
use crate::tensor::shape::{MAX_RANK, resolve_axis};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: matvec, tensordot];

/// A matrix times a vector.
///
/// ```python
/// tf.linalg.matvec([[1, 2], [3, 4]], [5, 6])  # [17, 39]
/// ```
#[function("linalg.matvec", nature = Nature::Combines)]
fn matvec(
    a: TensorLike,
    b: TensorLike,
    #[default(false)] transpose_a: bool,
    #[default(false)] adjoint_a: bool,
    #[default(false)] a_is_sparse: bool,
    #[default(false)] b_is_sparse: bool,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "MatVec")?;
    let options = Options {
        transpose: [transpose_a, false],
        adjoint: [adjoint_a, false],
        sparse: a_is_sparse || b_is_sparse,
        output_type: None,
    };
    let column = term(&b.tensor_beside(&a, "")?).expand_dims(-1).tensor()?;
    term(&matrix_product(&a, &column.into(), options, "")?).squeeze(&[-1]).tensor()
}

/// Sums products over pairs of axes: a count of a's last and b's first, or a list for each.
///
/// ```python
/// tf.tensordot([1, 2], [3, 4], 1)  # 11
/// tf.tensordot([1, 2], [3, 4], 0)  # [[3, 4], [6, 8]]
/// ```
#[function("tensordot", "linalg.tensordot", nature = Nature::Combines)]
pub fn tensordot(a: TensorLike, b: TensorLike, #[start("1")] axes: Indices, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "Tensordot")?;
    let (a, b) = (a.tensor_beside(&b, "a")?, b.tensor_beside(&a, "b")?);
    let [a_axes, b_axes] = paired_axes(&a, &axes)?;
    let (left, right) = (grouped(&a, &a_axes, false)?, grouped(&b, &b_axes, true)?);
    let factor =
        |side: &Grouped| side.transposed.clone().reshape(side.matrix.clone()).tensor().map(Value::from);
    let product = matrix_product(&factor(&left)?, &factor(&right)?, Options::default(), "")?;
    let shape = match (left.free_shape.dims(), right.free_shape.dims()) {
        (Some(left), Some(right)) => [left, right].concat().into(),
        _ => PartialShape::UNKNOWN_RANK,
    };
    if shape.full().is_some() && shape == product.shape() && !axes.is_tensor() {
        return Ok(product);
    }
    let dims = left.free_dims.concat(&[right.free_dims], 0);
    with_shape(term(&product).apply_as(&scope.name, &RESHAPE, &[dims], ()), &shape)
}

/// The axes of `a` and of `b` that `tensordot` sums over.
fn paired_axes(a: &Tensor, axes: &Value) -> Result<[Value; 2]> {
    if let (Some(count), false) = (axes.as_int(), axes.is_tensor()) {
        let rank = a.rank().unwrap_or(MAX_RANK);
        if count < 0 {
            bail!(Value, "`axes` must be at least 0. Received: {count}.");
        } else if count > rank as i64 {
            return Err(error!(
                Value,
                "`axes` must not be larger than the number of dimensions of tensor {}.  Received {count}, vs tensor \
                 dimensions {rank}.",
                formatted(a)
            )
            .at(Fault::Axis { shape: a.shape(), axis: -count }));
        }
        return Ok([-count..0, 0..count].map(Value::list));
    }
    let [left, right] = match axes.items() {
        Some([left, right]) => [left, right],
        Some(_) => bail!(Value, "`axes` must be an integer or have length 2. Received {}.", axes.str()),
        None => {
            let axes = term(&axes.tensor_as(DType::Int32, "axes")?);
            return Ok([axes.clone().at(0).tensor()?.into(), axes.at(1).tensor()?.into()]);
        }
    };
    match (left.items().map(<[Value]>::len), right.items().map(<[Value]>::len)) {
        (Some(left), Some(right)) if left != right => {
            bail!(Value, "Different number of contraction axes `a` and `b`, {left} != {right}.")
        }
        _ => match (left.as_int(), right.as_int()) {
            (Some(left), Some(right)) => Ok([left, right].map(|axis| Value::list([axis]))),
            (None, None) => Ok([left.clone(), right.clone()]),
            _ => bail!(Type, "object of type 'int' has no len()"),
        },
    }
}

fn grouped(tensor: &Tensor, axes: &Value, first: bool) -> Result<Grouped> {
    if let (Some(rank), Some(_)) = (tensor.rank(), axes.items()) {
        let mut seen = Vec::new();
        for axis in axes.ints("axes")? {
            let resolved = resolve_axis(axis, rank);
            let error = match resolved {
                None if resolve_axis(axis, 2 * rank).is_none() || axis >= 0 => {
                    error!(Index, "list index out of range")
                }
                Some(_) if !seen.contains(&resolved) => {
                    seen.push(resolved);
                    continue;
                }
                _ => error!(
                    Value,
                    "operands could not be broadcast together with shapes ({rank},) ({},)",
                    rank + 1
                ),
            };
            let fault = Fault::Axis { shape: tensor.shape(), axis };
            return Err(error
                .at(fault)
                .hint("Each of `axes` must be an axis of its tensor, and be named once."));
        }
    }
    group_axes(tensor, &axes.tensor_as(DType::Int32, "axes")?, first)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("linalg.matvec", &[("[[1, 2], [3, 4]], [1, 1], True", "int32 [4, 6]")]);
        check(
            "tensordot",
            &[
                ("[[1, 2], [3, 4]], [[1, 2], [3, 4]], [[0, 1], [1, 0]]", "int32 29"),
                ("[1], [1], -1", "ValueError: must be at least 0"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("tensordot", &[("[None, 3, 2]", "[1.0, 2.0], 1", "(None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("tensordot", "[[1.0, 2.0], [3.0, 6.0]], [0.5, 1.0], 1");
    }
}
