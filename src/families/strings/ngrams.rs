//! Joining each run of neighbouring strings.

use std::ops::Range;

use super::common::STRING;
use crate::api::prelude::*;
use crate::families::ragged::checks::{SPLITS, read_splits, room};
use crate::families::ragged::partition::Partition;
use crate::families::ragged::tensor::{Ragged, RaggedLike};
use crate::op::checks::check_room;
use crate::op::{Attributes, Call, Compute, Effect, Gradient};
use crate::runtime::apply_all;
use crate::tensor::{Bytes, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Strings: ngrams];

kind! {
    /// One string for both ends of a row, or one for each.
    Pads = Type::Text.or(Type::Tuple(vec![Type::Text, Type::Text]))
}

/// Joins each run of `ngram_width` neighbours along the last axis.
///
/// ```python
/// tf.strings.ngrams(["to", "be", "or"], 2)  # ["to be", "be or"]
/// ```
#[function("strings.ngrams")]
fn ngrams(
    #[start("[\"to\", \"be\", \"or\", \"not\"]")] data: RaggedLike,
    #[start("2")] ngram_width: Integers,
    #[default(" ")] separator: Unchecked<&str>,
    pad_values: Option<Pads>,
    padding_width: Option<i64>,
    #[default(false)] preserve_short_sequences: Unchecked<bool>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "StringNGrams")?;
    let pads = match pad_values.map(|pads| pads.0.items().unwrap_or(std::slice::from_ref(pads.0))) {
        None => [Some(Bytes::default()), Some(Bytes::default())],
        Some([left, right, ..]) => [bytes_of(left), bytes_of(right)],
        Some(both) => [0; 2].map(|_| bytes_of(both.first()?)),
    };
    let [Some(left), Some(right)] = pads else {
        bail!(Type, "pad_values must be a string, tuple of strings, or None.")
    };
    let pad_width = match (padding_width, pad_values) {
        (Some(..1), _) => bail!(Value, "padding_width must be greater than 0."),
        (Some(_), None) => bail!(Value, "pad_values must be provided if padding_width is set."),
        (width, pads) => width.unwrap_or(if pads.is_some() { i64::MAX } else { 0 }),
    };
    let data = data.ragged_as(Want::Exactly(DType::String), "data")?;
    let rank = data.known_rank("data")?;
    let widths = ngram_width.ints("ngram_widths")?;
    if rank == 0 {
        bail!(Value, "Data must have rank>0");
    } else if widths.iter().any(|&width| width < 1) {
        bail!(Value, "All ngram_widths must be greater than 0. Got {}", ngram_width.str());
    } else if widths.iter().chain(&padding_width).any(|&width| width > i32::MAX.into()) {
        bail!(InvalidArgument, "A width is out of range for an int32");
    }
    let Some(separator) = bytes_of(&separator) else {
        bail!(Type, "Expected string for argument 'separator' not {}.", separator.repr());
    };
    let keeps_short = preserve_short_sequences.bool_attr("preserve_short_sequences")?;
    let attrs = Grams { separator, widths, pads: [left, right], pad_width, keeps_short };
    let rows = if data.is_ragged() { data.clone() } else { data.flat().expand_dims(0).ragged()? };
    let mut rows = rows.deepened(rank - usize::from(data.is_ragged()), data.splits_dtype())?;
    let inner = rows.partitions.remove(rows.ragged_rank() - 1);
    let outputs = apply_all(&NGRAMS, &[&rows.flat, &inner.splits], attrs, "")?;
    let grams = term(&outputs[1]);
    if data.is_ragged() {
        return grams.ragged()?.within(&[Partition::new(term(&outputs[0]))?])?.within(&rows.partitions);
    }
    let dims = data.flat().shape().between(0, Some(-1)).concat(&[grams.ints(&[-1])], 0);
    grams.reshape(dims).ragged()
}

fn bytes_of(text: &Value) -> Option<Bytes> {
    if let Value::Bytes(bytes) = text { Some(bytes.clone()) } else { Some(text.as_text()?.as_bytes().into()) }
}

#[derive(Clone)]
struct Grams {
    separator: Bytes,
    widths: Vec<i64>,
    pads: [Bytes; 2],
    /// The most pads at each end. No gram is all pads of one end.
    pad_width: i64,
    keeps_short: bool,
}

impl Attributes for Grams {}

static NGRAMS: Op<Grams> = Op {
    name: "StringNGrams",
    inputs: &[("data", &STRING), ("data_splits", &SPLITS)],
    compute: Compute::Many {
        infer: |call| Ok(vec![call.inputs[1].spec(), Spec::new(DType::String, vec![UNKNOWN])]),
        kernel,
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

impl Grams {
    /// For each width, where the grams of a row start. Positions outside the row are pads.
    fn starts_in(&self, row: &Range<i64>) -> Vec<(i64, Range<i64>)> {
        let of_width = |width: i64| {
            let pads = self.pad_width.min(width - 1);
            (width, row.start - pads..row.end + pads - width + 1)
        };
        let starts: Vec<_> =
            self.widths.iter().copied().map(of_width).filter(|(_, starts)| !starts.is_empty()).collect();
        if starts.is_empty() && self.keeps_short && !row.is_empty() && self.pad_width != i64::MAX {
            return vec![(
                row.end - row.start + 2 * self.pad_width,
                row.start - self.pad_width..row.start - self.pad_width + 1,
            )];
        }
        starts
    }
}

fn kernel(call: &Call<Grams>) -> Result<Vec<Array>> {
    let (data, attrs) = (call.array(0), call.attrs);
    let given = read_splits(call.array(1), data.len() as i64)?;
    if data.is_empty() {
        return Ok(vec![call.array(1).clone(), Array::zeros(DType::String, vec![0])?]);
    }
    let rows = || given.windows(2).map(|row| row[0]..row[1]);
    let (mut splits, mut count, mut bytes) = (room(given.len() as i64)?, 0_i64, 0_i64);
    let spacing = (1 + attrs.separator.len() + attrs.pads[0].len().max(attrs.pads[1].len())) as i64;
    splits.push(0);
    for row in rows() {
        let text: i64 = row.clone().map(|at| data.string(at as usize).len() as i64).sum();
        for (width, starts) in attrs.starts_in(&row) {
            let grams = starts.end - starts.start;
            let most = grams.saturating_mul(spacing).saturating_add(text).saturating_mul(width);
            (count, bytes) =
                (count.saturating_add(grams), bytes.saturating_add(most).saturating_add(32 * grams));
        }
        splits.push(count);
    }
    check_room(1, &|_| bytes.try_into().unwrap_or(usize::MAX))?;
    let mut grams: Vec<Bytes> = room(count)?;
    for row in rows() {
        for (width, starts) in attrs.starts_in(&row) {
            grams.extend(starts.map(|start| {
                let mut gram = Vec::new();
                for at in start..start + width {
                    gram.extend_from_slice(if at > start { &attrs.separator } else { &[] });
                    let pad = || attrs.pads[usize::from(at >= row.end)].clone();
                    gram.extend_from_slice(&if row.contains(&at) { data.string(at as usize) } else { pad() });
                }
                gram.into()
            }));
        }
    }
    let grams = Array::from_strings(vec![count], &mut |index| Ok(grams[index].clone()))?;
    Ok(vec![Array::vector(call.dtype(1), &splits)?, grams])
}
