//! The attributes that every convolution and pooling has, and the rule for where their window lies.

use tensorpad_kernels::{Slide, Window};

use crate::api::prelude::*;
use crate::op::{attributes, words};
use crate::tensor::UNKNOWN;

words! {
    /// Whether the channels are the last axis, or the one after the batch.
    Layout { ChannelsLast = "NHWC", ChannelsFirst = "NCHW" }
}

impl Layout {
    /// The axis of the channels, in a tensor of rank 2 or more.
    pub fn channel_axis(self, rank: usize) -> usize {
        if self == Layout::ChannelsFirst { 1 } else { rank - 1 }
    }

    /// The axes of an image's rows and columns.
    pub fn spatial_axes(self) -> [usize; 2] {
        if self == Layout::ChannelsFirst { [2, 3] } else { [1, 2] }
    }

    pub fn shape(self, batch: i64, [rows, columns]: [i64; 2], channels: i64) -> Vec<i64> {
        match self {
            Layout::ChannelsLast => vec![batch, rows, columns, channels],
            Layout::ChannelsFirst => vec![batch, channels, rows, columns],
        }
    }
}

words! { Padding { Same = "SAME", Valid = "VALID", Explicit = "EXPLICIT" } }

attributes! {
    /// Each list has an entry for each of the four axes, and `explicit_paddings` has two.
    Sliding {
        data_format: Layout,
        padding: Padding,
        explicit_paddings: Vec<i64>,
        strides: Vec<i64>,
        dilations: Vec<i64>,
        /// A pooling's window. A convolution leaves it empty, and takes its filter's.
        ksize: Vec<i64>,
        /// Whether a convolution's filter is `[rows, columns, channels, filters for each channel]`.
        is_depthwise as "": bool,
        /// Whether to compute the dilations and groups for which TensorFlow has no backward kernel on the CPU.
        is_unrestricted as "": bool,
    }
}

pub const IMAGES_HINT: &str = "Images have the shape [batch, height, width, channels], and a filter \
    [height, width, channels, filters]. tf.expand_dims adds a missing axis.";

impl Sliding {
    /// Where a window of `taps` rows and columns lies on images of shape `dims`. It fails in a kernel's words.
    pub fn window(&self, dims: &[i64], taps: [i64; 2]) -> Result<Window> {
        let [rows, columns] = self.data_format.spatial_axes();
        Ok(Window {
            batch: dims[0],
            rows: self.slide(rows, dims[rows], taps[0])?,
            columns: self.slide(columns, dims[columns], taps[1])?,
            channels: dims[self.data_format.channel_axis(4)],
        })
    }

    fn slide(&self, axis: usize, input: i64, taps: i64) -> Result<Slide> {
        let (stride, dilation) = self.steps(axis).map_err(crate::op::checks::while_running)?;
        // Only an empty tensor has lengths that could overflow.
        let reach = (taps - 1).saturating_mul(dilation).saturating_add(1);
        let [mut before, mut after] = self.explicit(axis);
        let output = self.output_length(axis, input, reach);
        if self.padding == Padding::Same {
            let total =
                (output - 1).saturating_mul(stride).saturating_sub(input).saturating_add(reach).max(0);
            (before, after) = (total / 2, total - total / 2);
        }
        if output < 0 {
            return Err(error!(
                InvalidArgument,
                "Computed output size would be negative: {output} [input_size: {input}, effective_filter_size: \
                 {reach}, stride: {stride}]"
            )
            .hint(TOO_SMALL_HINT));
        }
        Ok(Slide { input, output, taps, stride, dilation, before, after })
    }

    /// The output's length along an axis, where either given length may be unknown. It fails in a graph's words.
    pub fn inferred_length(&self, axis: usize, input: i64, taps: i64) -> Result<i64> {
        let (_, dilation) = self.steps(axis)?;
        let is_same = self.padding == Padding::Same;
        if input == UNKNOWN || (taps == UNKNOWN && !is_same) {
            return Ok(UNKNOWN);
        }
        let reach = taps.saturating_sub(1).saturating_mul(dilation).saturating_add(1);
        let padded = self.explicit(axis).into_iter().fold(input, i64::saturating_add);
        let (subtracted, from) = if dilation > 1 && taps == 0 { (1, 0) } else { (reach, padded) };
        if subtracted > from && !is_same {
            let error =
                error!(Value, "Negative dimension size caused by subtracting {subtracted} from {from}");
            return Err(error.hint(TOO_SMALL_HINT));
        }
        Ok(self.output_length(axis, input, reach))
    }

    fn output_length(&self, axis: usize, input: i64, reach: i64) -> i64 {
        let ([before, after], stride) = (self.explicit(axis), self.strides[axis]);
        let reach = if self.padding == Padding::Same { 1 } else { reach };
        input.saturating_sub(reach).saturating_add(before + after + stride) / stride
    }

    fn steps(&self, axis: usize) -> Result<(i64, i64)> {
        match (self.strides[axis], self.dilations[axis]) {
            (stride @ ..1, _) => bail!(Value, "Stride must be > 0, but got {stride}"),
            (_, dilation @ ..1) => bail!(Value, "Dilation rate must be >= 1, but got {dilation}"),
            steps => Ok(steps),
        }
    }

    fn explicit(&self, axis: usize) -> [i64; 2] {
        self.explicit_paddings.as_chunks().0.get(axis).copied().unwrap_or_default()
    }

    /// Fails in a graph's words.
    pub fn check_padding(&self) -> Result<()> {
        let count = self.explicit_paddings.len();
        if self.padding == Padding::Explicit && count != 8 {
            bail!(Value, "explicit_paddings attribute must contain 8 values, but got: {count}");
        }
        if self.explicit_paddings.iter().any(|&cells| cells < 0) {
            bail!(Value, "All elements of explicit_paddings must be nonnegative");
        }
        if [0, self.data_format.channel_axis(4)].map(|axis| self.explicit(axis)) != [[0; 2]; 2] {
            bail!(Value, "Nonzero explicit padding in the batch or depth dimensions is not supported");
        }
        Ok(())
    }

    /// Whether a list has 1 for the batch and the channels.
    pub fn is_spatial(&self, list: &[i64]) -> bool {
        list[0] == 1 && list[self.data_format.channel_axis(4)] == 1
    }

    /// Fails with `error` unless the channels come last, as TensorFlow's kernels for the CPU need.
    pub fn require_channels_last(&self, error: impl FnOnce() -> crate::tensor::Error) -> Result<()> {
        if self.data_format == Layout::ChannelsLast {
            return Ok(());
        }
        Err(error().hint("Move the channels to the last axis with tf.transpose."))
    }
}

const TOO_SMALL_HINT: &str = "The window is larger than the input. Use a smaller window, or 'SAME' padding.";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn same_padding_puts_its_odd_cell_after() {
        let sliding = Sliding {
            data_format: Layout::ChannelsLast,
            padding: Padding::Same,
            explicit_paddings: Vec::new(),
            strides: vec![1, 2, 1, 1],
            dilations: vec![1, 1, 3, 1],
            ksize: Vec::new(),
            is_depthwise: false,
            is_unrestricted: false,
        };
        let Window { rows, columns, .. } = sliding.window(&[1, 6, 5, 1], [3, 2]).unwrap();
        assert_eq!([rows.output, rows.before, rows.after], [3, 0, 1]);
        assert_eq!([columns.output, columns.before, columns.after], [5, 1, 2]);
    }
}
