//! The form in which `tf.print` shows a tensor.

use super::{Notation, Precision, parse_float, printf};
use crate::tensor::{Array, DType, Scalar};

/// Adds the first and last `edge` items along each axis to `text`, and stops once that has `most_bytes`.
pub fn summarize(array: &Array, edge: usize, text: &mut Vec<u8>, most_bytes: usize) {
    // TensorFlow bounds the edge by the number of elements, so an empty tensor shows no rows.
    let mut summary = Summary { array, edge: edge.min(array.len()), text, most_bytes };
    if array.dtype().is_complex() || matches!(array.dtype(), DType::QInt32 | DType::Resource) {
        summary.without_a_form();
    } else if array.rank() == 0 && edge == 0 {
        summary.text.extend(b"...");
    } else {
        summary.block(0, 0);
    }
}

struct Summary<'a> {
    array: &'a Array,
    edge: usize,
    text: &'a mut Vec<u8>,
    most_bytes: usize,
}

impl Summary<'_> {
    /// TensorFlow writes such elements as question marks, in one row.
    fn without_a_form(&mut self) {
        let brackets = usize::from(self.array.rank() > 0);
        self.text.extend(&b"["[..brackets]);
        for index in 0..self.edge.min(self.most_bytes / 2) {
            self.text.extend(if index == 0 { "?" } else { " ?" }.as_bytes());
        }
        if self.edge < self.array.len() {
            self.text.extend(b"...");
        }
        self.text.extend(&b"]"[..brackets]);
    }

    /// The block at this position among all those that start at `axis`.
    fn block(&mut self, axis: usize, position: usize) {
        let Some(&size) = self.array.shape().get(axis) else { return self.element(position) };
        let edge = self.edge as i64;
        self.text.push(b'[');
        let mut row = 0;
        while row < size && self.text.len() < self.most_bytes {
            let is_cut = row == edge && size > 2 * edge;
            if row > 0 || is_cut {
                self.separate(axis);
            }
            if is_cut {
                self.text.extend(b"...");
                row = size - edge;
            } else {
                self.block(axis + 1, position * size as usize + row as usize);
                row += 1;
            }
        }
        self.text.push(b']');
    }

    fn separate(&mut self, axis: usize) {
        let breaks = self.array.rank() - axis - 1;
        self.text.extend(std::iter::repeat_n(b'\n', breaks));
        self.text.extend(std::iter::repeat_n(b' ', if breaks == 0 { 1 } else { axis + 1 }));
    }

    fn element(&mut self, index: usize) {
        let word = match self.array.scalar(index) {
            Scalar::Bytes(bytes) => return quote(&bytes[..bytes.len().min(self.most_bytes / 4)], self.text),
            Scalar::Bool(flag) => u8::from(flag).to_string(),
            Scalar::Int(int) => int.to_string(),
            Scalar::UInt(int) => int.to_string(),
            Scalar::Float(float) => float_text(float, self.array.dtype()),
            Scalar::Complex(..) => "?".into(),
        };
        self.text.extend(word.as_bytes());
    }
}

/// The short form if it reads back as the same number, and else one that always does.
fn float_text(value: f64, dtype: DType) -> String {
    if value.is_nan() {
        return if value.is_sign_negative() { "-nan" } else { "nan" }.into();
    }
    let (short, full, precision) =
        if dtype == DType::Float64 { (15, 17, Precision::FLOAT64) } else { (6, 9, Precision::FLOAT32) };
    let text = printf(value, Notation::General, short, false);
    if parse_float(&text, precision) == Some(value) {
        text
    } else {
        printf(value, Notation::General, full, false)
    }
}

/// As a string literal of C, which leaves what is not ASCII alone.
fn quote(bytes: &[u8], text: &mut Vec<u8>) {
    text.push(b'"');
    for &byte in bytes {
        match byte {
            b'\n' | b'\r' | b'\t' | b'"' | b'\'' | b'\\' => text.extend(byte.escape_ascii()),
            ..0x20 | 0x7f => {
                text.extend([b'\\', b'0' + (byte >> 6), b'0' + (byte >> 3 & 7), b'0' + (byte & 7)])
            }
            _ => text.push(byte),
        }
    }
    text.push(b'"');
}
