//! Ops on string tensors.

mod as_string;
mod to_number;

use crate::op::checks::check_room;
use crate::op::elementwise::{pair, stretched_pair};
use crate::op::{Call, Compute, Effect, Gradient, Op, Operands, Types, attributes, words};
use crate::tensor::{Array, Bytes, DType, PartialShape, Result, Spec, Tensor, bail, error};
pub use as_string::{AS_STRING, AsString};
pub use to_number::{NUMBERS, STRING_TO_NUMBER};

words! { Unit { Byte = "BYTE", Utf8Char = "UTF8_CHAR" } }

attributes! { Join { separator: String } }
attributes! { Length { unit: Unit } }
attributes! {
    /// The encoding is any text, because only the kernel refuses one.
    ChangeCase { encoding: String }
}

static STRING: Types = Types::exactly(DType::String);

fn strings_like_input<A>(call: &Call<A>) -> Result<Spec> {
    Ok(Spec::new(DType::String, call.shape(0)))
}

pub static ADD_STRINGS: Op = Op::zipping("Add", &pair(&Types::of("T", "string")), |call| {
    let [left, right] = stretched_pair(call)?.map(Tensor::from);
    join(&Operands { inputs: &[&left, &right], ..**call }, "")
})
.without_gradient();

pub static STRING_JOIN: Op<Join> = Op {
    name: "StringJoin",
    inputs: &[("inputs*", &STRING)],
    compute: Compute::One { infer: infer_join, kernel: |call| join(call, &call.attrs.separator) },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

/// Scalars repeat, and all other inputs have one shape.
fn infer_join(call: &Call<Join>) -> Result<Spec> {
    let mut shape = None;
    for input in call.inputs.iter().filter(|input| input.rank() != Some(0)) {
        shape = Some(shape.unwrap_or(PartialShape::UNKNOWN_RANK).merged(&input.shape())?);
    }
    Ok(Spec::new(DType::String, shape.unwrap_or(PartialShape::SCALAR)))
}

fn join(call: &Operands, separator: &str) -> Result<Array> {
    let inputs = 0..call.inputs.len();
    let mut dims: &[i64] = &[];
    for part in inputs.clone().map(|input| call.array(input)).filter(|part| part.rank() > 0) {
        if !dims.is_empty() && dims != part.shape() {
            let (first, other) = (PartialShape::from(dims), part.spec().shape);
            return Err(first
                .blame(&other, error!(InvalidArgument, "Input shapes do not match: {first} vs. {other}")));
        }
        dims = part.shape();
    }
    let part = |input: usize, index: usize| {
        call.array(input).string(if call.array(input).rank() == 0 { 0 } else { index })
    };
    check_room(crate::tensor::shape::product(dims), &|index| {
        inputs
            .clone()
            .fold(0, |length, input| length.saturating_add(part(input, index).len() + separator.len()))
    })?;
    Array::from_strings(dims.to_vec(), &mut |index| {
        let mut joined = Vec::new();
        for input in inputs.clone() {
            joined.extend_from_slice(if input > 0 { separator.as_bytes() } else { &[] });
            joined.extend_from_slice(&part(input, index));
        }
        Ok(joined.into())
    })
}

pub static STRING_LENGTH: Op<Length> = Op {
    name: "StringLength",
    inputs: &[("input", &STRING)],
    compute: Compute::One { infer: |call| Ok(Spec::new(DType::Int32, call.shape(0))), kernel: length },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn length(call: &Call<Length>) -> Result<Array> {
    let (input, counts_bytes) = (call.array(0), call.attrs.unit == Unit::Byte);
    Array::build(DType::Int32, input.shape().to_vec(), |out| {
        for (index, out) in bytemuck::cast_slice_mut::<u8, i32>(out).iter_mut().enumerate() {
            let string = input.string(index);
            let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
            let uncounted = if counts_bytes { 0 } else { string.iter().filter(is_continuation).count() };
            *out = (string.len() - uncounted) as i32;
        }
        Ok(())
    })
}

pub static STRING_LOWER: Op<ChangeCase> = Op {
    name: "StringLower",
    inputs: &[("input", &STRING)],
    compute: Compute::One {
        infer: strings_like_input,
        kernel: |call| change_case(call, <[u8]>::to_ascii_lowercase, str::to_lowercase),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

pub static STRING_UPPER: Op<ChangeCase> = Op {
    name: "StringUpper",
    inputs: &[("input", &STRING)],
    compute: Compute::One {
        infer: strings_like_input,
        kernel: |call| change_case(call, <[u8]>::to_ascii_uppercase, str::to_uppercase),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn change_case(
    call: &Call<ChangeCase>,
    ascii: fn(&[u8]) -> Vec<u8>,
    unicode: fn(&str) -> String,
) -> Result<Array> {
    let (input, encoding) = (call.array(0), call.attrs.encoding.as_str());
    if !matches!(encoding, "" | "utf-8") {
        bail!(InvalidArgument, "only utf-8 or '' (no encoding) is supported, received {encoding}");
    }
    check_room(input.len(), &|index| input.string(index).len())?;
    Array::from_strings(input.shape().to_vec(), &mut |index| {
        let string = input.string(index);
        let changed = if encoding.is_empty() {
            ascii(&string)
        } else {
            unicode(&String::from_utf8_lossy(&string)).into()
        };
        Ok(Bytes::from(changed))
    })
}

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[];
