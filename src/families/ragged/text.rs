//! A ragged tensor as one string, which is how `tf.print` and `tf.strings.format` show it.

use super::checks::{SPLITS, read_splits};
use super::tensor::Ragged;
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::families::strings::as_string::{AS_STRING, AsString};
use crate::families::strings::join::{Join, STRING_JOIN};
use crate::op::{Call, Types, attributes};
use crate::tensor::{Error, PartialShape, Spec};

pub static VERSIONS: Functions = functions![Internal: format];

const MOST_BYTES: usize = 1 << 24;

#[function("strings.format")]
fn format(
    template: Unchecked<&str>,
    inputs: &Value,
    placeholder: &str,
    summarize: Option<i64>,
    name: Name,
    ordinary: Ordinary,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "StringFormat")?;
    let inputs = inputs.items().unwrap_or(std::slice::from_ref(inputs));
    let pieces: Vec<&str> = template.checked()?.split(placeholder).collect();
    if pieces.len() != inputs.len() + 1 {
        bail!(
            Value,
            "num placeholders in template and num inputs must match: {} vs {}",
            pieces.len() - 1,
            inputs.len()
        );
    }
    let mut parts = vec![Value::from(pieces[0]).tensor("")?];
    for (input, &piece) in inputs.iter().zip(&pieces[1..]) {
        parts.push(match input.as_object::<Ragged>() {
            Some(ragged) => ragged.as_text(summarize.unwrap_or(-1))?,
            None => ordinary.run(&[placeholder.into(), Value::list([input.clone()])])?.tensor("")?,
        });
        parts.push(Value::from(piece).tensor("")?);
    }
    apply(&STRING_JOIN, &parts.iter().collect::<Vec<_>>(), Join { separator: String::new() }, "")
}

impl Ragged {
    /// Nested lists, with `edge` items at each end of a long one, or all for -1.
    pub fn as_text(&self, edge: i64) -> Result<Tensor> {
        if edge < 1 && edge != -1 {
            bail!(Value, "Expected summarize to be -1 or a positive int, got {edge}");
        }
        let rows = self.clone().deepened(self.known_rank("rt")? - 1, self.splits_dtype())?;
        let plain =
            AsString { precision: -1, scientific: false, shortest: false, width: -1, fill: String::new() };
        let splits: Vec<_> = rows.partitions.iter().map(|partition| partition.splits()).collect();
        let attrs = Listing { edge, quotes: self.dtype() == DType::String };
        rows.flat().apply(&AS_STRING, &[], plain).apply(&TO_STRING, &splits, attrs).tensor()
    }
}

attributes! { Listing { edge: i64, quotes: bool } }

static TO_STRING: Op<Listing> = Op::<Listing>::pure(
    "RaggedTensorToString",
    &[("values", &Types::exactly(DType::String)), ("row_splits*", &SPLITS)],
    |_| Ok(Spec::new(DType::String, PartialShape::SCALAR)),
    kernel,
)
.without_gradient();

fn kernel(call: &Call<Listing>) -> Result<Array> {
    let (mut count, mut levels, mut text) = (call.array(0).len() as i64, Vec::new(), Vec::new());
    for input in (1..call.inputs.len()).rev() {
        levels.insert(0, read_splits(call.array(input), count)?);
        count = levels[0].len() as i64 - 1;
    }
    write_list(call, &levels, (0, count), &mut text)?;
    Array::from_strings(Vec::new(), &mut |_| Ok(text[..].into()))
}

fn write_list(
    call: &Call<Listing>,
    levels: &[Vec<i64>],
    (start, end): (i64, i64),
    text: &mut Vec<u8>,
) -> Result<()> {
    let Listing { edge, quotes } = *call.attrs;
    let left_out =
        if edge > 0 && end - start > edge.saturating_mul(2) { start + edge..end - edge } else { end..end };
    text.push(b'[');
    for item in (start..left_out.start).chain(left_out.end..end) {
        text.extend(if item > start { &b", "[..] } else { &[] });
        text.extend(if item == left_out.end { &b"..., "[..] } else { &[] });
        if let Some((splits, deeper)) = levels.split_first() {
            write_list(call, deeper, (splits[item as usize], splits[item as usize + 1]), text)?;
        } else {
            text.extend(quotes.then_some(b'\''));
            for &byte in call.array(0).string(item as usize).iter().take(MOST_BYTES) {
                text.extend(matches!(byte, b'\'' | b'\\').then_some(b'\\').into_iter().chain([byte]));
            }
            text.extend(quotes.then_some(b'\''));
        }
        if text.len() >= MOST_BYTES {
            return Err(Error::out_of_memory(format_args!("more than 16 MB of a ragged tensor's text")));
        }
    }
    text.push(b']');
    Ok(())
}
