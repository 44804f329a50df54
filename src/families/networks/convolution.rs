//! Sliding filters over sequences and images.

use super::convolution_ops::CONV_2D;
use super::sliding::{Layout, Sliding};
use super::window_arguments::{
    NamedPadding, PaddingLike, as_given, explicit_paddings, layout_of, per_axis, shaped, three_dimensions,
};
use crate::api::prelude::*;
use crate::families::array::squeeze::{SQUEEZE, Squeeze};
use crate::op::Word;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Networks: conv2d, conv1d, convolution];

/// Slides filters of shape [height, width, channels, filters] over images of shape [batch, height, width, channels].
///
/// ```python
/// image = tf.reshape(tf.range(6, dtype=tf.float32), [1, 2, 3, 1])
/// tf.nn.conv2d(image, tf.ones([2, 2, 1, 1]), 1, "VALID")  # [[[[8.0], [12.0]]]]
/// ```
#[function("nn.conv2d", nature = Nature::Combines)]
fn conv2d(
    #[start("[[[[1.0], [2.0], [3.0]], [[4.0], [5.0], [6.0]], [[7.0], [8.0], [9.0]]]]")] input: TensorLike,
    #[start("[[[[1.0]], [[0.0]]], [[[0.0]], [[2.0]]]]")] filters: TensorLike,
    #[start("1")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    #[default("NHWC")] data_format: Unchecked<Layout>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let (explicit, layout) = (explicit_paddings(&padding, 4)?, layout_of(&data_format));
    let sliding = Sliding {
        strides: per_axis(&strides, 2, layout, "strides")?,
        dilations: per_axis(&dilations, 2, layout, "dilations")?,
        ..Sliding::of_words("Conv2D", &data_format, &padding, explicit)?
    };
    over_images(&input, &filters, sliding, &name)
}

/// Slides filters of shape [width, channels, filters] over sequences of shape [batch, width, channels].
///
/// ```python
/// tf.nn.conv1d([[[1.0], [2.0], [4.0]]], [[[-1.0]], [[1.0]]], 1, "VALID")  # [[[1.0], [2.0]]]
/// ```
#[function("nn.conv1d", nature = Nature::Combines)]
fn conv1d(
    #[start("[[[1.0], [2.0], [4.0], [8.0]]]")] input: TensorLike,
    #[start("[[[-1.0]], [[1.0]]]")] filters: TensorLike,
    #[start("1")] stride: Integers,
    #[start("VALID")] padding: Unchecked<NamedPadding>,
    #[default("NWC")] data_format: Option<&str>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "conv1d")?;
    let layout = sequence_layout(data_format)?;
    let sliding = Sliding {
        strides: per_axis(&stride, 1, layout, "stride")?,
        dilations: per_axis(&dilations, 1, layout, "dilations")?,
        ..Sliding::of_words("Conv2D", &layout.word().into(), &padding, None)?
    };
    over_sequences(&input, &filters, sliding, &scope.name, "")
}

/// A convolution in one or two dimensions, as the rank of the filters says.
///
/// ```python
/// x = [[[1.0], [2.0], [4.0], [8.0]]]
/// tf.nn.convolution(x, [[[1.0]], [[1.0]]], dilations=2)  # [[[5.0], [10.0]]]
/// ```
#[function("nn.convolution", nature = Nature::Combines)]
fn convolution(
    #[start("[[[1.0], [2.0], [4.0], [8.0]]]")] input: TensorLike,
    #[start("[[[-1.0]], [[1.0]]]")] filters: TensorLike,
    strides: Unchecked<Option<Integers>>,
    #[default("VALID")] padding: PaddingLike,
    data_format: Unchecked<Option<&str>>,
    dilations: Unchecked<Option<Integers>>,
    name: Name,
) -> Result<Tensor> {
    let (filters, filter_shape) = shaped(&filters, &input, "filters")?;
    let (input, shape) = shaped(&input, &filters, "input")?;
    let (spatial, layout) = (spatial_axes(&shape, &filter_shape)?, layout_of(&data_format));
    let dilations = per_axis(&dilations, spatial, layout, "dilations")?;
    let strides = per_axis(&strides, spatial, layout, "strides")?;
    let scope = name_scope(&name, "convolution")?;
    let is_dilated = dilations != [1; 4];
    if is_dilated {
        check_dilated(&shape, &filter_shape, spatial, layout, [&strides, &dilations])?;
    }
    let explicit = if is_dilated { dilated_padding(&padding)? } else { None };
    let data_format = match spatial {
        1 => &sequence_layout(data_format.checked()?)?.word().into(),
        _ => &*data_format,
    };
    let sliding =
        Sliding { strides, dilations, ..Sliding::of_words("Conv2D", data_format, &padding, explicit)? };
    match (spatial, is_dilated) {
        (1, true) => over_sequences(&input, &filters, sliding, &scope.name, DILATED_NAME),
        (1, false) => over_sequences(&input, &filters, sliding, &scope.name, ""),
        (_, true) => over_images(&input, &filters, sliding, DILATED_NAME),
        (_, false) => over_images(&input, &filters, sliding, &scope.name),
    }
}

/// TensorFlow dilates by moving cells into the batch and back. One op does it here, under the result's name there.
pub const DILATED_NAME: &str = "BatchToSpaceND";

pub fn dilated_padding(padding: &Value) -> Result<Option<Vec<i64>>> {
    let explicit = explicit_paddings(padding, 4)?;
    if explicit.is_none() && padding.as_text().and_then(NamedPadding::parse).is_none() {
        bail!(Value, "`padding` must be one of 'SAME' or 'VALID'. Received: padding={}", padding.str());
    }
    Ok(explicit)
}

fn spatial_axes(input: &PartialShape, filters: &PartialShape) -> Result<usize> {
    let Some(shape) = [filters, input].into_iter().find(|shape| shape.rank().is_some_and(|rank| rank > 0))
    else {
        bail!(
            Value,
            "When `num_spatial_dims` is not set, one of `input.shape.rank` or `filters.shape.rank` must be known."
        );
    };
    match shape.rank().unwrap_or_default() as i64 - 2 {
        spatial @ (1 | 2) => Ok(spatial as usize),
        3 => Err(three_dimensions("Convolution")),
        spatial => {
            Err(error!(Value, "`num_spatial_dims` must be 1, 2, or 3. Received: num_spatial_dims={spatial}.")
                .at(Fault::RequiredRank { shape: shape.clone(), least: 3, most: Some(4) }))
        }
    }
}

fn check_dilated(
    input: &PartialShape,
    filters: &PartialShape,
    spatial: usize,
    layout: Layout,
    steps: [&[i64]; 2],
) -> Result<()> {
    let (shown, shown_filters) = (input.python(), filters.python());
    if let Some(dims) = input.dims() {
        let (rank, least) = (dims.len(), spatial + 2);
        if rank < least {
            return Err(error!(
                Value,
                "`input.shape.rank` must be >= than `num_spatial_dims + 2`. Received: input.shape={shown} of rank \
                 {rank} and num_spatial_dims={spatial}"
            )
            .at(Fault::RequiredRank { shape: input.clone(), least, most: Some(least) }));
        }
        let left_axis = rank - least + layout.channel_axis(least);
        let (channels, depth) = (dims[left_axis], filters.dim(spatial as i64));
        if channels > 0 && depth > 0 && channels % depth != 0 {
            return Err(error!(
                Value,
                "The number of input channels is not divisible by the corresponding number of output filters. \
                 Received: input.shape={shown} with {channels} channels and filters.shape={shown_filters} with {depth} \
                 output filters."
            )
            .at(Fault::Dimension { left: input.clone(), right: filters.clone(), left_axis, right_axis: spatial }));
        }
    }
    let [strides, dilations] = steps.map(|list| &list[layout.spatial_axes()[2 - spatial]..][..spatial]);
    let array = |list: &[i64]| format!("[{}]", crate::tensor::shape::joined(list, " ", "-1"));
    for (name, list) in [("dilation_rate", dilations), ("strides", strides)] {
        if list.iter().any(|&step| step < 1) {
            bail!(Value, "all values of `{name}` must be positive. Received: {name}={}", array(list));
        }
    }
    if strides.iter().any(|&stride| stride > 1) {
        bail!(
            Value,
            "`strides > 1` not supported in conjunction with `dilation_rate > 1`. Received: strides={} and \
             dilation_rate={}",
            array(strides),
            array(dilations)
        );
    }
    Ok(())
}

fn sequence_layout(data_format: Option<&str>) -> Result<Layout> {
    match data_format {
        None | Some("NWC" | "NHWC") => Ok(Layout::ChannelsLast),
        Some("NCW" | "NCHW") => Ok(Layout::ChannelsFirst),
        Some(other) => bail!(Value, "`data_format` must be 'NWC' or 'NCW'. Received: data_format={other}"),
    }
}

/// Convolves images, which may have several batch axes.
pub fn over_images(input: &Value, filters: &Value, sliding: Sliding, name: &str) -> Result<Tensor> {
    let (input, shape) = shaped(input, filters, "input")?;
    if shape.rank().is_none_or(|rank| rank <= 4) {
        return call_op(&CONV_2D, &[&input, filters], sliding, name);
    }
    let _scope = name_scope(name, "squeeze_batch_dims")?;
    let (input, layout) = (term(&input.tensor("input")?), sliding.data_format);
    let (filters, filter_shape) = shaped(filters, &Value::None, "filter")?;
    let dims = input.shape();
    let images = input.reshape(dims.ints(&[-1]).concat(&[dims.clone().between(-3, None)], 0));
    let output = call_op(&CONV_2D, &[&images.tensor()?.into(), &filters], sliding, "")
        .map_err(|error| as_given(error, 2, layout, [&shape, &filter_shape]))?;
    let inner = term(&output).shape().between(1, None);
    term(&output).reshape(dims.between(0, Some(-3)).concat(&[inner], 0)).tensor()
}

/// Convolves sequences as images of one row. The names are those of the convolution and of the result.
fn over_sequences(
    input: &Value,
    filters: &Value,
    sliding: Sliding,
    name: &str,
    result: &str,
) -> Result<Tensor> {
    let input = input.tensor_beside(filters, "input")?;
    let (filters, layout) = (filters.tensor_beside(&input.clone().into(), "filters")?, sliding.data_format);
    let row_axis = layout.spatial_axes()[0] as i64 - 4;
    let images = term(&input).expand_dims(row_axis).tensor()?.into();
    let output = over_images(&images, &term(&filters).expand_dims(0).tensor()?.into(), sliding, name)
        .map_err(|error| as_given(error, 1, layout, [&input.shape(), &filters.shape()]))?;
    apply(&SQUEEZE, &[&output], Squeeze { squeeze_dims: vec![row_axis] }, result)
}

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;
    use crate::tensor::Fault;
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.conv2d",
            &[
                (
                    "[[[[1], [2]]]], [[[[1]], [[10]]]], 1, [[0, 0], [0, 0], [1, 0], [0, 0]]",
                    "int32 [[[[10], [21]]]]",
                ),
                ("[[[[1, 2]]]], [[[[3, 4]]]], 1, 'SAME'", "int32 [[[[3, 8]]]]"),
                ("[[[[1]]]], [[[[1]]]], 2000000000, 'SAME'", "ValueError: the most is 1073741824"),
                (
                    "[[[[3]]]], [[[[1]], [[2]], [[4]]]], 1000000000, 'SAME', None, 1000000000",
                    "int32 [[[[6]]]]",
                ),
            ],
        );
        check("nn.conv1d", &[("[[[[1], [2], [3]]]], [[[1]], [[1]]], 2, 'SAME'", "int32 [[[[3], [3]]]]")]);
        check(
            "nn.convolution",
            &[("[[[1]]], [[[1]]], 2, 'SAME', None, 2", "ValueError: in conjunction with")],
        );
    }

    #[test]
    fn a_fault_names_the_axes_that_the_caller_gave() {
        let fault = |function, source| {
            call(function, parse(source).unwrap().items().unwrap()).err().unwrap().fault.clone()
        };
        assert_eq!(
            fault("nn.conv1d", "[[[[1, 2, 3]]], [[[1], [2]]], 1, 'SAME']"),
            Some(Fault::Dimension {
                left: vec![1, 1, 3].into(),
                right: vec![1, 2, 1].into(),
                left_axis: 2,
                right_axis: 1
            })
        );
        assert_eq!(
            fault("nn.conv1d", "[[[1, 2]], [[[1], [2]]], 1, 'SAME']"),
            Some(Fault::RequiredRank { shape: vec![1, 2].into(), least: 3, most: Some(3) })
        );
        assert_eq!(
            fault("nn.conv2d", "[[[[[1]]]], [[1]], 1, 'SAME']"),
            Some(Fault::RequiredRank { shape: vec![1, 1].into(), least: 4, most: Some(4) })
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred(
            "nn.conv2d",
            &[("[None, 7, None, 1]", "[[[[1.0, 2.0]]]], 2, 'SAME'", "(None, 4, None, 2)")],
        );
        check_inferred(
            "nn.conv1d",
            &[("[None, 2, 5, 1]", "[[[1.0]], [[2.0]]], 1, 'VALID'", "(None, 2, 4, 1)")],
        );
    }

    #[test]
    fn gradients_match_differences() {
        let input = "[[[0.1, 0.2], [0.3, -0.4], [0.5, 0.6]]]";
        check_gradient("nn.conv1d", &format!("{input}, [[[0.7], [0.8]], [[0.9], [-0.1]]], 2, 'SAME'"));
        check_gradient("nn.conv1d", &format!("{input}, [[[0.7, 0.8]], [[0.9, -0.1]]], 1, 'SAME', None, 2"));
    }
}
