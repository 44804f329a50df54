//! Scoring a classifier's predictions against labels.

use super::over::Over;
use super::reduce::MAX;
use crate::api::prelude::*;
use crate::families::array::coordinates::Policy;
use crate::families::linalg::stage::same_length;
use crate::families::tensors::shape_checks::require_compatible;
use crate::op::{Call, Gradient, Term, Types, attributes};
use crate::runtime::builtin::pack::{PACK, Pack};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Reductions: confusion_matrix, in_top_k, in_top_k_v1];

/// How often each label, a row, was predicted as each class, a column.
///
/// ```python
/// tf.math.confusion_matrix([0, 1, 1], [0, 0, 1])  # [[1, 0], [1, 1]]
/// ```
#[function("math.confusion_matrix")]
fn confusion_matrix(
    #[start("[0, 1, 1, 2]")] labels: Indices,
    #[start("[0, 0, 1, 2]")] predictions: Indices,
    num_classes: Option<Integer>,
    weights: Option<TensorLike>,
    #[default(DType::Int32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "confusion_matrix")?;
    let integers = |value: &Value, name| value.tensor(name).map(|tensor| term(&tensor).cast(DType::Int64));
    let (labels, predictions) = (integers(&labels, "labels")?, integers(&predictions, "predictions")?);
    let count = match num_classes {
        Some(count) => integers(&count, "")?,
        None => {
            let largest = |classes: &Term| Over::new(None, false).of_term(&MAX, classes.clone());
            largest(&predictions).maximum(largest(&labels)) + 1.0
        }
    };
    let checked = |role, own: &Term, other: &Term| {
        own.clone().apply(&CLASSES, &[other.clone(), count.clone()], Role { role: String::from(role) })
    };
    let (labels, predictions) =
        (checked("labels", &labels, &predictions), checked("predictions", &predictions, &labels));
    labels.get()?;
    let amounts = match weights {
        Some(weights) => {
            let weights = weights.tensor("weights")?;
            require_compatible(&predictions.get()?.shape(), &weights.shape(), &weights.shape().into())?;
            term(&weights)
        }
        None => predictions.clone().ones_like(),
    };
    let shape = count.clone().apply_as("stack", &PACK, &[count], Pack { axis: 0 });
    let places = labels.apply_as("stack", &PACK, &[predictions], Pack { axis: 1 });
    amounts.cast(dtype).scatter_nd(places, shape, Policy::Unset).tensor()
}

/// Whether each target class is among its row's k highest predictions. Ties count.
///
/// ```python
/// tf.math.in_top_k([0, 0], [[0.7, 0.3], [0.1, 0.9]], 1)  # [True, False]
/// ```
#[function("math.in_top_k", "nn.in_top_k")]
fn in_top_k(
    #[start("[0, 0]")] targets: Indices,
    #[start("[[0.7, 0.3], [0.1, 0.9]]")] predictions: TensorLike,
    #[start("1")] k: Integer,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "in_top_k")?;
    call_op(&IN_TOP_K, &[&predictions, &targets, &k], (), &name)
}

/// in_top_k, with the predictions first.
///
/// ```python
/// tf.compat.v1.nn.in_top_k([[0.7, 0.3], [0.1, 0.9]], [0, 0], 1)  # [True, False]
/// ```
#[function("compat.v1.nn.in_top_k", "compat.v1.math.in_top_k", python)]
fn in_top_k_v1(predictions: TensorLike, targets: Indices, k: Integer, name: Name) -> Result<Tensor> {
    in_top_k(targets, predictions, k, name)
}

attributes! { Role { role as "": String } }

static INT64: Types = Types::exactly(DType::Int64);

/// Hands on classes that are all below a count. It stands where TensorFlow has assertions and a `cond`.
static CLASSES: Op<Role> = Op::pure(
    "Assert",
    &[("classes", &INT64), ("other", &INT64), ("count", &INT64)],
    |call| Ok(Spec::new(DType::Int64, aligned_shape(call))),
    checked_classes,
)
.without_gradient();

/// The classes lose a last axis of length 1 that the other tensor lacks.
fn aligned_shape(call: &Call<Role>) -> PartialShape {
    let own = call.shape(0);
    match (own.dims(), call.shape(1).rank()) {
        (Some([rest @ .., 1 | UNKNOWN]), Some(rank)) if rest.len() == rank => rest.into(),
        (Some([.., 1 | UNKNOWN]), None) => PartialShape::UNKNOWN_RANK,
        _ => own.clone(),
    }
}

fn checked_classes(call: &Call<Role>) -> Result<Array> {
    let (classes, role) = (call.array(0).elements::<i64>(), &call.attrs.role);
    let count = call.scalar_int(2, "num_classes must be a scalar, got shape {shape}")?;
    if let Some(class) = classes.iter().find(|&&class| class < 0) {
        bail!(
            InvalidArgument,
            "`{role}` contains negative values.  \nCondition x >= 0 did not hold element-wise: x = {class}"
        );
    }
    if let Some(class) = classes.iter().find(|&&class| class >= count) {
        bail!(
            InvalidArgument,
            "`{role}` out of bound\nCondition x < y did not hold. x = {class}, y = {count}"
        );
    }
    Ok(call.array(0).reshaped(aligned_shape(call).0.unwrap_or_default()))
}

static TARGETS: Types = Types::index("T");

static IN_TOP_K: Op = Op::pure(
    "InTopKV2",
    &[("predictions", &Types::exactly(DType::Float32)), ("targets", &TARGETS), ("k", &TARGETS)],
    infer_hits,
    hits,
)
.gradient(Gradient::Unregistered);

fn infer_hits(call: &Call) -> Result<Spec> {
    call.shape(0).with_rank(2)?;
    call.shape(1).with_rank(1)?;
    Ok(Spec::new(DType::Bool, vec![same_length(&call.shape(0), 0, &call.shape(1), 0)?]))
}

fn hits(call: &Call) -> Result<Array> {
    let k = call.scalar_int(2, "k must be 0-D, got shape {shape}")?;
    call.check_rank(0, 2, Some(2), "predictions must be 2-dimensional")?;
    call.check_rank(1, 1, Some(1), "targets must be 1-dimensional")?;
    let (shape, targets) = (call.shape(0), call.array(1).ints()?);
    let rows = same_length(&shape, 0, &call.shape(1), 0).map_err(|error| {
        let (rows, count) = (shape.dim(0), targets.len());
        error.reworded(error!(
            InvalidArgument,
            "First dimension of predictions {rows} must match length of targets {count}"
        ))
    })?;
    Array::build(DType::Bool, vec![rows], |out| {
        let width = shape.dim(1) as usize;
        for (row, (out, &target)) in out.iter_mut().zip(&targets).enumerate() {
            let scores = &call.array(0).elements::<f32>()[row * width..][..width];
            let own = usize::try_from(target).ok().and_then(|target| scores.get(target));
            let place = own.map(|own| scores.iter().filter(|score| *score > own).count() as i64);
            *out = u8::from(
                place.is_some_and(|place| place < k) && scores.iter().all(|score| score.is_finite()),
            );
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "math.confusion_matrix",
            &[
                ("[[0], [1]], [1, 1], None, [2, 3]", "int32 [[0, 2], [0, 3]]"),
                ("[1], [3], 2", "InvalidArgumentError: `predictions` out of bound"),
            ],
        );
        check(
            "math.in_top_k",
            &[("[1, 2, 0], [[1, 1], [1, 1], [1e999, 1]], 1", "bool [True, False, False]")],
        );
    }
}
