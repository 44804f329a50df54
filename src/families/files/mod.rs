//! Tensors as the bytes of NumPy's `.npy` and `.npz` files, and of safetensors. TensorFlow has no such functions, so
//! they are internal: the package and the page each offer them in their own way.
//!
//! A reader holds every size that a file states against the bytes that it has, before it allocates a tensor. Its
//! errors speak of the file as "it", and the face says which file that is.

mod npy;
mod npy_header;
mod npz;
mod safetensors;

use crate::api::call::Origin;
use crate::api::prelude::*;
use crate::api::reading;
use crate::tensor::shape::MAX_RANK;

pub static FILES: &[&Functions] = &[&npy::FUNCTIONS, &npz::FUNCTIONS, &safetensors::FUNCTIONS];

/// What a reader may still make. The page allows less than memory does.
struct Allowance {
    strings: u64,
    characters: u64,
    bytes: u64,
    arrays: u64,
}

impl Allowance {
    /// From a list of the four limits, or None.
    fn of(limits: &Value) -> Result<Allowance> {
        let limits = limits.given().map(|limits| limits.ints("limits")).transpose()?.unwrap_or_default();
        let limit = |index: usize| limits.get(index).map_or(u64::MAX, |&limit| limit as u64);
        Ok(Allowance { strings: limit(0), characters: limit(1), bytes: limit(2), arrays: limit(3) })
    }
}

fn bytes_of(file: &Value) -> Result<&[u8]> {
    file.as_array().map(Array::bytes).ok_or_else(|| error!(Type, "A file is an array of bytes."))
}

/// The parts, one after another.
fn file_of(parts: &[&[u8]]) -> Result<Array> {
    let length = parts.iter().map(|part| part.len() as i64).sum();
    Array::build(DType::UInt8, vec![length], |mut out| {
        for part in parts {
            let own;
            (own, out) = out.split_at_mut(part.len());
            own.copy_from_slice(part);
        }
        Ok(())
    })
}

fn handed_over(file: Array) -> Value {
    Value::Array(file, Origin::Typed)
}

fn named_arrays(tensors: &Value) -> Result<Vec<(&str, Array)>> {
    let refusal = || error!(Type, "Give the tensors by name, as in {{ weights, bias }}.");
    let Value::Dict(entries) = tensors else { return Err(refusal()) };
    let mut arrays = Vec::new();
    for (name, tensor) in entries {
        let Value::Text(name) = name else { return Err(refusal()) };
        let array = reading::read(tensor).map_err(|error| about(name, error))?;
        arrays.push((&**name, array));
    }
    Ok(arrays)
}

/// Says which of a file's tensors an error is about.
fn about(name: &str, mut error: crate::tensor::Error) -> crate::tensor::Error {
    error.message = format!("\"{name}\": {}", error.message);
    error
}

/// The elements of a stated shape.
fn element_count(dims: &[i64]) -> Result<u64> {
    if dims.len() > MAX_RANK {
        bail!(DataLoss, "It has more than {MAX_RANK} axes, which is TensorFlow's limit.");
    }
    if dims.iter().fold(1_i64, |count, &dim| count.saturating_mul(dim.max(1))) > i32::MAX.into() {
        bail!(DataLoss, "Its shape is too large for a tensor.");
    }
    Ok(dims.iter().product::<i64>() as u64)
}

/// Little-endian elements, exactly as many as the shape holds.
fn array_of(dtype: DType, dims: Vec<i64>, stored: &[u8]) -> Result<Array> {
    Array::build(dtype, dims, |out| {
        out.copy_from_slice(stored);
        if dtype == DType::Bool {
            out.iter_mut().for_each(|byte| *byte = (*byte != 0).into());
        }
        Ok(())
    })
}

/// Neither format has quantized dtypes.
fn unquantized(dtype: DType) -> DType {
    dtype.name().strip_prefix('q').and_then(DType::from_name).unwrap_or(dtype)
}

/// With commas between the thousands.
fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}
