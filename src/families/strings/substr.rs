//! Parts of strings.

use std::ops::Range;

use super::common::{STRING, strings_like_input};
use super::length::{Length, Unit};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::elementwise::{broadcast_dims, infer_zip, stretched};
use crate::op::{Call, Gradient, Types};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Strings: substr, substr_v1];

/// The part of each string that starts at `pos` and is at most `len` long.
///
/// ```python
/// tf.strings.substr(["Tensor", "Flow"], 1, 3)  # ["ens", "low"]
/// ```
#[function("strings.substr")]
fn substr(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[start("1")] pos: Indices,
    #[start("3")] len: Indices,
    #[default("BYTE")] unit: Unchecked<Unit>,
    name: Name,
) -> Result<Tensor> {
    let unit = unit.choice(SUBSTR.name, "unit", Unit::Byte)?;
    call_op(&SUBSTR, &[&input, &pos, &len], Length { unit }, &name)
}

/// The part of each string that starts at `pos` and is at most `len` long.
///
/// ```python
/// tf.compat.v1.substr("Tensor", -3, 2)  # "so"
/// ```
#[function("compat.v1.substr", "compat.v1.strings.substr")]
fn substr_v1(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[start("1")] pos: Indices,
    #[start("3")] len: Indices,
    name: Name,
    #[default("BYTE")] unit: Unchecked<Unit>,
) -> Result<Tensor> {
    substr(input, pos, len, unit, name)
}

static POSITIONS: Types = Types::index("T").without_default();

static SUBSTR: Op<Length> =
    Op::pure("Substr", &[("input", &STRING), ("pos", &POSITIONS), ("len", &POSITIONS)], infer, kernel)
        .gradient(Gradient::Unregistered);

fn infer(call: &Call<Length>) -> Result<Spec> {
    let (pos, len) = (call.shape(1), call.shape(2));
    if let Some(rank) = len.rank() {
        pos.with_rank(rank)?;
    }
    if pos.rank().is_some_and(|rank| (0..rank as i64).any(|axis| pos.dim(axis) != len.dim(axis))) {
        bail!(Value, "pos and len shapes must match: {pos} vs. {len}");
    }
    if pos.rank() == Some(0) { strings_like_input(call) } else { infer_zip(DType::String, call) }
}

fn kernel(call: &Call<Length>) -> Result<Array> {
    let (input, pos, len) = (call.array(0), call.array(1), call.array(2));
    if pos.shape() != len.shape() {
        let (pos, len) = (call.shape(1), call.shape(2));
        let error = error!(InvalidArgument, "pos and len should have the same shape, got: {pos} vs. {len}");
        return Err(pos.blame(&len, error));
    }
    let broadcasts = pos.rank() > 0 && pos.shape() != input.shape();
    let dims = broadcast_dims(input.shape(), pos.shape())?;
    if broadcasts && dims.len() > 2 {
        bail!(Unimplemented, "Substr broadcast not implemented for {} dimensions", dims.len());
    }
    let (input, pos, len) =
        (stretched(input, &dims)?, stretched(pos, &dims)?.ints()?, stretched(len, &dims)?.ints()?);
    let unit = call.attrs.unit;
    let span = |at: usize| match unit {
        Unit::Byte => byte_span(input.string(at).len(), pos[at], len[at]),
        Unit::Utf8Char => character_span(&input.string(at), pos[at], len[at]),
    };
    check_room(input.len(), &|at| span(at).map_or(0, |span| span.len()))?;
    Array::from_strings(dims.clone(), &mut |at| {
        let string = input.string(at);
        let Some(span) = span(at) else {
            let place = match dims[..] {
                [_, columns] if broadcasts => format!("({}, {})", at as i64 / columns, at as i64 % columns),
                _ => at.to_string(),
            };
            let shown = format!("b'{}' ", String::from_utf8_lossy(&string));
            let shown = if unit == Unit::Byte { &shown } else { "" };
            bail!(InvalidArgument, "pos {} out of range for string {shown}at index {place}", pos[at]);
        };
        Ok(string[span].into())
    })
}

/// A negative length takes all that is left.
fn byte_span(size: usize, pos: i64, len: i64) -> Option<Range<usize>> {
    let start = usize::try_from(if pos < 0 { pos + size as i64 } else { pos }).ok()?;
    let left = size.checked_sub(start)?;
    Some(start..start + usize::try_from(len).map_or(left, |len| len.min(left)))
}

/// A negative length takes nothing, and as in TensorFlow is refused with a negative position.
fn character_span(string: &[u8], pos: i64, len: i64) -> Option<Range<usize>> {
    let starts = || (0..string.len()).filter(|&at| at == 0 || string[at] & 0xc0 != 0x80);
    let count = starts().count();
    if pos < 0 && len < 0 {
        return None;
    }
    let span = byte_span(count, pos, len.max(0))?;
    let offset = |character| starts().nth(character).unwrap_or(string.len());
    Some(offset(span.start)..offset(span.end))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn cuts_in_either_unit() {
        check(
            "strings.substr",
            &[
                ("'abc', [0, 1, 3], [2, -1, 1]", "string [b'ab', b'bc', b'']"),
                ("'éab', -2, 1, 'UTF8_CHAR'", "string b'a'"),
                ("'abc', 4, 1", "InvalidArgumentError: pos 4 out of range for string b'abc' at index 0"),
            ],
        );
    }
}
