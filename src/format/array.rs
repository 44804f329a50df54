//! NumPy's layout of an array: brackets, wrapped lines and `...`.

use super::{cell_text, column};
use crate::tensor::{Array, DType, Scalar, shape};

const LINE_WIDTH: usize = 75;
/// An array with more elements than this is summarised.
const THRESHOLD: usize = 1000;
/// What a summary keeps at each end of an axis.
const EDGE_ITEMS: usize = 3;
/// Many short axes defeat a summary. Past about this many bytes of text, no element is shown.
const MOST_BYTES: usize = 1 << 26;

/// `str` of the array in NumPy.
pub fn numpy_str(array: &Array) -> String {
    if array.rank() == 0 && array.dtype() != DType::BFloat16 {
        return cell_text(array, 0);
    }
    lay_out(array, "", "", LINE_WIDTH)
}

/// `repr` of the array in NumPy.
pub fn numpy_repr(array: &Array) -> String {
    const PREFIX: &str = "array(";
    let mut text = lay_out(array, PREFIX, ",", LINE_WIDTH - ")".len());
    let mut extras = String::new();
    if array.len() > THRESHOLD || array.is_empty() && array.rank() > 1 {
        extras = format!(", shape={}", shape::tupled(array.shape()));
    }
    let is_implied = matches!(array.dtype(), DType::Float64 | DType::Int64 | DType::Complex128 | DType::Bool);
    if !is_implied || array.is_empty() {
        extras += ", dtype=";
        extras += match array.dtype() {
            DType::String => "object",
            DType::BFloat16 => "dtype(bfloat16)",
            dtype => dtype.unquantized().name(),
        };
    }
    let last_line = text.bytes().rev().take_while(|&byte| byte != b'\n').count();
    if let Some(extras) = extras.strip_prefix(',') {
        text.push(',');
        if last_line + extras.len() + ",)".len() > LINE_WIDTH {
            text.push('\n');
            text += &" ".repeat(PREFIX.len() - 1);
        }
        text += extras;
    }
    text + ")"
}

fn lay_out(array: &Array, prefix: &str, comma: &str, line_width: usize) -> String {
    let text = String::from(prefix);
    if array.is_empty() {
        return text + "[]";
    }
    let summarised = array.len() > THRESHOLD;
    let Some(elements) = shown_elements(array, summarised) else { return text + "[...]" };
    let mut words = column::words(&elements, array.dtype()).into_iter();
    if array.rank() == 0 {
        return text + words.next().unwrap_or_default().trim_ascii_start();
    }
    let width = line_width.saturating_sub(array.rank());
    let mut layout = Layout { text, line_start: 0, words, comma, summarised, width };
    layout.block(array.shape(), prefix.len() + 1);
    layout.text
}

/// How many entries of an axis are shown, and how many are left out after the first `EDGE_ITEMS`.
fn shown_and_skipped(dim: i64, summarised: bool) -> (usize, usize) {
    let shown = if summarised { (dim as usize).min(2 * EDGE_ITEMS) } else { dim as usize };
    (shown, dim as usize - shown)
}

fn shown_elements(array: &Array, summarised: bool) -> Option<Vec<Scalar>> {
    let count: usize = array.shape().iter().map(|&dim| shown_and_skipped(dim, summarised).0).product();
    let mut budget = MOST_BYTES.checked_sub(count.checked_mul(128 + 4 * array.rank())?)?;
    let mut elements = Vec::new();
    for mut ordinal in 0..count {
        let (mut index, mut stride) = (0, 1);
        for &dim in array.shape().iter().rev() {
            let (shown, skipped) = shown_and_skipped(dim, summarised);
            let entry = ordinal % shown;
            index += stride * if entry < EDGE_ITEMS { entry } else { entry + skipped };
            ordinal /= shown;
            stride *= dim as usize;
        }
        let element = array.scalar(index);
        if let Scalar::Bytes(bytes) = &element {
            budget = budget.checked_sub(bytes.len())?;
        }
        elements.push(element);
    }
    Some(elements)
}

struct Layout<'a> {
    text: String,
    line_start: usize,
    words: std::vec::IntoIter<String>,
    comma: &'a str,
    summarised: bool,
    /// Where a row's words must end, to leave room for the closing brackets.
    width: usize,
}

impl Layout<'_> {
    fn block(&mut self, dims: &[i64], indent: usize) {
        let (shown, skipped) = shown_and_skipped(dims[0], self.summarised);
        let inner = &dims[1..];
        self.text.push('[');
        for entry in 0..shown + usize::from(skipped > 0) {
            let is_gap = skipped > 0 && entry == EDGE_ITEMS;
            let word = match inner {
                _ if is_gap => Some("...".into()),
                [] => self.words.next(),
                _ => None,
            };
            if entry > 0 {
                self.separate(inner.len(), word.as_ref().map_or(0, String::len), indent);
            }
            match word {
                Some(word) => self.text += &word,
                None => self.block(inner, indent + 1),
            }
        }
        self.text.push(']');
    }

    fn separate(&mut self, inner_rank: usize, next_width: usize, indent: usize) {
        self.text += self.comma;
        if inner_rank == 0 && self.text.len() - self.line_start + 1 + next_width <= self.width {
            return self.text.push(' ');
        }
        self.text.truncate(self.text.trim_ascii_end().len());
        self.text += &"\n".repeat(inner_rank.max(1));
        self.line_start = self.text.len();
        self.text += &" ".repeat(indent);
    }
}
