//! From a request's cells to arguments.

use std::rc::Rc;

use tensorpad_kernels::Buffer;

use super::callback::{Exchange, Lent};
use super::cell::*;
use super::handles::Handles;
use crate::api::call::{Origin, Value};
use crate::tensor::shape::element_count;
use crate::tensor::{Array, DType, Error, Result, bail, error};

/// Values are walked recursively. This leaves room above the greatest rank.
const MAX_DEPTH: usize = 320;

/// The positional arguments, with None where one was left out, and the named ones.
pub type Request = (Vec<Option<Value>>, Vec<(Value, Value)>);

/// What a request has beside its cells, in the order of the cells that stand for it.
#[derive(Default)]
pub struct Staged {
    pub buffers: Vec<Buffer>,
    pub functions: Vec<Lent>,
}

pub fn request(cells: &[Cell], staged: Staged, handles: &Handles, exchange: Exchange) -> Result<Request> {
    let (buffers, functions) = (staged.buffers.into_iter(), staged.functions.into_iter());
    let mut decoder = Decoder { cells, buffers, functions, handles, exchange };
    let (mut positional, mut keywords) = (Vec::with_capacity(4), Vec::new());
    while let Some(&[tag, count, ..]) = decoder.cells.first() {
        if tag == KEYWORDS {
            decoder.take(1)?;
            for _ in 0..count {
                let key = decoder.value(0)?;
                keywords.extend(decoder.argument()?.map(|value| (key, value)));
            }
        } else {
            positional.push(decoder.argument()?);
        }
    }
    Ok((positional, keywords))
}

struct Decoder<'a> {
    cells: &'a [Cell],
    buffers: std::vec::IntoIter<Buffer>,
    functions: std::vec::IntoIter<Lent>,
    exchange: Exchange,
    handles: &'a Handles,
}

fn malformed() -> Error {
    error!(Internal, "A request to the core was malformed")
}

impl<'a> Decoder<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [Cell]> {
        self.cells.split_off(..count).ok_or_else(malformed)
    }

    fn argument(&mut self) -> Result<Option<Value>> {
        let is_given = self.cells.first().is_some_and(|cell| cell[0] != OMITTED);
        Ok(Some(self.value(0)?).filter(|_| is_given))
    }

    fn bytes(&mut self, length: u32) -> Result<&'a [u8]> {
        let cells = self.take((length as usize).div_ceil(size_of::<Cell>()))?;
        Ok(&bytemuck::cast_slice(cells)[..length as usize])
    }

    fn text(&mut self, length: u32) -> Result<&'a str> {
        std::str::from_utf8(self.bytes(length)?).map_err(|_| error!(Value, "This text is not valid Unicode"))
    }

    fn values(&mut self, count: u32, depth: usize) -> Result<Vec<Value>> {
        let mut values = Vec::new();
        values.try_reserve_exact(count as usize)?;
        for _ in 0..count {
            values.push(self.value(depth + 1)?);
        }
        Ok(values)
    }

    fn value(&mut self, depth: usize) -> Result<Value> {
        if depth > MAX_DEPTH {
            bail!(Value, "This value is nested more than {MAX_DEPTH} deep");
        }
        let [tag, a, b, c] = self.take(1)?[0];
        let wide = u64::from(c) << 32 | u64::from(b);
        let inner = depth + 1;
        Ok(match tag {
            OMITTED | NONE => Value::None,
            BOOL => Value::Bool(a != 0),
            INT => match a {
                0 => Value::Int(wide as i64),
                1 => Value::UInt(wide),
                2 => Value::HugeInt(f64::from_bits(wide)),
                _ => Value::BigInt(wide as i64),
            },
            FLOAT => Value::Float(f64::from_bits(wide)),
            NUMBER => Value::Number(f64::from_bits(wide)),
            COMPLEX => Value::Complex(self.value(inner)?.float("real")?, self.value(inner)?.float("imag")?),
            TEXT => self.text(a)?.into(),
            SOURCE => crate::api::typed_text::parse(self.text(a)?)?,
            SUBSCRIPT => crate::api::typed_text::parse_subscript(self.text(a)?)?,
            BYTES => Value::Bytes(self.bytes(a)?.into()),
            LIST => Value::List(self.values(a, depth)?),
            TUPLE => Value::Tuple(self.values(a, depth)?),
            DICT => Value::Dict(
                (0..a).map(|_| Ok((self.value(inner)?, self.value(inner)?))).collect::<Result<Vec<_>>>()?,
            ),
            ARRAY => self.array(a, b, depth)?,
            DTYPE => Value::Int(a.into()).dtype()?.into(),
            SHAPE => self.value(inner)?.partial_shape()?.into(),
            SLICE => Value::Slice(Box::new([self.value(inner)?, self.value(inner)?, self.value(inner)?])),
            ELLIPSIS => Value::Ellipsis,
            FOREIGN => Value::Foreign(self.value(inner)?.str().into(), self.value(inner)?.str().into()),
            CALLABLE => {
                let (type_name, printed) = (self.value(inner)?.str(), self.value(inner)?.str());
                let lent = self.functions.next().ok_or_else(malformed)?;
                Value::Callable(Rc::new(lent.callable(&type_name, &printed, self.exchange)))
            }
            _ => self.handles.get(b, c)?,
        })
    }

    fn array(&mut self, kind: u32, rank: u32, depth: usize) -> Result<Value> {
        let dtype = Value::Int((kind & 0xff).into()).dtype()?;
        let origin =
            [Origin::NumPy, Origin::NumPyScalar, Origin::Typed, Origin::Numbers][(kind >> 8) as usize & 3];
        let dims = Value::List(self.values(rank, depth)?).ints("shape")?;
        let count = element_count(&dims)?;
        let array = match dtype {
            DType::String => Array::from_strings(dims, &mut |_| {
                let length = self.take(1)?[0][1];
                Ok(Rc::from(self.bytes(length)?))
            })?,
            DType::Resource => return Err(malformed()),
            _ => {
                let fits =
                    |buffer: &Buffer| count.checked_mul(dtype.width() as i64) == Some(buffer.len() as i64);
                Array::over(dtype, dims, self.buffers.next().filter(fits).ok_or_else(malformed)?)
            }
        };
        Ok(Value::Array(array, origin))
    }
}
