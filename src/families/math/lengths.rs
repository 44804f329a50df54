//! Euclidean lengths of one tensor or of several, and scaling by them.

use super::arithmetic::MUL;
use super::complex::{COMPLEX, IMAG};
use super::extremes::MAXIMUM;
use super::over::Over;
use super::powers::{RSQRT, SQRT};
use super::reduce::SUM;
use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::networks::losses::L2_LOSS;
use crate::op::IndexedSlices;
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: Functions = functions![LinearAlgebra: l2_normalize, global_norm, clip_by_global_norm];

/// Scales a tensor so that its Euclidean length along the axes is 1.
///
/// ```python
/// tf.math.l2_normalize([3.0, 4.0])  # [0.6, 0.8]
/// ```
#[function("math.l2_normalize", "linalg.l2_normalize", "nn.l2_normalize")]
fn l2_normalize(
    x: TensorLike,
    #[start("")] axis: Unchecked<Option<Indices>>,
    #[default(1e-12)] epsilon: TensorLike,
    name: Name,
    dim: Unchecked<Option<Indices>>,
) -> Result<Tensor> {
    let over = Over { axis: renamed(("axis", &axis), ("dim", Some(&dim)))?, keeps: true };
    let scope = name_scope(&name, "l2_normalize")?;
    let x = term(&x.tensor("x")?);
    let scale = |squares| {
        let total = over.of_term(&SUM, squares).tensor()?;
        Result::Ok(term(&call_op(&MAXIMUM, &[&total.into(), &epsilon], (), "")?).unary(&RSQRT))
    };
    if !x.is_complex() {
        return x.clone().apply_as(&scope.name, &MUL, &[scale(x.square())?], ()).tensor();
    }
    let (real, imaginary) = (x.clone().real(), x.unary(&IMAG));
    let scale = scale(real.clone().square() + imaginary.clone().square())?;
    (real * scale.clone()).apply_as(&scope.name, &COMPLEX, &[imaginary * scale], ()).tensor()
}

/// The Euclidean length of several tensors taken together. It passes over None.
///
/// ```python
/// tf.linalg.global_norm([[3.0], [4.0, 12.0]])  # 13.0
/// ```
#[function("linalg.global_norm", "compat.v1.global_norm")]
fn global_norm(t_list: TensorsLike, name: Name) -> Result<Tensor> {
    joint_length(sequence(&t_list)?, &name)
}

/// Scales tensors alike until their global norm is at most clip_norm. Gives them, and the norm that they had.
///
/// ```python
/// clipped, norm = tf.clip_by_global_norm([[6.0], [8.0]], 5.0)
/// first, second = clipped
/// first  # [3.0]
/// norm  # 10.0
/// ```
#[function(returns = Type::Tuple(vec![Type::Any.list(), Type::TENSOR]))]
fn clip_by_global_norm(
    t_list: TensorsLike,
    #[start("5.0")] clip_norm: TensorLike,
    use_norm: Option<TensorLike>,
    name: Name,
) -> Result<Value> {
    let items = sequence(&t_list)?;
    let norm = match use_norm {
        Some(norm) => norm.tensor("")?,
        None => joint_length(items, &name)?,
    };
    let scope = name_scope(&name, "clip_by_global_norm")?;
    let (limit, length) = (term(&clip_norm.tensor_like(norm.dtype(), "")?), term(&norm));
    let finite_scale = limit.clone() * (1.0 / length.clone()).minimum(length.scalar(1.0) / limit);
    // An infinite norm makes every result NaN, which tells the caller of it.
    let scale = finite_scale + (length.clone() - length);
    let mut clipped = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Some(values) = values_of(item, index)? else {
            clipped.push(Value::None);
            continue;
        };
        let scaled = term(&values) * scale.clone().cast(values.dtype());
        let values = scaled.apply_as(&format!("{}_{index}", scope.name), &IDENTITY, &[], ()).tensor()?;
        clipped.push(match item.as_object::<IndexedSlices>() {
            Some(rows) => Value::of_object(IndexedSlices { values, ..IndexedSlices::clone(&rows) }),
            None => values.into(),
        });
    }
    Ok(Value::Tuple(vec![Value::List(clipped), norm.into()]))
}

fn sequence(list: &Value) -> Result<&[Value]> {
    list.items().ok_or_else(|| {
        error!(Type, "`t_list` should be a sequence of tensors. Received <class '{}'>.", list.type_name())
    })
}

/// A tensor, or the rows of a sparse gradient.
fn values_of(item: &Value, index: usize) -> Result<Option<Tensor>> {
    match item.as_object::<IndexedSlices>() {
        Some(rows) => Ok(Some(rows.values.clone())),
        None => item.given().map(|item| item.tensor(&format!("t_{index}"))).transpose(),
    }
}

fn joint_length(items: &[Value], name: &str) -> Result<Tensor> {
    let _scope = name_scope(name, "global_norm")?;
    let mut halves = Vec::new();
    for (index, item) in items.iter().enumerate() {
        if let Some(values) = values_of(item, index)? {
            halves.push(apply(&L2_LOSS, &[&values], (), "")?);
        }
    }
    let halves = term(&Value::list(halves).tensor("stack")?);
    (halves.clone().sum(halves.int(0), false) * 2.0).apply_as("global_norm", &SQRT, &[], ()).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_gradients() {
        check("math.l2_normalize", &[("[[0.0, 0.0], [0.0, 2.0]], 1", "float32 [[0.0, 0.0], [0.0, 1.0]]")]);
        check("linalg.global_norm", &[("[[3.0], None, [[4.0]]]", "float32 5.0"), ("[]", "float32 0.0")]);
        check(
            "clip_by_global_norm",
            &[
                ("[[3.0, 4.0], None], 2.5", "float32 [1.5, 2.0]; None; float32 5.0"),
                ("[[1.0, 1e999]], 2.5", "float32 [nan, nan]; float32 inf"),
            ],
        );
        check_gradient("math.l2_normalize", "[[1.0, 2.0], [3.0, -1.0]], 0");
    }
}
