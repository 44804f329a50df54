//! Shrinking sequences and images, by the greatest or the mean value of each window.

use super::pooling_ops::{AVG_POOL, MAX_POOL};
use super::sliding::{Layout, Sliding};
use super::window_arguments::{
    NamedPadding, PaddingLike, as_given, explicit_paddings, layout_of, per_axis, shaped, three_dimensions,
};
use crate::api::prelude::*;
use crate::op::Word;

pub static FUNCTIONS: Functions =
    functions![Networks: max_pool2d, max_pool1d, max_pool, avg_pool2d, avg_pool1d, avg_pool];

/// The greatest value of each window of some images, channel by channel.
///
/// ```python
/// tf.nn.max_pool2d(tf.reshape(tf.range(4.0), [1, 2, 2, 1]), 2, 2, "VALID")  # [[[[3.0]]]]
/// ```
#[function("nn.max_pool2d", nature = Nature::Combines)]
fn max_pool2d(
    #[start("[[[[1.0], [5.0], [2.0], [0.0]], [[3.0], [4.0], [8.0], [6.0]]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    #[default("NHWC")] data_format: Unchecked<Layout>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &MAX_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_images(&input, name.or("MaxPool2d"))
}

/// The greatest value of each window of some sequences, channel by channel.
///
/// ```python
/// tf.nn.max_pool1d([[[1.0], [5.0], [4.0], [2.0]]], 2, 2, "VALID")  # [[[5.0], [4.0]]]
/// ```
#[function("nn.max_pool1d", nature = Nature::Combines)]
fn max_pool1d(
    #[start("[[[1.0], [5.0], [4.0], [2.0]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    #[default("NWC")] data_format: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &MAX_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_sequences(&input, name.or("MaxPool1d"))
}

/// The greatest value of each window in one or two dimensions, as the rank of the input says.
///
/// ```python
/// tf.nn.max_pool(tf.constant([[[1.0], [5.0], [4.0], [2.0]]]), 2, 2, "VALID")  # [[[5.0], [4.0]]]
/// ```
#[function("nn.max_pool", nature = Nature::Combines)]
fn max_pool(
    #[start("[[[[1.0], [5.0], [2.0], [0.0]], [[3.0], [4.0], [8.0], [6.0]]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("'VALID'")] padding: PaddingLike,
    data_format: Unchecked<Option<&str>>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &MAX_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_either(&input, [name.or("MaxPool1d"), name.or("MaxPool2d")])
}

/// The mean of each window of some images, channel by channel.
///
/// ```python
/// image = tf.reshape(tf.range(4, dtype=tf.float32), [1, 2, 2, 1])
/// tf.nn.avg_pool2d(image, 2, 2, "VALID")  # [[[[1.5]]]]
/// ```
#[function("nn.avg_pool2d", nature = Nature::Combines)]
fn avg_pool2d(
    #[start("[[[[1.0], [5.0], [2.0], [0.0]], [[3.0], [4.0], [8.0], [6.0]]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("VALID")] padding: Unchecked<NamedPadding>,
    #[default("NHWC")] data_format: Unchecked<Layout>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &AVG_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_images(&input, name.or("AvgPool2D"))
}

/// The mean of each window of some sequences, channel by channel.
///
/// ```python
/// tf.nn.avg_pool1d([[[1.0], [5.0], [4.0], [2.0]]], 2, 2, "VALID")  # [[[3.0], [3.0]]]
/// ```
#[function("nn.avg_pool1d", nature = Nature::Combines)]
fn avg_pool1d(
    #[start("[[[1.0], [5.0], [4.0], [2.0]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("VALID")] padding: Unchecked<NamedPadding>,
    #[default("NWC")] data_format: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &AVG_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_sequences(&input, name.or("AvgPool1D"))
}

/// The mean of each window in one or two dimensions, as the rank of the input says.
///
/// ```python
/// tf.nn.avg_pool(tf.constant([[[1.0], [5.0], [4.0], [2.0]]]), 2, 2, "VALID")  # [[[3.0], [3.0]]]
/// ```
#[function("nn.avg_pool", nature = Nature::Combines)]
fn avg_pool(
    #[start("[[[[1.0], [5.0], [2.0], [0.0]], [[3.0], [4.0], [8.0], [6.0]]]]")] input: TensorLike,
    #[start("2")] ksize: Integers,
    #[start("2")] strides: Integers,
    #[start("VALID")] padding: Unchecked<NamedPadding>,
    data_format: Unchecked<Option<&str>>,
    name: Name,
) -> Result<Tensor> {
    Pool { op: &AVG_POOL, ksize, strides, padding: &padding, data_format: &data_format }
        .over_either(&input, [name.or("AvgPool1D"), name.or("AvgPool")])
}

/// What all of them take.
struct Pool<'a> {
    op: &'static Op<Sliding>,
    ksize: Integers<'a>,
    strides: Integers<'a>,
    padding: &'a Value,
    data_format: &'a Value,
}

impl Pool<'_> {
    fn sliding(&self, spatial: usize, data_format: &Value) -> Result<Sliding> {
        let layout = layout_of(self.data_format);
        let ksize = per_axis(&self.ksize, spatial, layout, "ksize")?;
        let strides = per_axis(&self.strides, spatial, layout, "strides")?;
        let takes_explicit = std::ptr::eq(self.op, &MAX_POOL);
        let explicit = if takes_explicit { explicit_paddings(self.padding, spatial + 2)? } else { None };
        Ok(Sliding {
            ksize,
            strides,
            ..Sliding::of_words(self.op.name, data_format, self.padding, explicit)?
        })
    }

    fn over_images(&self, input: &Value, name: &str) -> Result<Tensor> {
        call_op(self.op, &[input], self.sliding(2, self.data_format)?, name)
    }

    /// Sequences are images of one row.
    fn over_sequences(&self, input: &Value, name: &str) -> Result<Tensor> {
        let scope = name_scope(name, "")?;
        let is_last = self.data_format.is_none() || self.data_format.as_text() == Some("NWC");
        let layout = if is_last { Layout::ChannelsLast } else { Layout::ChannelsFirst };
        let sliding = self.sliding(1, &layout.word().into())?;
        let (input, row_axis) = (input.tensor("input")?, layout.spatial_axes()[0] as i64);
        let pooled = term(&input).expand_dims(row_axis).apply_as(&scope.name, self.op, &[], sliding);
        let shape = input.shape();
        pooled.squeeze(&[row_axis]).tensor().map_err(|error| as_given(error, 1, layout, [&shape, &shape]))
    }

    /// The names are for sequences and for images.
    fn over_either(&self, input: &Value, names: [&str; 2]) -> Result<Tensor> {
        let (input, shape) = shaped(input, &Value::None, "input")?;
        match shape.rank() {
            Some(3) => self.over_sequences(&input, names[0]),
            Some(4) => self.over_images(&input, names[1]),
            Some(5) => Err(three_dimensions("Pooling")),
            None => bail!(Value, "Cannot take the length of shape with unknown rank."),
            Some(rank) => Err(error!(
                Value,
                "`input.shape.rank` must be 3, 4 or 5. Received: input.shape={} of rank {rank}.",
                shape.python()
            )
            .at(Fault::RequiredRank { shape, least: 3, most: Some(4) })),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.max_pool",
            &[
                ("[[[-1], [-5], [-3]]], 2, 2, [[0, 0], [1, 0], [0, 0]]", "int32 [[[-1], [-3]]]"),
                ("[[[[1, 4, 3, 2]]]], [1, 1, 1, 2], [1, 1, 1, 2], 'VALID'", "int32 [[[[4, 3]]]]"),
                ("[[[[1]]]], 1000000000, 1, 'SAME'", "int32 [[[[1]]]]"),
                ("[[1]], 2, 2, 'SAME'", "ValueError: must be 3, 4 or 5"),
            ],
        );
        check("nn.avg_pool1d", &[("[[[1.0], [2.0], [6.0]]], 2, 2, 'SAME'", "float32 [[[1.5], [6.0]]]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.avg_pool2d", &[("[None, 5, None, 3]", "2, 2, 'VALID'", "(None, 2, None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        for name in ["nn.max_pool", "nn.avg_pool"] {
            check_gradient(name, "[[[0.1, 0.9], [0.5, 0.2], [0.3, 0.4]]], 2, 1, 'SAME'");
        }
    }
}
