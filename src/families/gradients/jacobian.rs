//! A tape's Jacobians.

use std::rc::Rc;

use super::sources::{Sources, Unconnected, all_differentiated, differentiated, wants_zeros};
use super::tapes::{GradientTape, flows};
use crate::api::prelude::*;
use crate::op::Term;
use crate::op::checks::check_room;
use crate::runtime::builtin::pack::{MAX_OUTPUTS, PACK, Pack};
use crate::runtime::{dense, value_of};
use crate::tensor::Error;
use crate::tensor::shape::{product, tupled};

pub static FUNCTIONS: Functions = functions![Gradients: jacobian, batch_jacobian];

/// The gradient of each element of the target.
///
/// ```python
/// x = tf.Variable([1.0, 3.0])
/// with tf.GradientTape() as tape:
///     y = tf.square(x)
/// tape.jacobian(y, x)  # [[2.0, 0.0], [0.0, 6.0]]
/// ```
#[function("GradientTape.jacobian", method, returns = Type::TENSOR.mirrored())]
fn jacobian(
    this: Rc<GradientTape>,
    target: TensorLike,
    sources: Sources,
    #[default("none")] unconnected_gradients: Unchecked<Unconnected>,
    _parallel_iterations: Option<Integer>,
    #[default(true)] _experimental_use_pfor: bool,
) -> Result<Value> {
    row_by_row(&this, &target, &sources, &unconnected_gradients, false)
}

/// A Jacobian for each item of a batch whose items do not affect one another.
///
/// ```python
/// x = tf.Variable([[1.0], [3.0]])
/// with tf.GradientTape() as tape:
///     y = tf.square(x)
/// tape.batch_jacobian(y, x)  # [[[2.0]], [[6.0]]]
/// ```
#[function("GradientTape.batch_jacobian", method, returns = Type::TENSOR)]
fn batch_jacobian(
    this: Rc<GradientTape>,
    target: TensorLike,
    source: TensorLike,
    #[default("none")] unconnected_gradients: Unchecked<Unconnected>,
    _parallel_iterations: Option<Integer>,
    #[default(true)] _experimental_use_pfor: bool,
) -> Result<Value> {
    row_by_row(&this, &target, &source, &unconnected_gradients, true)
}

/// One backward pass for each element of the target, or of one item of a batch.
fn row_by_row(
    tape: &GradientTape,
    target: &Value,
    sources: &Value,
    unconnected: &Value,
    is_batched: bool,
) -> Result<Value> {
    let (target, flat_sources) = (differentiated(target)?, all_differentiated(sources)?);
    let wants_zeros = wants_zeros(unconnected)? || is_batched;
    let dims = static_dims(&target)?;
    let batch = usize::from(is_batched);
    if is_batched {
        let source = static_dims(&differentiated(sources)?)?;
        if let Some(low) = [&dims, &source].into_iter().find(|dims| dims.len() < 2) {
            bail!(Value, "Shape {} must have rank at least 2", tupled(low));
        }
        if dims[0] != source[0] {
            let (target, source) = (tupled(&dims), tupled(&source));
            bail!(
                Value,
                "Need first dimension of target shape ({target}) and source shape ({source}) to match."
            );
        }
    }
    let count = product(&dims[batch..]);
    if count as i64 > MAX_OUTPUTS {
        bail!(
            ResourceExhausted,
            "A Jacobian takes a pass for each of the target's {count} elements, and the most is {MAX_OUTPUTS}"
        );
    }
    tape.spend(&mut |tape| {
        let mut rows = vec![Vec::new(); flat_sources.len()];
        for element in 0..count {
            let seed = constant(one_hot(&dims, count, element)?.cast(value_of(&target)?.dtype())?, "")?;
            for (rows, flow) in
                rows.iter_mut().zip(flows(tape, &[(target.clone(), Some(seed))], &flat_sources)?)
            {
                rows.extend(flow.map(|flow| dense(&flow)).transpose()?.as_ref().map(term));
            }
            // The first pass shows which sources are connected, and what each further one will cost.
            if element == 0 {
                let firsts: Vec<&Term> = rows.iter().flatten().collect();
                if firsts.is_empty() {
                    break;
                }
                check_size(count, &target, &firsts)?;
            }
        }
        let mut rows = rows.into_iter();
        sources.map_leaves(&mut |source| {
            let source = value_of(&differentiated(source)?)?;
            let shape = [&dims[..], &static_dims(&source)?[batch..]].concat();
            let stacked = match rows.next().unwrap_or_default().split_first() {
                Some((first, rest)) => Term::clone(first).apply(&PACK, rest, Pack { axis: batch as i64 }),
                None if wants_zeros || count == 0 => {
                    return Ok(constant(Array::zeros(source.dtype(), shape)?, "")?.into());
                }
                None => return Ok(Value::None),
            };
            Ok(stacked.reshape(term(&source).ints(&shape)).tensor()?.into())
        })
    })
}

/// Refuses a Jacobian that cannot fit, before the other passes are spent on it.
fn check_size(passes: usize, target: &Tensor, first_rows: &[&Term]) -> Result<()> {
    let bytes = |tensor: &Tensor| {
        let count = usize::try_from(tensor.shape().element_count().unwrap_or(0)).unwrap_or(usize::MAX);
        count.saturating_mul(tensor.dtype().width())
    };
    // A graph holds no rows yet, but it keeps each pass's seed.
    let mut per_pass = if context().is_eager() { 0 } else { bytes(target) };
    for row in first_rows.iter().filter(|_| context().is_eager()) {
        per_pass = per_pass.saturating_add(bytes(row.get()?));
    }
    check_room(passes, &|_| per_pass).map_err(|_| {
        Error::out_of_memory(format_args!("a Jacobian of {passes} rows of {per_pass} bytes")).hint(
            "A Jacobian has an element for each pair of target and source elements. Try gradient, or batch_jacobian.",
        )
    })
}

fn static_dims(tensor: &Tensor) -> Result<Vec<i64>> {
    let shape = value_of(tensor)?.shape();
    let dims = shape.full().map(<[i64]>::to_vec);
    dims.ok_or_else(|| {
        error!(
            NotInTensorpad,
            "A Jacobian over the partly known shape {} is not in Tensorpad.",
            shape.python()
        )
    })
}

/// True at one place in each run of `period` elements.
fn one_hot(dims: &[i64], period: usize, place: usize) -> Result<Array> {
    Array::build(DType::Bool, dims.to_vec(), |out| {
        out.iter_mut().enumerate().for_each(|(index, flag)| *flag = (index % period == place).into());
        Ok(())
    })
}
