//! What a graph infers of a convolution, and what its kernels check.

use tensorpad_kernels::Convolution;

use super::sliding::{IMAGES_HINT, Sliding};
use crate::api::prelude::*;
use crate::op::checks::{multiply_dims, while_running};
use crate::op::{Call, shape_argument};
use crate::tensor::shape::element_count;
use crate::tensor::{Error, PartialShape, Spec, UNKNOWN};

/// For inference: the four dimensions of an input.
pub fn four_axes(call: &Call<Sliding>, input: usize) -> Result<Vec<i64>> {
    call.shape(input).with_rank(4).map_err(|error| error.hint(IMAGES_HINT))
}

/// For a kernel: the same. `message` may mention the `{shape}` or the `{rank}`.
pub fn four_real_axes<'a>(call: &'a Call<Sliding>, input: usize, message: &str) -> Result<&'a [i64]> {
    call.check_rank(input, 4, Some(4), message).map_err(|error| error.hint(IMAGES_HINT))?;
    Ok(call.array(input).shape())
}

/// Blames the images' channels for not suiting an axis of the filter.
pub fn wrong_channels(
    sliding: &Sliding,
    images: &[i64],
    filter: &[i64],
    right_axis: usize,
    error: Error,
) -> Error {
    let left_axis = sliding.data_format.channel_axis(4);
    error.at(Fault::Dimension { left: images.into(), right: filter.into(), left_axis, right_axis })
}

const CHANNELS_HINT: &str = "The filter's last axis but one must have as many channels as the input.";

pub fn infer_output(call: &Call<Sliding>) -> Result<Spec> {
    let (sliding, images, filter) = (call.attrs, four_axes(call, 0)?, four_axes(call, 1)?);
    let (channels, depth, filters) = (images[sliding.data_format.channel_axis(4)], filter[2], filter[3]);
    let blame = |error| Err(wrong_channels(sliding, &images, &filter, 2, error).hint(CHANNELS_HINT));
    if sliding.strides.len() != 4 {
        let count = sliding.strides.len();
        bail!(Value, "DepthwiseConv2D requires the stride attribute to contain 4 values, but got: {count}");
    }
    match (channels, depth) {
        (UNKNOWN, _) | (_, UNKNOWN) => {}
        _ if sliding.is_depthwise && channels == depth => {}
        _ if sliding.is_depthwise => {
            return blame(error!(Value, "Dimensions must be equal, but are {channels} and {depth}"));
        }
        (_, 0) => return blame(error!(Value, "Depth of filter must not be 0")),
        (0, _) => return blame(error!(Value, "Number of groups must not be 0")),
        _ if channels % depth != 0 => {
            return blame(error!(
                Value,
                "Depth of input ({channels}) is not a multiple of input depth of filter ({depth})"
            ));
        }
        _ if filters != UNKNOWN && filters % (channels / depth) != 0 => {
            return blame(error!(
                Value,
                "Depth of output ({filters}) is not a multiple of the number of groups ({})",
                channels / depth
            ));
        }
        _ => {}
    }
    let filters = if sliding.is_depthwise { multiply_dims(depth.max(channels), filters)? } else { filters };
    sliding.check_padding()?;
    let [rows, columns] = sliding.data_format.spatial_axes();
    let lengths = [
        sliding.inferred_length(rows, images[rows], filter[0])?,
        sliding.inferred_length(columns, images[columns], filter[1])?,
    ];
    Ok(Spec::new(call.dtype(0), sliding.data_format.shape(images[0], lengths, filters)))
}

/// The inputs are the result's shape, the filter and the output's gradient.
pub fn infer_input(call: &Call<Sliding>) -> Result<Spec> {
    let (sliding, filter, grad) = (call.attrs, four_axes(call, 1)?, four_axes(call, 2)?);
    let (layout, is_known) = (sliding.data_format, |dims: [i64; 2]| !dims.contains(&UNKNOWN));
    let channels = grad[layout.channel_axis(4)];
    if !sliding.is_depthwise && is_known([channels, filter[3]]) && channels != filter[3] {
        let error = error!(Value, "Dimensions must be equal, but are {channels} and {}", filter[3]);
        return Err(wrong_channels(sliding, &grad, &filter, 3, error).hint(TRANSPOSED_HINT));
    }
    let mut dims =
        full_sizes(sliding, shape_argument(call, 0)?.0.unwrap_or(vec![UNKNOWN; 4]), &filter, &grad)?;
    if is_known([dims[0], grad[0]]) && dims[0] != grad[0] {
        bail!(Value, "Dimensions must be equal, but are {} and {}", dims[0], grad[0]);
    }
    dims[0] = grad[0];
    Ok(Spec::new(call.dtype(1), PartialShape::from(dims)))
}

pub const TRANSPOSED_HINT: &str =
    "A transposed convolution's filter ends in [channels of the result, channels of the input].";

/// The shape of a transposed convolution's result, of which only the rows and columns need be given.
pub fn full_sizes(sliding: &Sliding, sizes: Vec<i64>, filter: &[i64], grad: &[i64]) -> Result<Vec<i64>> {
    match sizes[..] {
        [_, _, _, _] => Ok(sizes),
        [rows, columns] => Ok(sliding.data_format.shape(grad[0], [rows, columns], filter[2])),
        _ => bail!(
            Value,
            "Conv2DBackpropInput requires input_sizes to contain 4 values or 2 values, but got: {}",
            sizes.len()
        ),
    }
}

/// What TensorFlow's kernel checks before it sees a tensor.
pub fn check_attributes(sliding: &Sliding) -> Result<()> {
    let Sliding { strides, dilations, .. } = sliding;
    let [rows, columns] = sliding.data_format.spatial_axes();
    let not_yet = |what| {
        format!("Current implementation does not yet support {what} in the batch and depth dimensions.")
    };
    if sliding.is_depthwise {
        if strides.len() != 4 {
            bail!(InvalidArgument, "Sliding window strides field must specify 4 dimensions");
        } else if strides[rows] != strides[columns] {
            bail!(
                InvalidArgument,
                "Current implementation only supports equal length strides in the row and column dimensions."
            );
        } else if !sliding.is_spatial(strides) {
            bail!(InvalidArgument, "{}", not_yet("strides"));
        }
    } else if !sliding.is_spatial(strides) {
        bail!(Unimplemented, "{}", not_yet("strides"));
    } else if strides[rows].min(strides[columns]) < 1 {
        bail!(InvalidArgument, "Row and column strides should be larger than 0.");
    } else if !sliding.is_spatial(dilations) {
        bail!(Unimplemented, "{}", not_yet("dilations"));
    } else if dilations[rows].min(dilations[columns]) < 1 {
        bail!(InvalidArgument, "Dilated rates should be larger than 0.");
    }
    sliding.check_padding().map_err(while_running)
}

/// The convolution of images and a filter of rank 4, whose attributes have been checked.
pub fn geometry(sliding: &Sliding, images: &[i64], filter: &[i64]) -> Result<Convolution> {
    let (channels, depth, filters) = (images[sliding.data_format.channel_axis(4)], filter[2], filter[3]);
    let blame = |error| Err(wrong_channels(sliding, images, filter, 2, error).hint(CHANNELS_HINT));
    let (groups, filters) = match depth {
        _ if sliding.is_depthwise && channels == depth => {
            (channels, element_count(&filter[2..]).map_err(while_running)?)
        }
        _ if sliding.is_depthwise => {
            return blame(error!(
                InvalidArgument,
                "input and filter must have the same depth: {channels} vs {depth}"
            ));
        }
        0 => return blame(error!(InvalidArgument, "filter depth must be stricly positive, got 0")),
        _ if channels % depth != 0 => {
            return blame(error!(
                InvalidArgument,
                "input depth must be evenly divisible by filter depth: {channels} vs {depth}"
            ));
        }
        _ => (channels / depth, filters),
    };
    if groups > 0 && filters % groups != 0 {
        return blame(error!(
            InvalidArgument,
            "output depth must be evenly divisible by number of groups: {filters} vs {groups}"
        ));
    }
    Ok(Convolution { window: sliding.window(images, [filter[0], filter[1]])?, filters, groups })
}
