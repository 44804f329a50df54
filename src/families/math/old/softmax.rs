//! Softmax along any axis.

use crate::api::prelude::*;
use crate::families::array::transpose::TRANSPOSE;
use crate::families::linalg::old::{group_axes, with_shape};
use crate::families::math::softmax::{LOG_SOFTMAX, SOFTMAX};
use crate::tensor::shape::resolve_axis;

pub static FUNCTIONS: &[Function] = &[
    define(
        "nn.softmax|math.softmax(logits, axis: int = None, name=None)",
        "Turns scores into probabilities along an axis, by default the last.",
        |args| along_axis(&SOFTMAX, args),
    ),
    define(
        "nn.log_softmax|math.log_softmax(logits, axis: int = None, name=None)",
        "The logarithm of softmax, which stays finite where that rounds to 0.",
        |args| along_axis(&LOG_SOFTMAX, args),
    ),
];

fn along_axis(op: &'static Op, args: &Args) -> Result<Value> {
    let [logits, axis, name] = args.take();
    let (logits, name) = (logits.tensor("")?, name.name()?);
    let known = if axis.is_none() { Some(-1) } else { axis.as_int() };
    match (known, logits.rank()) {
        (Some(known), rank) if known == -1 || Some(known) == rank.map(|rank| rank as i64 - 1) => {
            return Ok(apply(op, &[&logits], (), name)?.into());
        }
        (_, None) => {
            return Err(error!(Type, "The rank of the logits is not known.")
                .in_python("unsupported operand type(s) for -: 'NoneType' and 'int'")
                .hint("Any axis but -1 needs logits of known rank. Give the placeholder a shape."));
        }
        (Some(axis), Some(rank)) if resolve_axis(axis, rank).is_none() => {
            return Err(error!(
                InvalidArgument,
                "`dim` must be in the range [{}, {rank}) where {rank} is the number of dimensions in the input. \
                 Received: dim={axis}",
                -(rank as i64)
            )
            .at(Fault::Axis { shape: logits.shape(), axis }));
        }
        (None, _) if !axis.is_tensor() => {
            bail!(Type, "'<=' not supported between instances of 'int' and '{}'", axis.type_name())
        }
        _ => {}
    }
    let grouped = group_axes(&logits, &axis.tensor("axis")?, false)?;
    let name = if name.is_empty() { "transpose" } else { name };
    with_shape(
        grouped.transposed.unary(op).apply_as(name, &TRANSPOSE, &[grouped.inverse], ()),
        &logits.shape(),
    )
}
