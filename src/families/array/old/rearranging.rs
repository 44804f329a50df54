//! Repeating, padding and reordering elements.

use crate::api::prelude::*;
use crate::families::array::broadcast_args::BROADCAST_ARGS;
use crate::families::array::pad::{MIRROR_PAD, MirrorPad, PAD, PAD_V2};
use crate::families::array::reverse::{REVERSE, ROLL};
use crate::families::array::tile::{REPEAT, Repeat, TILE};
use crate::families::tensors::broadcast::BROADCAST_TO;
use crate::families::tensors::old::state_shape;
use crate::tensor::shape::{broadcast, resolve_axis};
use crate::tensor::{PartialShape, UNKNOWN};

pub static FUNCTIONS: &[Function] = &[
    define(
        "broadcast_to(input, shape: shape, name=None)",
        "Repeats a tensor along the axes that it lacks or that have length 1.",
        |args| by_indices(&BROADCAST_TO, args),
    ),
    define(
        "broadcast_static_shape(shape_x: partial_shape, shape_y: partial_shape) -> partial_shape",
        "What is known of the shape that two broadcast to.",
        broadcast_static_shape,
    ),
    define(
        "broadcast_dynamic_shape(shape_x: shape, shape_y: shape)",
        "The shape that two broadcast to, as a tensor.",
        |args| Ok(call_op(&BROADCAST_ARGS, &[&args[0], &args[1]], (), "")?.into()),
    ),
    define(
        "tile(input, multiples: indices, name=None)",
        "Repeats the whole tensor along each axis.",
        |args| by_indices(&TILE, args),
    ),
    define(
        "repeat(input, repeats: indices, axis: int = None, name=None)",
        "Repeats each position of an axis. Without one, each element.",
        repeat,
    ),
    define(
        "pad(tensor, paddings: indices, mode: text = 'CONSTANT', constant_values = 0, name=None)",
        "Adds a border of a constant, or one that mirrors the tensor: REFLECT or SYMMETRIC.",
        |args| pad(args, &args[3], &args[4]),
    ),
    define(
        "python compat.v1.pad(tensor, paddings: indices, mode: text = 'CONSTANT', name=None, constant_values = 0)",
        "Adds a border.",
        |args| pad(args, &args[4], &args[3]),
    ),
    define(
        "reverse|compat.v1.reverse_v2(tensor, axis: indices, name=None)",
        "Reverses a list of axes.",
        |args| by_indices(&REVERSE, args),
    ),
    define(
        "roll|compat.v1.manip.roll(input, shift: ints, axis: ints, name=None)",
        "Moves elements along axes. Those that pass the end come back at the start.",
        |args| Ok(call_op(&ROLL, &[&args[0], &args[1], &args[2]], (), args[3].name()?)?.into()),
    ),
];

/// A function of a tensor, some integers and a name that is just one op.
fn by_indices(op: &'static Op, args: &Args) -> Result<Value> {
    Ok(call_op(op, &[&args[0], &args[1]], (), args[2].name()?)?.into())
}

fn broadcast_static_shape(args: &Args) -> Result<Value> {
    let (x, y) = (args[0].partial_shape()?, args[1].partial_shape()?);
    let Some((left, right)) = x.dims().zip(y.dims()) else { return Ok(PartialShape::UNKNOWN_RANK.into()) };
    let dims = broadcast(left, right).map_err(|clash| {
        clash.reworded(error!(
            Value,
            "Incompatible shapes for broadcasting. Two shapes are compatible if for each dimension pair they are \
             either equal or one of them is 1. Received: {} and {}.",
            x.python(),
            y.python()
        ))
    })?;
    Ok(PartialShape::from(dims).into())
}

fn repeat(args: &Args) -> Result<Value> {
    let [input, repeats, axis, name] = args.take();
    let mut data = term(&input.tensor("")?);
    if axis.is_none() || data.get()?.rank() == Some(0) {
        data = data.clone().reshape(data.ints(&[-1]));
    }
    let Some(axis) = axis.given().map_or(Some(0), Value::as_int).filter(|_| !axis.is_tensor()) else {
        bail!(
            Type,
            "Argument `axis` must be an int. Received `axis` = {} of type {}",
            axis.str(),
            axis.type_name()
        );
    };
    let _scope = name_scope(name.name()?, "Repeat")?;
    let repeats = super::int32_tensor(repeats, "repeats")?;
    let (shape, counts) = (data.get()?.shape(), repeats.get()?.shape());
    if counts.rank() > Some(1) {
        bail!(Value, "Shape {} must have rank at most 1", counts.python());
    }
    let rank = shape.rank();
    let axis = match rank {
        Some(rank) => resolve_axis(axis, rank).ok_or_else(|| {
            error!(Value, "axis={axis} out of bounds: expected -{rank}<=axis<{rank}")
                .at(Fault::Axis { shape: shape.clone(), axis })
        })? as i64,
        None if axis < 0 => {
            bail!(Value, "axis={axis} may only be negative if rank(data) is statically known.")
        }
        None => axis,
    };
    let (dim, length, is_single) = (shape.dim(axis), counts.dim(0), counts.element_count() == Some(1));
    if !is_single && dim != length && dim != UNKNOWN && length != UNKNOWN {
        let fault = Fault::Dimension { left: shape, right: counts, left_axis: axis as usize, right_axis: 0 };
        return Err(error!(Value, "Dimensions {dim} and {length} are not compatible").at(fault));
    }
    // The node has the name of the last in TensorFlow's composition.
    let name = match axis {
        _ if is_single && rank.is_none() => "Reshape_2",
        _ if is_single => "Reshape_1",
        0 => "boolean_mask/GatherV2",
        _ => "Reshape",
    };
    let repeated = data.apply_as(name, &REPEAT, &[repeats], Repeat { axis }).tensor()?;
    // TensorFlow takes an empty first axis to mean that there are no counts, and states the shape for that.
    if !is_single && axis > 0 && shape.dim(0) == 0 {
        let mut stated = shape;
        stated.0.iter_mut().for_each(|dims| dims[axis as usize] = 0);
        state_shape(&repeated, &stated).map_err(|clash| {
            clash.hint("With several counts, TensorFlow cannot repeat a later axis when the first is empty.")
        })?;
    }
    Ok(repeated.into())
}

fn pad(args: &Args, filler: &Value, name: &Value) -> Result<Value> {
    let [tensor, paddings, mode] = args.take();
    let is_zero = !filler.is_tensor() && filler.as_float() == Some(0.0);
    let padded = match mode.text("mode")?.to_ascii_uppercase().as_str() {
        "CONSTANT" if is_zero => call_op(&PAD, &[tensor, paddings], (), name.name()?),
        "CONSTANT" => call_op(&PAD_V2, &[tensor, paddings, filler], (), name.name()?),
        mode @ ("REFLECT" | "SYMMETRIC") => call_op(
            &MIRROR_PAD,
            &[tensor, paddings],
            MirrorPad { repeats_edge: mode == "SYMMETRIC" },
            name.name()?,
        ),
        mode => bail!(
            Value,
            "Value of argument `mode` expected to be one of \"CONSTANT\", \"REFLECT\", or \"SYMMETRIC\". Received \
             `mode` = {mode}"
        ),
    };
    Ok(padded?.into())
}
