//! One array, as NumPy's `.npy` file.

use tensorpad_kernels::{self as kernels, View};

use super::npy_header::{self, Header};
use super::{Allowance, array_of, bytes_of, file_of, grouped, handed_over, unquantized};
use crate::api::prelude::*;
use crate::api::reading;
use crate::op::checks::check_room;
use crate::tensor::Bytes;

pub static FUNCTIONS: Functions = functions![Internal: encode_npy, decode_npy];

#[function("core.encode_npy", internal)]
fn encode_npy(tensor: TensorLike) -> Result<Value> {
    write(&reading::read(&tensor)?).map(handed_over)
}

/// Gives the tensor, whether its strings were text and not bytes, and how many bytes came after it.
#[function("core.decode_npy", internal)]
fn decode_npy(file: &Value, #[default(None)] limits: &Value) -> Result<Value> {
    let file = bytes_of(file)?;
    let header = Header::read(file, file.len())?;
    check_strings(header.strings(), &Allowance::of(limits)?)?;
    read(&header, file).map(Value::List)
}

/// NumPy has neither bfloat16 nor quantized dtypes, so those go as float32 and as integers.
pub fn write(array: &Array) -> Result<Array> {
    let dtype = if array.dtype() == DType::BFloat16 { DType::Float32 } else { unquantized(array.dtype()) };
    if let Some(kind) = npy_header::kind_of(dtype) {
        let header = npy_header::written(kind, dtype.width(), array.shape());
        return file_of(&[&header, array.cast(dtype)?.bytes()]);
    }
    let width = (0..array.len()).fold(1, |longest, index| longest.max(array.string(index).len()));
    let padded = Array::build(DType::UInt8, vec![array.len() as i64, width as i64], |out| {
        out.fill(0);
        for (index, cell) in out.chunks_exact_mut(width).enumerate() {
            let string = array.string(index);
            cell[..string.len()].copy_from_slice(&string);
        }
        Ok(())
    })?;
    file_of(&[&npy_header::written('S', width, array.shape()), padded.bytes()])
}

impl Header {
    /// How many strings there are, and how many characters they have room for.
    pub fn strings(&self) -> [u64; 2] {
        let count = if self.dtype == DType::String { self.count } else { 0 };
        [count, count * self.width / self.unit as u64]
    }
}

pub fn check_strings([count, characters]: [u64; 2], allowed: &Allowance) -> Result<()> {
    if count > allowed.strings || characters > allowed.characters {
        let (strings, characters) = (grouped(allowed.strings), grouped(allowed.characters));
        bail!(DataLoss, "It holds more than {strings} strings or {characters} characters.");
    }
    Ok(())
}

/// The three results of `decode_npy`, from the file that the header was checked against.
pub fn read(header: &Header, file: &[u8]) -> Result<Vec<Value>> {
    let Header { dtype, unit, start, end, .. } = *header;
    let mut stored = &file[start..end];
    let swapped;
    if header.is_big_endian && unit > 1 {
        swapped = Array::build(DType::UInt8, vec![stored.len() as i64], |out| {
            out.copy_from_slice(stored);
            out.chunks_exact_mut(unit).for_each(<[u8]>::reverse);
            Ok(())
        })?;
        stored = swapped.bytes();
    }
    let mut dims = header.dims.clone();
    if header.is_column_major {
        dims.reverse();
    }
    let mut array = if dtype == DType::String {
        let width = header.width as usize;
        check_room(header.count as usize, &|_| width)?;
        Array::from_strings(dims, &mut |index| Ok(string_of(&stored[index * width..][..width], unit)))?
    } else {
        array_of(dtype, dims, stored)?
    };
    if header.is_column_major {
        let reversed: Vec<usize> = (0..array.rank()).rev().collect();
        let source = View { bytes: array.bytes(), shape: array.shape() };
        array = array.rearranged(header.dims.clone(), &mut |out| {
            kernels::transpose(dtype.width(), source, &reversed, out);
            Ok(())
        })?;
    }
    let is_text = dtype == DType::String && unit == 4;
    Ok(vec![Tensor::from(array).into(), is_text.into(), (file.len() - end).into()])
}

/// NumPy pads with zeros, which are no part of the string. Its text is UTF-32, and TensorFlow's is UTF-8.
fn string_of(cell: &[u8], unit: usize) -> Bytes {
    let length = cell.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let cell = &cell[..length.next_multiple_of(unit)];
    if unit == 1 {
        return cell.into();
    }
    let character = |&code| char::from_u32(u32::from_le_bytes(code)).unwrap_or(char::REPLACEMENT_CHARACTER);
    cell.as_chunks().0.iter().map(character).collect::<String>().as_bytes().into()
}
