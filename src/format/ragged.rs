//! A ragged tensor as TensorFlow prints it: NumPy's layout of arrays whose elements may be arrays.
//!
//! A level whose rows all have one length is one more axis of an array. Any other is an array of arrays.

use std::cell::Cell;

use super::{Notation, bytes_repr, cell_text, printf};
use crate::tensor::{Array, DType, Scalar};

const LINE_WIDTH: usize = 75;
const THRESHOLD: usize = 1000;
const EDGE_ITEMS: usize = 3;
/// Arrays of short arrays defeat a summary. Past about this many bytes of text, nothing more is shown.
const MOST_BYTES: usize = 1 << 24;

/// The splits must be well formed, and go from the outermost in.
pub fn ragged_str(nested_splits: &[Vec<i64>], flat: &Array) -> String {
    let inner = flat.shape()[1..].iter().map(|&dim| dim.try_into().unwrap_or(usize::MAX));
    let mut forms = vec![Form { dims: inner.collect(), elements: nested_splits.len() }];
    for (level, splits) in nested_splits.iter().enumerate().rev() {
        let width = splits.get(1).copied().unwrap_or_default();
        let form = match splits.windows(2).all(|row| row[1] - row[0] == width) {
            true => Form { dims: [&[width as usize], &forms[0].dims[..]].concat(), ..forms[0] },
            false => Form { dims: Vec::new(), elements: level },
        };
        forms.insert(0, form);
    }
    Printer { nested_splits, flat, forms, budget: Cell::new(MOST_BYTES) }.array(
        0,
        0,
        nested_splits[0].len() - 1,
    )
}

/// What each row of a level is: an array of this shape, whose elements are rows of that level or flat values.
struct Form {
    dims: Vec<usize>,
    elements: usize,
}

struct Printer<'a> {
    nested_splits: &'a [Vec<i64>],
    flat: &'a Array,
    forms: Vec<Form>,
    budget: Cell<usize>,
}

fn size(dims: &[usize]) -> usize {
    dims.iter().fold(1, |size, &dim| size.saturating_mul(dim))
}

impl Printer<'_> {
    /// Some rows of a level, as one array.
    fn array(&self, level: usize, start: usize, count: usize) -> String {
        let Form { dims: inner, elements } = &self.forms[level];
        let dims = [&[count], &inner[..]].concat();
        match size(&dims) {
            0 => self.empty_lists(&dims),
            total => self.block(*elements, start * size(inner), &dims, 1, total > THRESHOLD),
        }
    }

    fn can_afford(&self, bytes: usize) -> bool {
        self.budget.replace(self.budget.get().saturating_sub(bytes + 8)) > 0
    }

    fn empty_lists(&self, dims: &[usize]) -> String {
        let inner = (0..dims[0]).take_while(|_| self.can_afford(0)).map(|_| self.empty_lists(&dims[1..]));
        format!("[{}]", inner.collect::<Vec<_>>().join(", "))
    }

    fn element(&self, level: usize, index: usize) -> String {
        let text = match self.nested_splits.get(level) {
            Some(splits) => {
                return self.array(
                    level + 1,
                    splits[index] as usize,
                    (splits[index + 1] - splits[index]) as usize,
                );
            }
            None if self.flat.dtype() == DType::String => bytes_repr(&self.flat.string(index)),
            None if let (DType::BFloat16, Scalar::Float(value)) =
                (self.flat.dtype(), self.flat.scalar(index)) =>
            {
                printf(value, Notation::General, 6, false)
            }
            None => cell_text(self.flat, index),
        };
        if self.can_afford(text.len()) { text } else { "...".into() }
    }

    fn block(&self, level: usize, first: usize, dims: &[usize], indent: usize, summarised: bool) -> String {
        if !self.can_afford(indent) {
            return "[...]".into();
        }
        let (count, inner) = (dims[0], &dims[1..]);
        let has_gap = summarised && count > 2 * EDGE_ITEMS;
        let entries = (0..if has_gap { 2 * EDGE_ITEMS + 1 } else { count }).map(|entry| {
            let index =
                if has_gap && entry > EDGE_ITEMS { entry + count - 2 * EDGE_ITEMS - 1 } else { entry };
            match inner {
                _ if has_gap && entry == EDGE_ITEMS => "...".into(),
                [] => self.element(level, first + index),
                _ => self.block(level, first + index * size(inner), inner, indent + 1, summarised),
            }
        });
        let entries: Vec<String> = entries.collect();
        match inner.len() {
            0 => format!("[{}]", wrapped(&entries, indent)),
            rank => format!("[{}]", entries.join(&format!(",{}{}", "\n".repeat(rank), " ".repeat(indent)))),
        }
    }
}

/// Words between commas, on lines that start at column `indent`. A word of several lines keeps them aligned.
fn wrapped(words: &[String], indent: usize) -> String {
    let (mut text, mut column) = (String::new(), indent);
    for (position, word) in words.iter().enumerate() {
        let width = word.lines().map(str::len).max().unwrap_or_default();
        if position > 0 {
            text += ", ";
            column += 2;
            if column + width + indent > LINE_WIDTH {
                text.pop();
                text = text + "\n" + &" ".repeat(indent);
                column = indent;
            }
        }
        let mut last = 0;
        for (number, line) in word.lines().enumerate() {
            if number > 0 {
                text.truncate(text.trim_end_matches(' ').len());
                text = text + "\n" + &" ".repeat(column);
            }
            text += line;
            last = line.len();
        }
        text += &" ".repeat(width - last);
        column += width;
    }
    text
}
