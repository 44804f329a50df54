//! Reading an einsum equation, and labelling axes by it.

use crate::api::prelude::*;
use crate::tensor::shape::MAX_RANK;

pub const ELLIPSIS: char = '0';

/// A letter's code, or this plus the distance from the end for an axis under an ellipsis.
pub const FIRST_UNNAMED: usize = 128;

pub const LABELS: usize = FIRST_UNNAMED + MAX_RANK;

pub fn subscript_list(subscripts: &str) -> Vec<&str> {
    subscripts.split(',').collect()
}

/// The label of each axis, where an ellipsis stands for `unnamed` axes.
pub fn labels(subscripts: &str, unnamed: usize) -> Vec<usize> {
    let mut labels = Vec::new();
    for &letter in subscripts.as_bytes() {
        if letter == ELLIPSIS as u8 {
            (0..unnamed).rev().for_each(|from_end| labels.push(FIRST_UNNAMED + from_end));
        } else {
            labels.push(letter.into());
        }
    }
    labels
}

pub fn axis_labels(subscripts: &str, rank: usize) -> Vec<usize> {
    labels(subscripts, (rank + 1).saturating_sub(subscripts.len()))
}

pub fn lists(subscripts: &str, label: u8) -> bool {
    subscripts.as_bytes().contains(&label)
}

/// The labels that `keep` accepts, each once, in the order of their codes.
pub fn labels_where(keep: &dyn Fn(u8) -> bool) -> String {
    (b'0'..=b'z').filter(|&label| keep(label)).map(char::from).collect()
}

/// The operands' subscripts between commas, and the output's, with [`ELLIPSIS`] for `...`.
pub fn parse(equation: &str, operands: usize) -> Result<(String, String)> {
    let (mut spaceless, mut compact) = (String::new(), String::new());
    for character in equation.chars().filter(|&character| character != ' ') {
        spaceless.push(character);
        compact.push(character);
        if compact.ends_with("...") {
            compact.truncate(compact.len() - 3);
            compact.push('0');
        }
    }
    if lists(&spaceless, b'0') && compact != spaceless {
        bail!(Value, "Invalid character \"0\" in equation: {equation}.");
    }
    let (inputs, output) = match compact.split_once('-') {
        Some((inputs, rest)) => (inputs, Some(rest.strip_prefix('>').unwrap_or("-"))),
        None => (&*compact, None),
    };
    let is_label = |byte: u8| byte.is_ascii_alphabetic() || byte == ELLIPSIS as u8 && compact != spaceless;
    if !inputs.bytes().all(|byte| is_label(byte) || byte == b',')
        || !output.unwrap_or("").bytes().all(is_label)
    {
        bail!(Value, "Subscripts have incorrect format: {compact}");
    }
    let count = |text: &str, label: u8| text.bytes().filter(|&byte| byte == label).count();
    let expected = count(inputs, b',') + 1;
    if operands != expected {
        bail!(Value, "Got {operands} inputs for equation \"{equation}\", expecting {expected}");
    }
    let output = output.map_or_else(|| labels_where(&|label| count(inputs, label) == 1), String::from);
    if !labels_where(&|label| count(&output, label) > 1).is_empty() {
        bail!(Value, "Output subscripts contain a label appearing more than once: {equation}");
    }
    if let Some(label) = output.chars().find(|&label| label != ELLIPSIS && !lists(inputs, label as u8)) {
        bail!(Value, "Output subscripts contain the label {label} not present in the input subscripts.");
    }
    Ok((inputs.into(), output))
}
