//! Reading the strides, sizes, padding and data format of a convolution or a pooling.

use tensorpad_kernels::Slide;

use super::sliding::{Layout, Padding, Sliding};
use crate::api::prelude::*;
use crate::op::words;
use crate::tensor::{Error, PartialShape};

words! { NamedPadding { Same = "SAME", Valid = "VALID" } }

kind! {
    /// A word, or the cells to add before and after each axis.
    pub PaddingLike = Type::of::<NamedPadding>().or(Type::Int.list().list()), integral
}

impl Sliding {
    /// A window that moves one cell at a time.
    pub fn new(data_format: Layout, padding: Padding) -> Sliding {
        Sliding {
            data_format,
            padding,
            explicit_paddings: Vec::new(),
            strides: vec![1; 4],
            dilations: vec![1; 4],
            ksize: Vec::new(),
            is_depthwise: false,
            is_unrestricted: false,
        }
    }

    /// Reads the attributes of the op `op` that are words. `explicit` is from [`explicit_paddings`].
    pub fn of_words(
        op: &str,
        data_format: &Value,
        padding: &Value,
        explicit: Option<Vec<i64>>,
    ) -> Result<Sliding> {
        let padding = match explicit {
            Some(_) => Padding::Explicit,
            None => {
                padding.text("padding")?;
                let hint = "Padding is 'SAME' or 'VALID', in capitals.";
                if op == "AvgPool" {
                    padding.choice(op, "padding", NamedPadding::Same).map_err(|error| error.hint(hint))?;
                }
                padding.choice(op, "padding", Padding::Same).map_err(|error| error.hint(hint))?
            }
        };
        let layout = data_format.choice(op, "data_format", Layout::ChannelsLast)?;
        Ok(Sliding { explicit_paddings: explicit.unwrap_or_default(), ..Sliding::new(layout, padding) })
    }
}

/// The layout that a data format of any rank asks for.
pub fn layout_of(data_format: &Value) -> Layout {
    let is_first = data_format.as_text().is_some_and(|format| format.starts_with("NC"));
    if is_first { Layout::ChannelsFirst } else { Layout::ChannelsLast }
}

fn whole_number(value: &Value, name: &str) -> Result<i64> {
    // TensorFlow drops a fraction.
    let number = value.as_float().map_or_else(|| value.int(name), |number| Ok(number as i64))?;
    if !(-Slide::MOST..=Slide::MOST).contains(&number) {
        bail!(Value, "`{name}` holds {}, and the most is {}", value.repr(), Slide::MOST);
    }
    Ok(number)
}

/// One number, or those of a list or an array.
pub fn whole_numbers(value: &Value, name: &str) -> Result<Vec<i64>> {
    match (value.items(), value.as_array()) {
        (Some(items), _) => items.iter().map(|item| whole_number(item, name)).collect(),
        (_, Some(array)) if array.rank() == 1 => whole_numbers(&Value::list(array.ints()?), name),
        _ => Ok(vec![whole_number(value, name)?]),
    }
}

/// One number for all of the `spatial` axes, one for each, or one for every axis. The result has four, where one
/// spatial axis is the columns of a single row.
pub fn per_axis(value: &Value, spatial: usize, layout: Layout, name: &str) -> Result<Vec<i64>> {
    let given = if value.is_none() { vec![1] } else { whole_numbers(value, name)? };
    Ok(match (&given[..], spatial) {
        (&[all], 2) => layout.shape(1, [all, all], 1),
        (&[columns], _) => layout.shape(1, [1, columns], 1),
        (&[rows, columns], 2) => layout.shape(1, [rows, columns], 1),
        // As in TensorFlow, the batch's entry thereby moves to the next axis.
        ([_, _, _], 1) => [&[1], &given[..]].concat(),
        ([_, _, _, _], 2) => given,
        _ => bail!(
            Value,
            "{name} should be of length 1, {spatial} or {}. Received: {name}={given:?} of length {}",
            spatial + 2,
            given.len()
        ),
    })
}

/// The cells of padding, if it is a list with a pair for each of `rank` axes.
pub fn explicit_paddings(padding: &Value, rank: usize) -> Result<Option<Vec<i64>>> {
    if padding.as_text() == Some("EXPLICIT") {
        bail!(
            Value,
            "'EXPLICIT' is not a valid value for `padding`. To use explicit padding, `padding` must be a list."
        );
    }
    let Some(pairs) = padding.items() else { return Ok(None) };
    let mut cells = vec![0; 2 * (4 - rank)];
    for (index, pair) in pairs.iter().enumerate() {
        let fault = match pair.items() {
            Some([_, _]) => {
                cells.extend(whole_numbers(pair, "explicit_paddings")?);
                continue;
            }
            Some(items) => format!("size {}", items.len()),
            None => format!("type <class '{}'>", pair.type_name()),
        };
        bail!(
            Value,
            "When `padding` is a list, each element of `padding` must be a list/tuple of size 2. Received: \
             padding={} with element at index {index} of {fault}",
            padding.str()
        );
    }
    if pairs.len() != rank {
        let (shown, size) = (padding.str(), pairs.len());
        bail!(
            Value,
            "When padding is a list, it must be of size {rank}. Received: padding={shown} of size {size}"
        );
    }
    Ok(Some(cells))
}

/// An operand whose shape can be asked for. Only nested lists are converted, since an array's dtype may still follow
/// another operand's.
pub fn shaped(value: &Value, beside: &Value, name: &str) -> Result<(Value, PartialShape)> {
    let shape = match value {
        Value::Tensor(tensor) => tensor.shape(),
        Value::Variable(variable) => variable.spec().shape.clone(),
        Value::Array(array, _) => array.shape().into(),
        _ => return shaped(&value.tensor_beside(beside, name)?.into(), beside, name),
    };
    Ok((value.clone(), shape))
}

/// Restates the fault of an op on images in terms of what the caller gave: operands with a single spatial axis, or
/// with several batch axes.
pub fn as_given(mut error: Error, spatial: usize, layout: Layout, given: [&PartialShape; 2]) -> Error {
    let added = 2 - spatial;
    let input_rank = given[0].rank().map(|rank| rank + added);
    error.fault = match (&error.fault, given[0].rank()) {
        (Some(Fault::RequiredRank { shape, least: 4, .. }), _) => {
            let shape = given[usize::from(shape.rank() != input_rank)].clone();
            Some(Fault::RequiredRank { shape, least: spatial + 2, most: Some(spatial + 2) })
        }
        (&Some(Fault::Dimension { right_axis, .. }), Some(rank)) if rank >= spatial + 2 => {
            Some(Fault::Dimension {
                left: given[0].clone(),
                right: given[1].clone(),
                left_axis: if layout == Layout::ChannelsLast { rank - 1 } else { rank - spatial - 1 },
                right_axis: right_axis - added,
            })
        }
        (other, _) => other.clone(),
    };
    if added > 0 && matches!(error.fault, Some(Fault::RequiredRank { .. })) {
        error.hint = Some(
            "Sequences have the shape [batch, width, channels], and a filter [width, channels, filters]. \
             tf.expand_dims adds a missing axis.",
        );
    }
    error
}

pub fn three_dimensions(function: &str) -> Error {
    error!(NotInTensorpad, "{function} in three dimensions is not in Tensorpad.")
        .hint("It works in one and two dimensions, on tensors of rank 3 and 4.")
}
