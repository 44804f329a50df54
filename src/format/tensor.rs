//! How TensorFlow prints tensors and variables.

use super::number::scalar_text;
use super::{numpy_repr, numpy_str};
use crate::tensor::{Array, DType, ResourceHandle, Spec, Tensor};

/// `str` of an eager or symbolic tensor.
pub fn tensor_str(tensor: &Tensor) -> String {
    let (shape, dtype) = (tensor.shape().python(), tensor.dtype());
    if let Some(array) = tensor.array() {
        let value = handle_text(array).unwrap_or_else(|| on_own_lines(numpy_str(array)));
        return format!("tf.Tensor({value}, shape={shape}, dtype={dtype})");
    }
    match tensor.rank() {
        Some(_) => format!("Tensor(\"{}\", shape={shape}, dtype={dtype})", name(tensor)),
        None => format!("Tensor(\"{}\", dtype={dtype})", name(tensor)),
    }
}

/// A tensor as Python's f-strings show it: an eager one by its values alone.
pub fn formatted(tensor: &Tensor) -> String {
    tensor.array().map_or_else(|| tensor_str(tensor), numpy_str)
}

/// `repr` of an eager or symbolic tensor.
pub fn tensor_repr(tensor: &Tensor) -> String {
    let (shape, dtype) = (tensor.shape().python(), tensor.dtype());
    match tensor.array() {
        Some(array) => format!("<tf.Tensor: shape={shape}, dtype={dtype}{}>", value_field(array)),
        None => format!("<tf.Tensor '{}' shape={shape} dtype={dtype}>", name(tensor)),
    }
}

/// `repr`, and `str`, of a variable named as in `v:0`. In a graph it has no value to show.
pub fn variable_repr(name: &str, spec: &Spec, value: Option<&Array>) -> String {
    let value = value.map(value_field).unwrap_or_default();
    format!("<tf.Variable '{name}' shape={} dtype={}{value}>", spec.shape.python(), spec.dtype)
}

fn name(tensor: &Tensor) -> &str {
    tensor.symbol().map_or("", |symbol| &symbol.name)
}

fn value_field(array: &Array) -> String {
    match handle_text(array) {
        Some(handle) => format!(", value={handle}"),
        // A scalar is shown as the Python number that it widens to.
        None if array.rank() == 0 => format!(", numpy={}", scalar_text(&array.scalar(0), DType::Float64)),
        None => format!(", numpy={}", on_own_lines(numpy_repr(array))),
    }
}

fn on_own_lines(text: String) -> String {
    if text.as_bytes().contains(&b'\n') { format!("\n{text}") } else { text }
}

fn handle_text(array: &Array) -> Option<String> {
    let ResourceHandle { container, name, spec, .. } = array.referent()?;
    Some(format!(
        "<ResourceHandle(name=\"{name}\", device=\"/job:localhost/replica:0/task:0/device:CPU:0\", \
         container=\"{container}\", type=\"tensorflow::Var\", \
         dtype and shapes : \"[ DType enum: {}, Shape: {} ]\")>",
        spec.dtype as u32, spec.shape
    ))
}
