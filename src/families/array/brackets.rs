//! Reading and assigning with Python's square brackets.

use std::rc::Rc;

use super::boolean_mask::boolean_mask;
use super::rows::modify;
use super::slice::INDEX;
use super::stack::stacked;
use super::strided_slice::{SLICED, STRIDED_SLICE};
use super::subscript::{Brackets, Masks, Selection};
use crate::api::prelude::*;
use crate::op::elementwise::stretched;
use crate::op::slots::change_in_place;
use crate::op::{Call, Compute, Effect, Gradient, Term};
use crate::runtime::Variable;
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::shape::broadcast;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Indexing: index, assign_index];

#[function("core.index", internal)]
pub fn index(x: TensorLike, index: Index) -> Result<Tensor> {
    if let Some(mask) = as_mask(&index) {
        return boolean_mask(x, TensorLike(mask), None, Name(""));
    }
    let x = x.tensor("")?;
    let scope = name_scope("", "strided_slice")?;
    let Subscript { bounds, masks } = Subscript::read(&index)?;
    term(&x).apply_as(&scope.name, &STRIDED_SLICE, &bounds, Brackets(masks)).tensor()
}

#[function("core.assign_index", internal)]
fn assign_index(variable: Rc<Variable>, index: Index, value: TensorLike, name: Name) -> Result<Rc<Variable>> {
    let Subscript { bounds, masks } = Subscript::read(&index)?;
    let value = value.tensor_as(variable.spec().dtype, "")?;
    let operands = [bounds[0].get()?, bounds[1].get()?, bounds[2].get()?, &value];
    variable.change(&STRIDED_SLICE_ASSIGN.with(masks), &operands, &name)
}

/// What stands between square brackets, as the inputs and attributes of a strided slice.
struct Subscript {
    bounds: Vec<Term>,
    masks: Masks,
}

/// Each entry has one bit of each mask.
const MOST_ENTRIES: usize = 63;

impl Subscript {
    fn read(index: &Value) -> Result<Subscript> {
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
                stacked(&Value::List(list), 0, "stack")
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
        Some(Spec { dtype: DType::Int16 | DType::Int32 | DType::Int64, shape }) if shape.rank() != Some(1) => {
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

static STRIDED_SLICE_ASSIGN: Op<Masks> = Op {
    name: "ResourceStridedSliceAssign",
    inputs: &[
        ("ref", &RESOURCE),
        ("begin", &INDEX),
        ("end", &INDEX),
        ("strides", &INDEX),
        ("value", &SLICED),
    ],
    compute: Compute::Many {
        infer: |_| Ok(Vec::new()),
        kernel: |call| change_in_place(call, 4, &mut |target| assign_slice(call, target)),
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn assign_slice(call: &Call<Masks>, target: &mut Array) -> Result<()> {
    let (Selection { window, dims }, value) =
        (Selection::of(call, *call.attrs, target.shape())?, call.array(4));
    if dims.contains(&0) {
        return Ok(());
    }
    let mut own = value.shape();
    while own.len() > dims.len() && own[0] == 1 {
        own = &own[1..];
    }
    let fit = broadcast(own, &dims);
    if !fit.as_ref().is_ok_and(|both| *both == dims) {
        let (from, to) = (call.shape(4), PartialShape::from(dims));
        let error = error!(InvalidArgument, "Cannot broadcast input shape {from} into final shape {to}");
        return Err(from.blame(&to, error));
    }
    let full = stretched(&value.reshaped(own.to_vec()), &dims)?;
    modify(target, &full, &mut |out, full| {
        window.write(out, full);
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn an_integer_drops_its_axis() {
        check(
            "core.index",
            &[
                ("[[1, 2], [3, 4]], (-1, None)", "int32 [[3, 4]]"),
                ("[1, 2], 2", "InvalidArgumentError: out of bounds"),
                ("[1, 2], 0.5", "TypeError: Only integers, slices"),
            ],
        );
    }

    #[test]
    fn an_assigned_value_is_broadcast() {
        let given = |text| parse(text).unwrap();
        let variable = call("Variable", &[given("[[1, 2], [3, 4]]")]).unwrap();
        let assign = |value| call("core.assign_index", &[variable.clone(), given("1"), given(value)]);
        assign("9").unwrap();
        assert!(
            assign("[1, 2, 3]").is_err_and(|error| error.message.contains("Cannot broadcast input shape"))
        );
        assert_eq!(variable.tensor("").unwrap().array().unwrap().ints().unwrap(), [1, 2, 9, 9]);
    }
}
