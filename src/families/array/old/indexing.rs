//! Python's square brackets, slices and masks.

use super::joining::stack;
use super::masking::boolean_mask;
use crate::api::prelude::*;
use crate::families::array::slice::{SLICE, STRIDED_SLICE};
use crate::families::array::subscript::{Brackets, Masks};
use crate::families::tensors::fill::ONES_LIKE;
use crate::op::Term;

pub static FUNCTIONS: &[Function] = &[
    define("internal core.index(x, index: index)", "", index),
    define(
        "slice(input_, begin: indices, size: indices, name=None)",
        "The block of a size that starts at `begin`. A size of -1 runs to the end.",
        |args| Ok(call_op(&SLICE, &[&args[0], &args[1], &args[2]], (), args[3].name()?)?.into()),
    ),
    define(
        "strided_slice(input_, begin: indices, end: indices, strides: indices = None, begin_mask: int = 0, \
         end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0, \
         var: any = None, name=None)",
        "What square brackets select, written as vectors and bit masks.",
        strided_slice,
    ),
];

/// What stands between square brackets, as the inputs and attributes of a strided slice.
pub(super) struct Subscript {
    pub bounds: Vec<Term>,
    pub masks: Masks,
}

/// Each entry has one bit of each mask.
const MOST_ENTRIES: usize = 63;

impl Subscript {
    pub fn read(index: &Value) -> Result<Subscript> {
        let entries = index.items().unwrap_or(std::slice::from_ref(index));
        if entries.len() > MOST_ENTRIES {
            bail!(InvalidArgument, "An index has {} entries, and the most is {MOST_ENTRIES}.", entries.len());
        }
        let (mut lists, mut masks) = ([const { Vec::new() }; 3], [0; 5]);
        for (position, entry) in entries.iter().enumerate() {
            let (bounds, flags) = match entry {
                Value::Slice(parts) => {
                    let bounds = parts.each_ref().map(Value::given);
                    (bounds, [bounds[0].is_none(), bounds[1].is_none(), false, false, false])
                }
                Value::Ellipsis => ([None; 3], [false, false, true, false, false]),
                Value::None => ([None; 3], [false, false, false, true, false]),
                _ => ([Some(entry), Some(entry), None], [false, false, false, false, true]),
            };
            for ((list, bound), default) in lists.iter_mut().zip(bounds).zip([0, 0, 1]) {
                list.push(bound.map_or(Ok(Value::Int(default)), checked_index)?);
            }
            masks.iter_mut().zip(flags).for_each(|(mask, flag)| *mask |= i64::from(flag) << position);
        }
        let (mut bounds, mut dtype) = (Vec::new(), DType::Int32);
        for list in lists {
            let vector = if list.is_empty() {
                constant(Array::vector(dtype, &[])?, "")
            } else {
                stack(&Value::List(list), 0, "stack")
            }?;
            // A list of booleans keeps its dtype, which the op then refuses.
            if matches!(vector.dtype(), DType::Int64 | DType::Bool) {
                dtype = vector.dtype();
            }
            bounds.push(term(&vector));
        }
        let [begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask] = masks;
        Ok(Subscript {
            bounds: bounds.into_iter().map(|bound| bound.cast(dtype)).collect::<Vec<_>>(),
            masks: Masks { begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask },
        })
    }
}

/// The index as a mask, if it is one. JavaScript's is always in a tuple, and may be a plain array.
fn as_mask(index: &Value) -> Option<&Value> {
    let mask = match index {
        Value::Tuple(entries) if entries.len() == 1 => &entries[0],
        Value::Tuple(_) | Value::List(_) => return None,
        _ => index,
    };
    let mut first = mask;
    while let Some([item, ..]) = first.items() {
        first = item;
    }
    let dtype = first.tensor_dtype().or(first.as_array().map(Array::dtype));
    (dtype == Some(DType::Bool) || matches!(first, Value::Bool(_))).then_some(mask)
}

fn checked_index(index: &Value) -> Result<Value> {
    let spec = match index {
        Value::Int(_) | Value::UInt(_) | Value::HugeInt(_) | Value::Bool(_) => return Ok(index.clone()),
        Value::Array(array, _) if array.rank() == 0 && array.dtype().is_integer() => {
            return Ok(index.as_int().into());
        }
        Value::Array(array, _) => Some(array.spec()),
        Value::Tensor(_) | Value::Variable(_) => Some(index.tensor("")?.spec()),
        _ => None,
    };
    match spec {
        Some(spec) if matches!(spec.dtype, DType::Int16 | DType::Int32 | DType::Int64) && spec.shape.rank() != Some(1) => {
            Ok(index.clone())
        }
        _ => Err(error!(
            Type,
            "Only integers, slices (`:`), ellipsis (`...`), tf.newaxis (`None`) and scalar tf.int32/tf.int64 tensors \
             are valid indices, got {}",
            index.repr()
        )
        .hint("To pick several positions at once, use tf.gather.")),
    }
}

fn index(args: &Args) -> Result<Value> {
    let [x, index] = args.take();
    if let Some(mask) = as_mask(index) {
        return boolean_mask(x, mask, &Value::None, "");
    }
    let x = x.tensor("")?;
    let scope = name_scope("", "strided_slice")?;
    let Subscript { bounds, masks } = Subscript::read(index)?;
    Ok(term(&x).apply_as(&scope.name, &STRIDED_SLICE, &bounds, Brackets(masks)).tensor()?.into())
}

fn strided_slice(args: &Args) -> Result<Value> {
    let [input, begin, end, strides, masks @ .., var, name] = args.take::<11>();
    var.refuse_unless_none("var")?;
    let masks = Masks {
        begin_mask: masks[0].int("begin_mask")?,
        end_mask: masks[1].int("end_mask")?,
        ellipsis_mask: masks[2].int("ellipsis_mask")?,
        new_axis_mask: masks[3].int("new_axis_mask")?,
        shrink_axis_mask: masks[4].int("shrink_axis_mask")?,
    };
    let strides = if strides.is_none() { &call_op(&ONES_LIKE, &[begin], (), "")?.into() } else { strides };
    Ok(call_op(&STRIDED_SLICE, &[input, begin, end, strides], Brackets(masks), name.name()?)?.into())
}
