//! A tape's Jacobians.

use super::tapes::{flows, this};
use super::{all_differentiated, differentiated, wants_zeros};
use crate::api::prelude::*;
use crate::ops::Term;
use crate::ops::pack::{MAX_OUTPUTS, PACK, Pack};
use crate::runtime::backprop::{dense, value_of};
use crate::tensor::shape::{product, tupled};

/// One backward pass for each element of the target, or of one item of a batch.
pub fn jacobian(args: &Args, is_batched: bool) -> Result<Value> {
    let [_, target, sources, unconnected] = args.take();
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
    this(args)?.spend(&mut |tape| {
        let mut rows = vec![Vec::new(); flat_sources.len()];
        for element in 0..count {
            let seed = constant(one_hot(&dims, count, element)?.cast(value_of(&target)?.dtype())?, "")?;
            for (rows, flow) in
                rows.iter_mut().zip(flows(tape, &[(target.clone(), Some(seed))], &flat_sources)?)
            {
                rows.extend(flow.map(|flow| dense(&flow)).transpose()?.as_ref().map(term));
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
