//! Adding one number to each channel.

use tensorpad_kernels::{self as kernels, Binary, Reduction};

use super::sliding::Layout;
use crate::api::prelude::*;
use crate::op::elementwise::{NUMBERS, combine};
use crate::op::{Backward, Call, Inputs, Lanewise, Term, attributes};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Networks: bias_add];

/// Adds a vector along the axis of the channels, by default the last.
///
/// ```python
/// tf.nn.bias_add([[1, 2], [3, 4]], [10, 20])  # [[11, 22], [13, 24]]
/// ```
#[function("nn.bias_add")]
fn bias_add(
    #[start("[[1.0, 2.0], [3.0, 4.0]]")] value: TensorLike,
    #[start("[10.0, 20.0]")] bias: TensorLike,
    data_format: Option<&str>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "BiasAdd")?;
    let data_format = match data_format.unwrap_or("NHWC") {
        format if format.starts_with("NC") => Layout::ChannelsFirst,
        format if format.starts_with('N') && format.ends_with('C') => Layout::ChannelsLast,
        format => {
            bail!(
                Value,
                "`data_format` must be of the form `N...C` or `NC...`. Received: data_format={format}"
            )
        }
    };
    if context().is_eager() {
        return call_op(op_for(data_format), &[&value, &bias], Bias { data_format }, "");
    }
    let value = value.tensor_beside(&bias, "input")?;
    apply(
        op_for(data_format),
        &[&value, &bias.tensor_as(value.dtype(), "bias")?],
        Bias { data_format },
        &scope.name,
    )
}

attributes! { Bias { data_format: Layout } }

static INPUTS: Inputs = &[("value", &NUMBERS), ("bias", &NUMBERS)];

static TO_PLANES: Op<Bias> = Op::pure("BiasAdd", INPUTS, infer, kernel).with_gradient(gradient);
static TO_ROWS: Op<Bias> =
    Op::pure("BiasAdd", INPUTS, infer, kernel).lanewise(Lanewise::Bias).with_gradient(gradient);

fn op_for(layout: Layout) -> &'static Op<Bias> {
    if layout == Layout::ChannelsLast { &TO_ROWS } else { &TO_PLANES }
}

fn gradient(backward: &Backward<Bias>, input: usize) -> Term {
    match input {
        0 => backward.grad(),
        _ => backward.grad().apply(&BIAS_ADD_GRAD, &[], backward.attrs.clone()),
    }
}

fn mismatch(call: &Call<Bias>, left_axis: usize) -> Fault {
    Fault::Dimension { left: call.shape(0), right: call.shape(1), left_axis, right_axis: 0 }
}

fn infer(call: &Call<Bias>) -> Result<Spec> {
    let (mut shape, layout) = (call.shape(0), call.attrs.data_format);
    shape.require_rank(if layout == Layout::ChannelsFirst { 3 } else { 2 }, None)?;
    let biases = call.shape(1).with_rank(1)?[0];
    if let Some(dims) = &mut shape.0 {
        let axis = layout.channel_axis(dims.len());
        match dims[axis] {
            UNKNOWN => dims[axis] = biases,
            channels if biases == UNKNOWN || biases == channels => {}
            channels => {
                let error = error!(Value, "Dimensions must be equal, but are {channels} and {biases}");
                return Err(error.at(mismatch(call, axis)));
            }
        }
    }
    Ok(Spec::new(call.dtype(0), shape))
}

fn kernel(call: &Call<Bias>) -> Result<Array> {
    call.check_rank(0, 2, None, "Input tensor must be at least 2D: {shape}")?;
    call.check_rank(1, 1, Some(1), "Biases must be 1D: {shape}")?;
    let (value, bias) = (call.array(0), call.array(1));
    let axis = call.attrs.data_format.channel_axis(value.rank());
    if value.shape()[axis] != bias.shape()[0] {
        return Err(error!(
            InvalidArgument,
            "Must provide as many biases as the last dimension of the input tensor: {} vs. {}",
            call.shape(1),
            call.shape(0)
        )
        .at(mismatch(call, axis)));
    }
    let mut dims = vec![1; value.rank() - axis];
    dims[0] = bias.shape()[0];
    combine(value, &bias.reshaped(dims), Binary::Add)
}

static BIAS_ADD_GRAD: Op<Bias> =
    Op::pure("BiasAddGrad", &[("out_backprop", &NUMBERS)], infer_totals, channel_totals)
        .with_gradient(spread);

fn infer_totals(call: &Call<Bias>) -> Result<Spec> {
    let axis = if call.attrs.data_format == Layout::ChannelsFirst { 1 } else { -1 };
    call.shape(0).require_rank(2, None)?;
    Ok(Spec::new(call.dtype(0), PartialShape::from(vec![call.shape(0).dim(axis)])))
}

fn channel_totals(call: &Call<Bias>) -> Result<Array> {
    call.check_rank(0, 2, None, "Input tensor must be at least 2D: {shape}")?;
    let grad = call.array(0);
    let kept = call.attrs.data_format.channel_axis(grad.rank());
    let axes: Vec<usize> = (0..grad.rank()).filter(|&axis| axis != kept).collect();
    Array::build(grad.dtype(), vec![grad.shape()[kept]], |out| {
        Ok(kernels::reduce(Reduction::Sum, grad.dtype().element(), grad.view(), &axes, out)?)
    })
}

fn spread(backward: &Backward<Bias>, _: usize) -> Term {
    backward.input(0).zeros_like().apply(
        op_for(backward.attrs.data_format),
        &[backward.grad()],
        backward.attrs.clone(),
    )
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.bias_add",
            &[
                ("[[[1, 2], [3, 4]]], [10, 20], 'NCW'", "int32 [[[11, 12], [23, 24]]]"),
                ("[[1, 2]], [1]", "InvalidArgumentError: as many biases"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.bias_add", &[("[None, None]", "[1.0, 2.0]", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("nn.bias_add", "[[[1.0, 2.0], [3.0, 4.0]]], [0.5, 0.25], 'NCW'");
    }
}
