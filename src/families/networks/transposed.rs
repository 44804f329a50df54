//! Transposed convolutions, which spread each cell over a window. They are a convolution's gradient for its input.

use super::convolution_ops::CONV_2D_BACKPROP_INPUT;
use super::sliding::{Layout, Sliding};
use super::window_arguments::{
    NamedPadding, PaddingLike, as_given, explicit_paddings, layout_of, per_axis, three_dimensions,
};
use crate::api::prelude::*;
use crate::op::Word;

pub static FUNCTIONS: Functions = functions![Networks: conv2d_transpose, conv1d_transpose, conv_transpose];

/// Spreads each cell of some images through filters of shape [height, width, new channels, channels].
///
/// ```python
/// image = [[[[1.0], [2.0]]]]
/// tf.nn.conv2d_transpose(image, tf.ones([1, 2, 1, 1]), [1, 1, 4, 1], 2)  # [[[[1.0], [1.0], [2.0], [2.0]]]]
/// ```
#[function("nn.conv2d_transpose")]
#[allow(clippy::too_many_arguments, reason = "they are TensorFlow's")]
fn conv2d_transpose(
    #[start("[[[[1.0], [2.0]], [[3.0], [4.0]]]]")] input: TensorLike,
    #[start("[[[[1.0]], [[0.0]]], [[[0.0]], [[2.0]]]]")] filters: TensorLike,
    #[start("[1, 4, 4, 1]")] output_shape: ShapeLike,
    #[start("2")] strides: Integers,
    #[default("SAME")] padding: PaddingLike,
    #[default("NHWC")] data_format: Unchecked<Layout>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "conv2d_transpose")?;
    Spreading {
        input,
        filters,
        output_shape,
        strides,
        padding: &padding,
        data_format: &data_format,
        dilations: &dilations,
    }
    .over_images(&scope.name)
}

/// Spreads each cell of some sequences through filters of shape [width, new channels, channels].
///
/// ```python
/// tf.nn.conv1d_transpose([[[1.0], [2.0]]], tf.ones([2, 1, 1]), [1, 4, 1], 2)  # [[[1.0], [1.0], [2.0], [2.0]]]
/// ```
#[function("nn.conv1d_transpose")]
#[allow(clippy::too_many_arguments, reason = "they are TensorFlow's")]
fn conv1d_transpose(
    #[start("[[[1.0], [2.0]]]")] input: TensorLike,
    #[start("[[[1.0]], [[10.0]]]")] filters: TensorLike,
    #[start("[1, 4, 1]")] output_shape: ShapeLike,
    #[start("2")] strides: Integers,
    #[default("SAME")] padding: Unchecked<NamedPadding>,
    #[default("NWC")] data_format: Unchecked<&str>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "conv1d_transpose")?;
    Spreading {
        input,
        filters,
        output_shape,
        strides,
        padding: &padding,
        data_format: &data_format,
        dilations: &dilations,
    }
    .over_sequences(&scope.name)
}

/// A transposed convolution in one or two dimensions, as the length of `output_shape` says.
///
/// ```python
/// tf.nn.conv_transpose([[[1.0], [2.0]]], tf.ones([2, 1, 1]), [1, 3, 1], 1, "VALID")  # [[[1.0], [3.0], [2.0]]]
/// ```
#[function("nn.conv_transpose")]
#[allow(clippy::too_many_arguments, reason = "they are TensorFlow's")]
fn conv_transpose(
    #[start("[[[1.0], [2.0]]]")] input: TensorLike,
    #[start("[[[1.0]], [[10.0]]]")] filters: TensorLike,
    #[start("[1, 4, 1]")] output_shape: ShapeLike,
    #[start("2")] strides: Integers,
    #[default("SAME")] padding: PaddingLike,
    data_format: Unchecked<Option<&str>>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "conv_transpose")?;
    let length = match (&*output_shape, output_shape.items(), output_shape.as_array()) {
        (_, Some(items), _) => items.len() as i64,
        (_, _, Some(array)) if array.rank() > 0 => array.shape()[0],
        (Value::Tensor(tensor), ..) if tensor.rank() != Some(0) => tensor.shape().dim(0),
        (other, ..) => {
            bail!(
                Value,
                "`output_shape` must be a tensor or sized collection. Received: output_shape={}",
                other.str()
            )
        }
    };
    let spreading = Spreading {
        input,
        filters,
        output_shape,
        strides,
        padding: &padding,
        data_format: &data_format,
        dilations: &dilations,
    };
    match length {
        3 => spreading.over_sequences(&scope.name),
        4 => spreading.over_images(&scope.name),
        5 => Err(three_dimensions("Transposed convolution")),
        _ => bail!(
            Value,
            "`output_shape` must be of length 3, 4 or 5. Received: output_shape={} of length {length}.",
            output_shape.str()
        ),
    }
}

/// What all three take.
struct Spreading<'a> {
    input: TensorLike<'a>,
    filters: TensorLike<'a>,
    output_shape: ShapeLike<'a>,
    strides: Integers<'a>,
    padding: &'a Value,
    data_format: &'a Value,
    dilations: &'a Value,
}

const OP: &str = "Conv2DBackpropInput";

impl Spreading<'_> {
    fn over_images(&self, name: &str) -> Result<Tensor> {
        let layout = layout_of(self.data_format);
        let sliding = Sliding {
            strides: per_axis(&self.strides, 2, layout, "strides")?,
            dilations: per_axis(self.dilations, 2, layout, "dilations")?,
            ..Sliding::of_words(OP, self.data_format, self.padding, explicit_paddings(self.padding, 4)?)?
        };
        call_op(&CONV_2D_BACKPROP_INPUT, &[&self.output_shape, &self.filters, &self.input], sliding, name)
    }

    fn over_sequences(&self, name: &str) -> Result<Tensor> {
        let layout = layout_of(self.data_format);
        if !self.data_format.is_none() && !matches!(self.data_format.as_text(), Some("NWC" | "NCW")) {
            bail!(
                Value,
                "`data_format` must be 'NWC' or 'NCW'. Received: data_format={}",
                self.data_format.str()
            );
        }
        let sliding = Sliding {
            strides: per_axis(&self.strides, 1, layout, "stride")?,
            dilations: per_axis(self.dilations, 1, layout, "dilations")?,
            ..Sliding::of_words(OP, &layout.word().into(), self.padding, None)?
        };
        let input = self.input.tensor_beside(&self.filters, "input")?;
        let filters = self.filters.tensor_beside(&input.clone().into(), "filters")?;
        let row_axis = layout.spatial_axes()[0] as i64;
        let (images, taps) = (term(&input).expand_dims(row_axis), term(&filters).expand_dims(0));
        let sizes = term(&self.output_shape.tensor_as(DType::Int32, "output_shape")?);
        let (one, rest) = (sizes.ints(&[1]), sizes.clone().between(row_axis, None));
        let sizes = sizes.between(0, Some(row_axis)).concat(&[one, rest], 0);
        let output =
            sizes.apply_as(name, &CONV_2D_BACKPROP_INPUT, &[taps, images], sliding).squeeze(&[row_axis]);
        output.tensor().map_err(|error| as_given(error, 1, layout, [&input.shape(), &filters.shape()]))
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.conv_transpose",
            &[
                ("[[[1], [2]]], [[[1]], [[10]]], [1, 4, 1], 2", "int32 [[[1], [10], [2], [20]]]"),
                ("[[[1], [2]]], [[[1]]], [1, 5, 1], 2", "InvalidArgumentError: actual = 2, computed = 3"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred(
            "nn.conv2d_transpose",
            &[("[None, 2, 2, 1]", "[[[[1.0], [2.0]]]], [4, 4], 2", "(None, 4, 4, 2)")],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("nn.conv1d_transpose", "[[[0.1], [0.2]]], [[[0.3]], [[0.4]], [[0.5]]], [1, 4, 1], 2");
    }
}
