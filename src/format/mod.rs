//! The printed forms of Python, C, NumPy and TensorFlow.

mod array;
mod column;
mod decimal;
mod number;
mod parse;
mod ragged;
mod summary;
mod tensor;
mod text;

pub use array::{numpy_repr, numpy_str};
pub use number::{Notation, cell_text, complex_repr, float_repr, printf};
pub use parse::{Precision, parse_float, parse_hexadecimal};
pub use ragged::ragged_str;
pub use summary::summarize;
pub use tensor::{formatted, tensor_repr, tensor_str, variable_repr};
pub use text::{bytes_repr, text_repr};
