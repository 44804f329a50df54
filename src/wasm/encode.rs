//! From a result to a reply's cells.

use std::rc::Rc;

use wasm_bindgen::JsValue;

use super::cell::*;
use super::handles::Handles;
use crate::api::call::{Class, Value};
use crate::tensor::{Array, DType, Result, Tensor};

/// A reply larger than this does not keep its space for the next.
const KEPT_CELLS: usize = 1 << 16;

#[derive(Default)]
pub struct Reply {
    cells: Vec<Cell>,
    /// Keeps alive what the cells point into.
    arrays: Vec<Array>,
    /// What its `HOST` cells stand for.
    pub hosted: Vec<JsValue>,
    /// The header and the cell of a shortcut's reply.
    one_tensor: [Cell; 2],
}

impl Reply {
    /// Lets go of what the last reply held.
    pub fn release(&mut self) {
        if !(self.arrays.is_empty() && self.hosted.is_empty()) {
            self.arrays.clear();
            self.hosted.clear();
        }
    }

    /// Gives the reply's address.
    pub fn write(&mut self, value: &Value, is_error: bool, handles: &mut Handles) -> Result<usize> {
        self.cells.clear();
        self.cells.shrink_to(KEPT_CELLS);
        self.cells.push(Cell::default());
        if is_error {
            self.cells.push([ERROR, 0, 0, 0]);
        }
        let Reply { cells, arrays, hosted, .. } = self;
        let written = Encoder { cells, arrays, hosted, handles }.value(value);
        handles.settle(written.is_ok());
        cells[0][1] = size_of_val(&cells[..]) as u32;
        written.map(|()| cells.as_ptr().addr())
    }

    /// [`write`](Self::write) for an eager tensor, without the general way's checks of room.
    pub fn write_tensor(&mut self, tensor: Tensor, handles: &mut Handles) -> Result<usize> {
        let identity = tensor.id() as u32;
        let (index, generation) = handles.insert_settled(Value::Tensor(tensor), None)?;
        let header = [0, size_of_val(&self.one_tensor) as u32, 0, 0];
        self.one_tensor = [header, [Class::EagerTensor as u32, identity, index, generation]];
        Ok(self.one_tensor.as_ptr().addr())
    }
}

struct Encoder<'a> {
    cells: &'a mut Vec<Cell>,
    arrays: &'a mut Vec<Array>,
    hosted: &'a mut Vec<JsValue>,
    handles: &'a mut Handles,
}

impl Encoder<'_> {
    fn cell(&mut self, tag: u32, a: usize, wide: u64) -> Result<()> {
        self.cells.try_reserve(1)?;
        self.cells.push([tag, a as u32, wide as u32, (wide >> 32) as u32]);
        Ok(())
    }

    fn bytes(&mut self, tag: u32, bytes: &[u8]) -> Result<()> {
        self.cell(tag, bytes.len(), 0)?;
        let (start, count) = (self.cells.len(), bytes.len().div_ceil(size_of::<Cell>()));
        self.cells.try_reserve(count)?;
        self.cells.resize(start + count, Cell::default());
        bytemuck::cast_slice_mut(&mut self.cells[start..])[..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }

    fn items(&mut self, tag: u32, items: &[Value]) -> Result<()> {
        self.cell(tag, items.len(), 0)?;
        items.iter().try_for_each(|item| self.value(item))
    }

    fn object(&mut self, value: &Value, identity: usize) -> Result<()> {
        self.cells.try_reserve(1)?;
        let (index, generation) = self.handles.insert(value.clone())?;
        self.cells.push([
            value.class().map_or(NONE, |class| class as u32),
            identity as u32,
            index,
            generation,
        ]);
        Ok(())
    }

    fn value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::None => self.cell(NONE, 0, 0),
            Value::Bool(flag) => self.cell(BOOL, usize::from(*flag), 0),
            Value::Int(int) | Value::BigInt(int) => self.cell(INT, 0, *int as u64),
            Value::UInt(int) => self.cell(INT, 1, *int),
            Value::HugeInt(float) => self.cell(INT, 2, float.to_bits()),
            Value::Float(float) | Value::Number(float) => self.cell(FLOAT, 0, float.to_bits()),
            Value::Complex(real, imaginary) => {
                self.items(COMPLEX, &[Value::Float(*real), Value::Float(*imaginary)])
            }
            Value::Text(text) | Value::Foreign(_, text) => self.bytes(TEXT, text.as_bytes()),
            Value::Bytes(bytes) => self.bytes(BYTES, bytes),
            Value::List(items) => self.items(LIST, items),
            Value::Tuple(items) => self.items(TUPLE, items),
            Value::Dict(entries) => {
                self.cell(DICT, entries.len(), 0)?;
                entries.iter().try_for_each(|(key, value)| self.value(key).and_then(|()| self.value(value)))
            }
            Value::Record(class, fields) => self.items(RECORD, &[Value::from(*class), Value::clone(fields)]),
            Value::Array(array, _) => self.array(array),
            Value::DType(dtype) => self.cell(DTYPE, *dtype as usize, 0),
            Value::Shape(shape) => self.items(SHAPE, &[Value::dimensions(shape)]),
            Value::Slice(parts) => self.items(SLICE, &parts[..]),
            Value::Ellipsis => self.cell(ELLIPSIS, 0, 0),
            Value::Callable(callable) => self.value(&callable.original),
            Value::Host(hosted) => {
                self.hosted.push(hosted.clone());
                self.cell(HOST, self.hosted.len() - 1, 0)
            }
            Value::Tensor(tensor) => self.object(value, tensor.id()),
            Value::Variable(variable) => self.object(value, Rc::as_ptr(variable).addr()),
            Value::Object(object) => self.object(value, Rc::as_ptr(object).addr()),
        }
    }

    fn array(&mut self, array: &Array) -> Result<()> {
        let address = array.bytes().as_ptr().addr() as u64;
        self.cell(ARRAY, array.dtype() as usize, address << 32 | array.rank() as u64)?;
        self.arrays.push(array.clone());
        array.shape().iter().try_for_each(|&dim| self.cell(INT, 0, dim as u64))?;
        let strings = if array.dtype() == DType::String { array.len() } else { 0 };
        (0..strings).try_for_each(|index| self.bytes(BYTES, &array.string(index)))
    }
}
