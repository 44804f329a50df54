//! Convolutions that filter each channel alone.

use super::convolution::{DILATED_NAME, dilated_padding, over_images};
use super::convolution_ops::DEPTHWISE;
use super::sliding::{Layout, Padding, Sliding};
use super::window_arguments::{PaddingLike, explicit_paddings, layout_of, whole_numbers};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![Networks: depthwise_conv2d, separable_conv2d];

/// Slides each channel's own filters over it. Their shape is [height, width, channels, filters for each].
///
/// ```python
/// image = [[[[1.0, 10.0], [2.0, 20.0]]]]
/// tf.nn.depthwise_conv2d(image, tf.ones([1, 2, 2, 1]), [1, 1, 1, 1], "VALID")  # [[[[3.0, 30.0]]]]
/// ```
#[function("nn.depthwise_conv2d", nature = Nature::Combines)]
fn depthwise_conv2d(
    #[start("[[[[1.0, 10.0], [2.0, 20.0], [3.0, 30.0]]]]")] input: TensorLike,
    #[start("[[[[1.0], [-1.0]], [[1.0], [1.0]]]]")] filter: TensorLike,
    #[start("[1, 1, 1, 1]")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    data_format: Unchecked<Option<Layout>>,
    dilations: Option<Integers>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "depthwise")?;
    let input = input.tensor_beside(&filter, "tensor_in")?;
    let filter = filter.tensor_beside(&input.clone().into(), "filter_in")?;
    let sliding = settings(&strides, &padding, &data_format, dilations)?;
    let name = if sliding.dilations == [1; 4] { &scope.name } else { DILATED_NAME };
    apply(&DEPTHWISE, &[&input, &filter], sliding, name)
}

/// A depthwise convolution, and then one of 1 by 1 that mixes the channels.
///
/// ```python
/// image = [[[[1.0, 10.0], [2.0, 20.0]]]]
/// tf.nn.separable_conv2d(image, tf.ones([1, 2, 2, 1]), tf.ones([1, 1, 2, 1]), [1, 1, 1, 1], "VALID")  # [[[[33.0]]]]
/// ```
#[function("nn.separable_conv2d")]
#[allow(clippy::too_many_arguments, reason = "they are TensorFlow's")]
fn separable_conv2d(
    #[start("[[[[1.0, 10.0], [2.0, 20.0], [3.0, 30.0]]]]")] input: TensorLike,
    #[start("[[[[1.0], [-1.0]], [[1.0], [1.0]]]]")] depthwise_filter: TensorLike,
    #[start("[[[[1.0], [2.0]]]]")] pointwise_filter: TensorLike,
    #[start("[1, 1, 1, 1]")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    data_format: Unchecked<Option<Layout>>,
    dilations: Option<Integers>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "separable_conv2d")?;
    let input = input.tensor_beside(&depthwise_filter, "tensor_in")?;
    let beside = input.clone().into();
    let filter = depthwise_filter.tensor_beside(&beside, "depthwise_filter")?;
    let mixer = pointwise_filter.tensor_beside(&beside, "pointwise_filter")?;
    let shape = mixer.shape();
    if shape.rank().is_some_and(|rank| rank != 4) {
        let error = error!(Value, "Shape {} must have rank 4", shape.python());
        return Err(error.at(Fault::RequiredRank { shape, least: 4, most: Some(4) }));
    }
    if let Some(length) = [0, 1].map(|axis| shape.dim(axis)).into_iter().find(|length| length.abs() != 1) {
        let error = error!(Value, "Dimensions {length} and 1 are not compatible");
        return Err(error.hint("The pointwise filter has the shape [1, 1, channels, filters]."));
    }
    let sliding = settings(&strides, &padding, &data_format, dilations)?;
    let pointwise = Sliding::new(sliding.data_format, Padding::Valid);
    let filtered = apply(&DEPTHWISE, &[&input, &filter], sliding, "depthwise")?;
    over_images(&filtered.into(), &mixer.into(), pointwise, &scope.name)
}

fn settings(
    strides: &Value,
    padding: &Value,
    data_format: &Value,
    dilations: Option<Integers>,
) -> Result<Sliding> {
    let rates = dilations.map_or(Ok(vec![1, 1]), |rates| whole_numbers(&rates, "dilations"))?;
    let dilations = match rates[..] {
        _ if rates.iter().any(|&rate| rate < 1) => {
            bail!(Value, "`dilation_rate` must be positive. Received: dilation_rate={rates:?}")
        }
        [rows] => [rows, 1],
        [rows, columns] => [rows, columns],
        _ => bail!(
            Value,
            "`dilations` must have one rate for the rows and one for the columns. Received: {rates:?}"
        ),
    };
    let is_dilated = dilations != [1, 1];
    let explicit = if is_dilated { dilated_padding(padding)? } else { explicit_paddings(padding, 4)? };
    if strides.items().is_none() && strides.as_array().is_none() {
        bail!(
            Type,
            "Expected list for 'strides' argument to 'depthwise_conv2d_native' Op, not {}.",
            strides.repr()
        );
    }
    let strides = whole_numbers(strides, "strides")?;
    if is_dilated && strides.iter().any(|&stride| stride > 1) {
        bail!(
            Value,
            "When dilation rate is greater than 1, then all values of strides must be 1. Received: `dilation rate` \
             {rates:?} and `strides` {strides:?}"
        );
    }
    Ok(Sliding {
        strides,
        dilations: layout_of(data_format).shape(1, dilations, 1),
        is_depthwise: true,
        ..Sliding::of_words("DepthwiseConv2dNative", data_format, padding, explicit)?
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.depthwise_conv2d",
            &[
                (
                    "[[[[1.0, 10.0]]]], [[[[1.0, 2.0], [3.0, 4.0]]]], [1, 1, 1, 1], 'SAME'",
                    "float32 [[[[1.0, 2.0, 30.0, 40.0]]]]",
                ),
                (
                    "[[[[1.0, 10.0]]]], [[[[1.0]]]], [1, 1, 1, 1], 'SAME'",
                    "InvalidArgumentError: the same depth: 2 vs 1",
                ),
                (
                    "[[[[1.0]]]], [[[[1.0]]]], [1, 2, 2, 1], 'SAME', None, [2, 2]",
                    "ValueError: strides must be 1",
                ),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        let rest = "[[[[1.0, 2.0], [3.0, 4.0]]]], [1, 2, 2, 1], 'SAME'";
        check_inferred("nn.depthwise_conv2d", &[("[None, 5, 4, None]", rest, "(None, 3, 2, 4)")]);
    }

    #[test]
    fn gradients_match_differences() {
        let tensors = "[[[[0.1, 0.2], [0.3, 0.4], [0.5, 0.6]]]], [[[[0.7], [0.8]], [[0.9], [-0.1]]]], [[[[0.2], [0.3]]]]";
        check_gradient("nn.separable_conv2d", &format!("{tensors}, [1, 1, 1, 1], 'SAME', None, [1, 2]"));
    }
}
