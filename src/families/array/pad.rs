//! Adding a border around a tensor.

use tensorpad_kernels as kernels;

use super::accepted::PADDED;
use super::rows::{copied_back, take};
use super::window::Window;
use crate::api::prelude::*;
use crate::op::checks::{add_dims, while_running};
use crate::op::{Call, Compute, Effect, Gradient, Operands, Types, Word, attributes, words};
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Rearranging: pad, pad_v1];

/// Adds a border of a constant, or one that mirrors the tensor: REFLECT or SYMMETRIC.
///
/// ```python
/// tf.pad([1, 2, 3], [[1, 2]])  # [0, 1, 2, 3, 0, 0]
/// tf.pad([1, 2, 3], [[1, 2]], mode="REFLECT")  # [2, 1, 2, 3, 2, 1]
/// ```
#[function]
fn pad(
    tensor: TensorLike,
    #[start("[[1, 1], [0, 2]]")] paddings: Indices,
    #[default("CONSTANT")] mode: Unchecked<Border>,
    #[default(0)] constant_values: TensorLike,
    name: Name,
) -> Result<Tensor> {
    let is_zero = !constant_values.is_tensor() && constant_values.as_float() == Some(0.0);
    let mode = mode.text("mode")?.to_ascii_uppercase();
    match Border::parse(&mode) {
        Some(Border::Constant) if is_zero => call_op(&PAD, &[&tensor, &paddings], (), &name),
        Some(Border::Constant) => call_op(&PAD_V2, &[&tensor, &paddings, &constant_values], (), &name),
        Some(border) => {
            let attrs = MirrorPad { repeats_edge: border == Border::Symmetric };
            call_op(&MIRROR_PAD, &[&tensor, &paddings], attrs, &name)
        }
        None => bail!(
            Value,
            "Value of argument `mode` expected to be one of \"CONSTANT\", \"REFLECT\", or \"SYMMETRIC\". Received \
             `mode` = {mode}"
        ),
    }
}

/// Adds a border.
///
/// ```python
/// tf.compat.v1.pad([1, 2], [[1, 0]], constant_values=9)  # [9, 1, 2]
/// ```
#[function("compat.v1.pad", python)]
fn pad_v1(
    tensor: TensorLike,
    paddings: Indices,
    #[default("CONSTANT")] mode: Unchecked<Border>,
    name: Name,
    #[default(0)] constant_values: TensorLike,
) -> Result<Tensor> {
    pad(tensor, paddings, mode, constant_values, name)
}

words! { Border { Constant = "CONSTANT", Reflect = "REFLECT", Symmetric = "SYMMETRIC" } }

static PADDINGS: Types = Types::index("Tpaddings");

/// A border of zeros.
pub static PAD: Op = Op {
    name: "Pad",
    inputs: &[("input", &PADDED), ("paddings", &PADDINGS)],
    compute: Compute::One { infer: |call| infer(call), kernel: surround },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| {
        if input > 0 {
            return backward.nothing();
        }
        let (grad, paddings) = (backward.grad(), backward.input(1));
        let before = paddings.gather(grad.int(0), 1, 0);
        grad.slice(before.clone(), backward.input(0).shape().cast_like(&before))
    }),
};

pub static PAD_V2: Op = Op {
    name: "PadV2",
    inputs: &[("input", &PADDED), ("paddings", &PADDINGS), ("constant_values", &PADDED)],
    ..PAD
};

attributes! {
    MirrorPad {
        /// Whether the border repeats the outermost elements.
        repeats_edge: bool,
    }
}

/// A border that mirrors the tensor.
pub static MIRROR_PAD: Op<MirrorPad> = Op::pure("MirrorPad", PAD.inputs, |call| infer(call), mirror)
    .with_gradient(|backward, _| copied_back(&MIRROR_PAD, backward));

fn infer(call: &Operands) -> Result<Spec> {
    let (mut shape, table) = (call.shape(0), call.shape(1).with_rank(2)?);
    if table[1] != 2 && table[1] != UNKNOWN {
        bail!(Value, "Dimension must be 2 but is {}", table[1]);
    }
    if let Ok(rank @ ..=MAX_RANK) = usize::try_from(table[0]) {
        shape = shape.with_rank(rank)?.into();
    }
    let widths = call.partial_ints(1).unwrap_or_default();
    if widths.iter().flatten().any(|&width| width < 0) {
        bail!(Value, "Paddings must be non-negative");
    }
    for (axis, dim) in shape.0.iter_mut().flatten().enumerate() {
        for side in 0..2 {
            *dim = add_dims(*dim, widths.get(2 * axis + side).copied().flatten().unwrap_or(UNKNOWN))?;
        }
    }
    Ok(Spec::new(call.dtype(0), shape))
}

/// For each axis, the border's width before it and its length with both borders.
fn borders(call: &Operands, mirror: Option<&MirrorPad>) -> Result<Vec<(i64, i64)>> {
    let is_mirror = mirror.is_some();
    let (input, table) = (call.array(0), call.shape(1));
    let [rows, 2] = *call.array(1).shape() else {
        bail!(InvalidArgument, "paddings must be a matrix with 2 columns: {table}");
    };
    if rows != input.rank() as i64 {
        let (comma, shape) = (if is_mirror { "," } else { "" }, call.shape(0));
        let error = error!(
            InvalidArgument,
            "The first dimension of paddings must be the rank of inputs{table}{comma} {shape}"
        );
        return Err(call.needs_entry_per_axis(error));
    }
    let mut borders = Vec::new();
    for (&dim, widths) in input.shape().iter().zip(call.array(1).ints()?.chunks_exact(2)) {
        let (before, after) = (widths[0], widths[1]);
        if before.min(after) < 0 {
            bail!(
                InvalidArgument,
                "{}addings must be non-negative: {before} {after}",
                if is_mirror { 'p' } else { 'P' }
            );
        }
        let (fits, rule, breach) = match mirror.is_some_and(|mirror| mirror.repeats_edge) {
            true => (before.max(after) <= dim, "no greater", "greater"),
            false => (before.max(after) < dim, "less", "not less"),
        };
        if is_mirror && !fits {
            bail!(
                InvalidArgument,
                "paddings must be {rule} than the dimension size: {before}, {after} {breach} than {dim}"
            );
        }
        borders.push((
            before,
            add_dims(before, dim).and_then(|sum| add_dims(sum, after)).map_err(while_running)?,
        ));
    }
    Ok(borders)
}

fn surround(call: &Call) -> Result<Array> {
    let (input, borders) = (call.array(0), borders(call, None)?);
    let filler = match call.inputs.len() {
        2 => Array::zeros(input.dtype(), Vec::new())?,
        _ => call
            .check_rank(2, 0, Some(0), "constant_values must be a scalar. Found: {shape}")
            .map(|()| call.array(2).clone())?,
    };
    let dims: Vec<i64> = borders.iter().map(|&(_, length)| length).collect();
    let mut window = Window::whole(&dims);
    for (axis, &(before, _)) in borders.iter().enumerate() {
        window.narrow(axis, before, input.shape()[axis], 1);
    }
    let parts = Array::pooled(&[input, &filler])?;
    parts[0].rearranged(dims, &mut |out| {
        kernels::fill(out, parts[1].bytes());
        window.write(out, &parts[0]);
        Ok(())
    })
}

fn mirror(call: &Call<MirrorPad>) -> Result<Array> {
    let (mut padded, edge) = (call.array(0).clone(), i64::from(call.attrs.repeats_edge));
    for (axis, (before, length)) in borders(call, Some(call.attrs))?.into_iter().enumerate() {
        let last = padded.shape()[axis] - 1;
        padded = take(&padded, axis, length, &mut |place| match place - before {
            position if position < 0 => -position - edge,
            position if position > last => 2 * last + edge - position,
            position => position,
        })?;
    }
    Ok(padded)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn each_mode_fills_the_border() {
        check(
            "pad",
            &[
                ("[1, 2], [[1, 1]]", "int32 [0, 1, 2, 0]"),
                ("[1, 2], [[0, 1]], 'constant', 7", "int32 [1, 2, 7]"),
                ("[1, 2], [[2, 1]], 'SYMMETRIC'", "int32 [2, 1, 1, 2, 2]"),
                ("[1, 2], [[2, 1]], 'REFLECT'", "InvalidArgumentError: must be less than the dimension size"),
            ],
        );
    }

    #[test]
    fn known_dimensions_grow() {
        check_inferred(
            "pad",
            &[
                ("[None, 3]", "[[1, 1], [0, 2]]", "(None, 5)"),
                ("[3]", "[[-1, 0]]", "ValueError: Paddings must be non-negative"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("pad", "[1.0, 2.0], [[1, 2]]");
        check_gradient("pad", "[1.0, 2.0, 3.0], [[2, 1]], 'REFLECT'");
    }
}
