//! Strings as rows of Unicode code points, and back.

use super::common::STRING;
use super::encodings::Encoding;
use super::rows::{push, row_for_each, row_specs};
use crate::api::prelude::*;
use crate::families::ragged::checks::{SPLITS, read_splits};
use crate::families::ragged::tensor::{Ragged, RaggedIndices, RaggedLike};
use crate::op::checks::check_room;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes, words};
use crate::runtime::apply_all;
use crate::tensor::{Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Strings: unicode_decode, unicode_encode, unicode_split];

words! {
    /// What becomes of malformed input.
    Errors { Strict = "strict", Replace = "replace", Ignore = "ignore" }
}

words! { Output { Utf8 = "UTF-8", Utf16 = "UTF-16-BE", Utf32 = "UTF-32-BE" } }

/// Decodes each string into a row of code points.
///
/// ```python
/// tf.strings.unicode_decode(["né", "a"], "UTF-8").to_list()  # [[110, 233], [97]]
/// ```
#[function("strings.unicode_decode")]
fn unicode_decode(
    #[start("[\"né\", \"a\"]")] input: RaggedLike,
    #[start("UTF-8")] input_encoding: &str,
    #[default("replace")] errors: Unchecked<Errors>,
    #[default(65533)] replacement_char: Option<i64>,
    #[default(false)] replace_control_characters: Unchecked<bool>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "UnicodeDecode")?;
    let replaces_controls = replace_control_characters.bool_attr("replace_control_characters")?;
    decoded(
        &input,
        Coding {
            replaces_controls,
            ..Coding::read("UnicodeDecode", input_encoding, &errors, replacement_char)?
        },
    )
}

/// Encodes each innermost row of code points as a string.
///
/// ```python
/// tf.strings.unicode_encode(tf.ragged.constant([[110, 233], [97]], tf.int32), "UTF-8")  # ["né", "a"]
/// ```
#[function("strings.unicode_encode")]
fn unicode_encode(
    #[start("[[72, 105], [110, 233]]")] input: RaggedIndices,
    #[start("UTF-8")] output_encoding: Unchecked<Output>,
    #[default("replace")] errors: Unchecked<Errors>,
    #[default(65533)] replacement_char: Option<i64>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "UnicodeEncode")?;
    encoded(input.ragged("")?, Coding::for_output(&output_encoding, &errors, replacement_char)?)
}

/// Splits each string into a row of its characters.
///
/// ```python
/// tf.strings.unicode_split(["né", "a"], "UTF-8").to_list()  # [["n", "é"], ["a"]]
/// ```
#[function("strings.unicode_split")]
fn unicode_split(
    #[start("[\"né\", \"a\"]")] input: RaggedLike,
    #[start("UTF-8")] input_encoding: Unchecked<Output>,
    #[default("replace")] errors: Unchecked<Errors>,
    #[default(65533)] replacement_char: Option<i64>,
    name: Name,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "UnicodeSplit")?;
    let coding = Coding::for_output(&input_encoding, &errors, replacement_char)?;
    let points = decoded(&input, coding.clone())?;
    encoded(points.with_flat(points.flat().expand_dims(1))?, coding)
}

fn decoded(input: &Value, coding: Coding) -> Result<Ragged> {
    let input = input.ragged_as(Want::Preferably(DType::String), "input")?;
    input.known_rank("input")?;
    row_for_each(input, &|strings| apply_all(&DECODE, &[strings], coding.clone(), ""))
}

fn encoded(input: Ragged, coding: Coding) -> Result<Ragged> {
    let (dtype, inner_rank) = (input.splits_dtype(), input.known_rank("input_tensor")? - input.ragged_rank());
    let encode = |rows: &Ragged| {
        rows.flat().apply(&ENCODE, &[rows.partitions[rows.ragged_rank() - 1].splits()], coding.clone())
    };
    match input.partitions.split_last() {
        None if inner_rank == 0 => bail!(Value, "input_tensor's rank must be at least 1."),
        Some((_, outer)) if inner_rank == 1 => encode(&input).ragged()?.within(outer),
        _ => {
            let rows = input.flat().expand_dims(0).ragged()?.deepened(inner_rank, dtype)?;
            input.with_flat(encode(&rows).reshape(input.flat().shape().between(0, Some(-1))))
        }
    }
}

attributes! { Coding { encoding: Encoding, errors: Errors, replacement_char: i64, replaces_controls: bool } }

impl Coding {
    fn read(op: &str, encoding: &str, errors: &Value, replacement_char: Option<i64>) -> Result<Coding> {
        let Some(encoding) = Encoding::named(encoding) else {
            return Err(error!(InvalidArgument, "Could not create converter for input encoding: {encoding}")
                .hint("Tensorpad decodes UTF-8, UTF-16, UTF-32, US-ASCII and ISO-8859-1."));
        };
        let (errors, replacement_char) =
            (errors.choice(op, "errors", Errors::Replace)?, replacement_char.unwrap_or(0xFFFD));
        if !(0..=char::MAX as i64).contains(&replacement_char) {
            bail!(InvalidArgument, "replacement_char out of unicode codepoint range");
        }
        Ok(Coding { encoding, errors, replacement_char, replaces_controls: false })
    }

    fn for_output(encoding: &Value, errors: &Value, replacement_char: Option<i64>) -> Result<Coding> {
        encoding.choice("UnicodeEncode", "output_encoding", Output::Utf8)?;
        Coding::read("UnicodeEncode", encoding.text("output_encoding")?, errors, replacement_char)
    }
}

static DECODE: Op<Coding> = Op {
    name: "UnicodeDecode",
    inputs: &[("input", &STRING)],
    compute: Compute::Many { infer: |call| row_specs(call, DType::Int32), kernel: decode },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

static ENCODE: Op<Coding> = Op::<Coding>::pure(
    "UnicodeEncode",
    &[("input_values", &Types::exactly(DType::Int32)), ("input_splits", &SPLITS)],
    |call| Ok(Spec::new(DType::String, vec![(call.shape(1).dim(0) - 1).max(UNKNOWN)])),
    encode,
)
.without_gradient();

fn decode(call: &Call<Coding>) -> Result<Vec<Array>> {
    let (input, coding, mut splits, mut points) = (call.array(0), call.attrs, vec![0], Vec::new());
    for index in 0..input.len() {
        for character in coding.encoding.decode(&input.string(index)) {
            match (character, coding.errors) {
                (None, Errors::Strict) => bail!(InvalidArgument, "Invalid formatting on input string"),
                (Some(character), _) if character >= ' ' || !coding.replaces_controls => {
                    push(&mut points, character as i64)?;
                }
                (_, Errors::Ignore) => {}
                _ => push(&mut points, coding.replacement_char)?,
            }
        }
        push(&mut splits, points.len() as i64)?;
    }
    Ok(vec![Array::vector(DType::Int64, &splits)?, Array::vector(DType::Int32, &points)?])
}

fn encode(call: &Call<Coding>) -> Result<Array> {
    let (points, coding) = (call.array(0).elements::<i32>(), call.attrs);
    let splits = read_splits(call.array(1), points.len() as i64)?;
    let row = |row: usize| &points[splits[row] as usize..splits[row + 1] as usize];
    check_room(splits.len() - 1, &|index| 4 * row(index).len())?;
    let replacement = char::from_u32(coding.replacement_char as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
    Array::from_strings(vec![splits.len() as i64 - 1], &mut |index| {
        let mut bytes = Vec::new();
        for &point in row(index) {
            let character = match (char::from_u32(point as u32), coding.errors) {
                (Some(character), _) => character,
                (None, Errors::Replace) => replacement,
                (None, Errors::Ignore) => continue,
                (None, Errors::Strict) => {
                    bail!(InvalidArgument, "Code point is out of range for Unicode, or is a surrogate.")
                }
            };
            coding.encoding.encode(character, &mut bytes);
        }
        Ok(bytes.into())
    })
}
