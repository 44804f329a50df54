//! Tensors of regularly spaced numbers.

use crate::api::prelude::*;
use crate::ops::array::range::RANGE;

pub static FUNCTIONS: &[Function] = &[define(
    "range(start, limit = None, delta = 1, dtype: dtype = None, name='range')",
    "Numbers from `start` up to `limit`, which is left out. With one argument, from 0.",
    range,
)];

/// Without a `dtype`, a range has the last of these that any of its bounds has.
const PROMOTION: [DType; 6] =
    [DType::Int32, DType::Int64, DType::Float16, DType::BFloat16, DType::Float32, DType::Float64];

fn range(args: &Args) -> Result<Value> {
    let [start, limit, delta, dtype, name] = args.take();
    let given = dtype.optional_dtype()?;
    let bounds = if limit.is_none() { [&Value::Int(0), start, delta] } else { [start, limit, delta] };
    let scope = name_scope(name.name()?, "Range")?;
    let (mut terms, mut widest) = (Vec::new(), Some(0));
    for (bound, (name, _)) in bounds.into_iter().zip(RANGE.inputs) {
        let tensor = match (bound, given, bound.as_int()) {
            (Value::Tensor(tensor), ..) => tensor.clone(),
            (Value::Number(_), None, Some(whole)) => Value::Int(whole).tensor_as(DType::Int32, name)?,
            (Value::Number(_), None, None) => {
                return Err(error!(
                    Type,
                    "range() counts in int32, which cannot hold the {name} {}.",
                    bound.repr()
                )
                .hint("For fractions, give a dtype such as float32."));
            }
            _ => bound.convert(given.into(), name)?,
        };
        widest =
            widest.zip(PROMOTION.iter().position(|&dtype| dtype == tensor.dtype())).map(|(a, b)| a.max(b));
        terms.push(term(&tensor));
    }
    let Some(dtype) = given.or(widest.map(|widest| PROMOTION[widest])) else {
        return Err(error!(Assertion, "").hint("The bounds of a range are int32, int64 or floats."));
    };
    let terms: Vec<_> = terms.into_iter().map(|bound| bound.cast(dtype)).collect();
    Ok(terms[0].clone().apply_as(&scope.name, &RANGE, &terms[1..], &[]).tensor()?.into())
}
