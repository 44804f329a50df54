//! Splitting strings into words or bytes.

use std::ops::Range;

use super::common::STRING;
use super::rows::{push, row_for_each, row_specs};
use crate::api::prelude::*;
use crate::families::ragged::tensor::{Ragged, RaggedLike};
use crate::op::checks::check_room;
use crate::op::{Call, Compute, Effect, Gradient, Operands, attributes};
use crate::runtime::apply_all;

pub static FUNCTIONS: Functions = functions![Strings: split, bytes_split];

/// Splits each string into a row of parts: at a separator, or else at whitespace.
///
/// ```python
/// tf.strings.split(["to be", "or"]).to_list()  # [["to", "be"], ["or"]]
/// tf.strings.split("1,,2", ",")  # ["1", "", "2"]
/// ```
#[function("strings.split", step = "words")]
fn split(
    #[start("[\"to be or\", \"not\"]")] input: RaggedLike,
    sep: Option<TensorLike>,
    #[default(-1)] maxsplit: Option<i64>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "StringSplit")?;
    let input = input.ragged_as(Want::Exactly(DType::String), "input")?;
    let sep = sep.as_deref().unwrap_or(&"".into()).tensor_as(DType::String, "")?;
    let attrs = Split { maxsplit: maxsplit.unwrap_or(-1) };
    row_for_each(input, &|strings| apply_all(&SPLIT, &[strings, &sep], attrs.clone(), ""))
}

/// Splits each string into a row of its bytes.
///
/// ```python
/// tf.strings.bytes_split(["hi", "!"]).to_list()  # [["h", "i"], ["!"]]
/// ```
#[function("strings.bytes_split")]
fn bytes_split(#[start("[\"cat\", \"ox\"]")] input: RaggedLike, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "StringsByteSplit")?;
    let input = input.ragged_as(Want::Preferably(DType::String), "input")?;
    input.known_rank("input")?;
    row_for_each(input, &|strings| apply_all(&BYTES_SPLIT, &[strings], (), ""))
}

attributes! { Split { maxsplit: i64 } }

static SPLIT: Op<Split> = Op {
    name: "StringSplitV2",
    inputs: &[("input", &STRING), ("sep", &STRING)],
    compute: Compute::Many { infer: |call| row_specs(call, DType::String), kernel: split_kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

static BYTES_SPLIT: Op = Op {
    name: "StringSplit",
    inputs: &[("input", &STRING)],
    compute: Compute::Many {
        infer: |call| row_specs(call, DType::String),
        kernel: |call| cut(call, &|text, part| (0..text.len()).try_for_each(|at| part(at..at + 1))),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

type Part<'a> = &'a mut dyn FnMut(Range<usize>) -> Result<()>;

fn split_kernel(call: &Call<Split>) -> Result<Vec<Array>> {
    call.check_rank(1, 0, Some(0), "sep must be a scalar, got shape: {shape}")?;
    let (separator, most) = (call.array(1).string(0), call.attrs.maxsplit);
    let most = u64::try_from(most).unwrap_or(u64::MAX);
    cut(call, &|text, part| match &*separator {
        _ if most == 0 => part(0..text.len()),
        [] => at_whitespace(text, most, part),
        separator => at_separator(text, separator, most, part),
    })
}

fn at_whitespace(text: &[u8], most: u64, part: Part) -> Result<()> {
    let is_space = |byte: u8| byte.is_ascii_whitespace() || byte == 0x0B;
    let skip = |from: usize, spaces| {
        from + text[from..].iter().take_while(|&&byte| is_space(byte) == spaces).count()
    };
    let mut start = skip(0, true);
    for _ in 0..most {
        if start == text.len() {
            return Ok(());
        }
        let end = skip(start, false);
        part(start..end)?;
        start = skip(end, true);
    }
    part(start..text.len())
}

fn at_separator(text: &[u8], separator: &[u8], most: u64, part: Part) -> Result<()> {
    let mut start = 0;
    for _ in 0..most {
        let Some(length) = text[start..].windows(separator.len()).position(|window| window == separator)
        else {
            break;
        };
        part(start..start + length)?;
        start += length + separator.len();
    }
    part(start..text.len())
}

/// The splits and the parts that `parts_of` finds in each string.
fn cut(call: &Operands, parts_of: &dyn Fn(&[u8], Part) -> Result<()>) -> Result<Vec<Array>> {
    call.check_rank(0, 1, Some(1), "input must be a vector, got shape: {shape}")?;
    let (input, mut splits, mut parts) = (call.array(0), vec![0], Vec::new());
    for index in 0..input.len() {
        parts_of(&input.string(index), &mut |range| push(&mut parts, (index, range)))?;
        push(&mut splits, parts.len() as i64)?;
    }
    check_room(parts.len(), &|at| parts[at].1.len())?;
    let values = Array::from_strings(vec![parts.len() as i64], &mut |at| {
        let (index, range) = parts[at].clone();
        Ok(input.string(index)[range].into())
    })?;
    Ok(vec![Array::vector(DType::Int64, &splits)?, values])
}
