//! From numbers, strings, lists and arrays to a value: which dtype they have, and which they can take.

use tensorpad_kernels::{self as kernels, Element};

use super::nest::{self, Ragged};
use crate::api::call::{Origin, Value};
use crate::runtime::context;
use crate::tensor::shape::tupled;
use crate::tensor::{Array, Bytes, DType, Error, Fault, Result, error};

/// The dtype that a conversion is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Want {
    Any,
    Preferably(DType),
    Exactly(DType),
}

impl Want {
    pub fn dtype(self) -> Option<DType> {
        match self {
            Want::Any => None,
            Want::Preferably(dtype) | Want::Exactly(dtype) => Some(dtype),
        }
    }
}

impl From<Option<DType>> for Want {
    fn from(dtype: Option<DType>) -> Want {
        dtype.map_or(Want::Any, Want::Exactly)
    }
}

/// What an element is. Each number can stand where a later one can.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Bool,
    Int,
    /// A whole JavaScript number: float32 by itself, and an integer on request.
    Whole,
    Float,
    Complex,
    String,
    Other,
}

/// Whether int64 holds a JavaScript number.
fn is_whole(number: &f64) -> bool {
    number.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(number)
}

impl Kind {
    fn of(leaf: &Value) -> Kind {
        match leaf {
            Value::Bool(_) => Kind::Bool,
            Value::Int(_) | Value::UInt(_) | Value::HugeInt(_) | Value::BigInt(_) => Kind::Int,
            Value::Number(number) if is_whole(number) => Kind::Whole,
            Value::Array(array, Origin::Numbers) if array.elements::<f64>().iter().all(is_whole) => {
                Kind::Whole
            }
            Value::Float(_) | Value::Number(_) => Kind::Float,
            Value::Complex(..) => Kind::Complex,
            Value::Text(_) | Value::Bytes(_) => Kind::String,
            _ => match leaf.as_array().map(Array::dtype) {
                None | Some(DType::Resource) => Kind::Other,
                Some(DType::Bool) => Kind::Bool,
                Some(DType::String) => Kind::String,
                Some(dtype) if dtype.is_complex() => Kind::Complex,
                Some(dtype) if dtype.is_floating() => Kind::Float,
                Some(_) => Kind::Int,
            },
        }
    }

    fn fits(self, dtype: DType) -> bool {
        match self {
            Kind::Bool => {
                dtype == DType::Bool || dtype.is_numeric() && (dtype.width() >= 4 || dtype.is_floating())
            }
            Kind::Int | Kind::Whole => dtype.is_numeric(),
            Kind::Float => dtype.is_floating() || dtype.is_complex(),
            Kind::Complex => dtype.is_complex(),
            Kind::String => dtype == DType::String,
            Kind::Other => false,
        }
    }
}

/// What one pass over the leaves finds.
struct Survey<'a> {
    first: Option<(&'a Value, Kind)>,
    widest: Kind,
    narrowest: Kind,
    needs_int64: bool,
    exceeds_int64: bool,
    exceeds_float32: bool,
    /// The first leaf that cannot take the wanted dtype.
    misfit: Option<&'a Value>,
}

impl<'a> Survey<'a> {
    fn note(&mut self, leaf: &'a Value, wanted: Option<DType>) {
        let kind = Kind::of(leaf);
        self.first.get_or_insert((leaf, kind));
        self.widest = if kind > self.widest { kind } else { self.widest };
        self.narrowest = if kind < self.narrowest { kind } else { self.narrowest };
        let is_wide = |int: &i64| i32::try_from(*int).is_err();
        let mut fits = wanted.is_none_or(|dtype| kind.fits(dtype));
        match leaf {
            Value::Int(int) => self.needs_int64 |= is_wide(int),
            Value::BigInt(_) => self.needs_int64 = true,
            Value::UInt(_) | Value::HugeInt(_) => {
                self.exceeds_int64 = true;
                let is_unsigned = matches!(leaf, Value::UInt(_)) && wanted == Some(DType::UInt64);
                fits &= is_unsigned || wanted.is_none_or(|dtype| Kind::Float.fits(dtype));
            }
            Value::Float(float) => self.exceeds_float32 |= float.is_finite() && (*float as f32).is_infinite(),
            Value::Array(array, _) if kind == Kind::Int => {
                self.needs_int64 |= array.ints().is_ok_and(|ints| ints.iter().any(is_wide));
            }
            _ => {}
        }
        if !fits {
            self.misfit.get_or_insert(leaf);
        }
    }

    /// Eagerly the first element decides what may follow it. A graph goes by NumPy's promotion.
    fn is_mixed(&self, eager: bool, wanted: Option<DType>) -> bool {
        match self.first.map(|(_, kind)| kind) {
            _ if self.widest >= Kind::String => self.narrowest != Kind::String || self.widest == Kind::Other,
            Some(Kind::Bool) if eager => {
                self.widest != Kind::Bool && (wanted.is_none() || self.misfit.is_some())
            }
            Some(first) if eager => first != Kind::Complex && self.widest == Kind::Complex,
            _ => false,
        }
    }

    fn natural_dtype(&self) -> DType {
        match (self.first, self.widest) {
            (None, _) => DType::Float32,
            (Some((Value::Array(array, Origin::Typed), _)), _) => array.dtype(),
            (Some((Value::Array(array, Origin::NumPy | Origin::NumPyScalar), Kind::Float)), Kind::Float) => {
                array.dtype()
            }
            (_, Kind::Bool) => DType::Bool,
            (_, Kind::Int) if self.exceeds_int64 => DType::UInt64,
            (_, Kind::Int) if self.needs_int64 => DType::Int64,
            (_, Kind::Int) => DType::Int32,
            (_, Kind::Whole | Kind::Float) => DType::Float32,
            (_, Kind::Complex) => DType::Complex128,
            _ => DType::String,
        }
    }
}

/// The value that a literal spells out.
pub fn to_array(value: &Value, want: Want) -> Result<Array> {
    if let Value::Array(array, origin) = value
        && *origin != Origin::Numbers
    {
        return retyped(array, *origin, want);
    }
    let (eager, wanted) = (context().is_eager(), want.dtype());
    let dims = nest::suggested_shape(value)?;
    let mut survey = Survey {
        first: None,
        widest: Kind::Bool,
        narrowest: Kind::Other,
        needs_int64: false,
        exceeds_int64: false,
        exceeds_float32: false,
        misfit: None,
    };
    nest::visit(value, &dims, 0, &mut |leaf| survey.note(leaf, wanted))
        .map_err(|ragged| ragged_error(ragged, &dims, eager))?;
    if let (false, Want::Exactly(dtype), Some(leaf)) = (eager, want, survey.misfit)
        && !value.is_none()
    {
        let error = error!(Type, "Expected {dtype}, but got {} of type '{}'.", leaf.str(), leaf.type_name());
        return Err(error.at(Fault::DTypeMismatch { expected: dtype, actual: survey.natural_dtype() }));
    }
    if survey.is_mixed(eager, wanted) {
        return Err(mixed_error(value, survey.first, eager));
    }
    let dtype = match wanted {
        Some(dtype) if survey.misfit.is_none() && dtype != DType::Resource => dtype,
        _ if survey.exceeds_int64 && survey.widest == Kind::Int => {
            return Err(error!(Value, "Can't convert Python sequence with out-of-range integer to Tensor."));
        }
        _ if survey.exceeds_float32 && eager && survey.natural_dtype() == DType::Float32 => {
            return Err(error!(
                Value,
                "Can't convert Python sequence with a value out of range for a double-precision float."
            )
            .hint("A plain float becomes float32, which ends near 3.4e38. Ask for float64."));
        }
        Some(expected) if want == Want::Exactly(expected) => {
            let error = error!(
                Type,
                "Cannot convert {} to EagerTensor of dtype {}",
                value.repr(),
                expected.kernel_name()
            );
            return Err(error.at(Fault::DTypeMismatch { expected, actual: survey.natural_dtype() }));
        }
        _ => survey.natural_dtype(),
    };
    write(value, dims, dtype)
}

/// NumPy casts an array to whatever is wanted, silently.
fn retyped(array: &Array, origin: Origin, want: Want) -> Result<Array> {
    let is_opaque = |dtype| matches!(dtype, DType::String | DType::Resource);
    let (expected, actual) = (want.dtype().unwrap_or(array.dtype()), array.dtype());
    match want {
        _ if expected == actual => Ok(array.clone()),
        Want::Preferably(_) if origin == Origin::Typed || is_opaque(expected) || is_opaque(actual) => {
            Ok(array.clone())
        }
        _ if is_opaque(expected) || is_opaque(actual) => Err(error!(
            Value,
            "Failed to convert a NumPy array to a Tensor (Cannot make {expected} of {actual})."
        )
        .at(Fault::DTypeMismatch { expected, actual })),
        _ => array.cast(expected),
    }
}

fn write(value: &Value, dims: Vec<i64>, dtype: DType) -> Result<Array> {
    if dtype == DType::String {
        let mut strings: Vec<Bytes> = Vec::new();
        let _ = nest::visit(value, &dims, 0, &mut |leaf| match (leaf, leaf.as_array()) {
            (Value::Text(text), _) => strings.push(text.clone().into()),
            (Value::Bytes(bytes), _) => strings.push(bytes.clone()),
            (_, array) => strings
                .extend(array.iter().flat_map(|array| (0..array.len()).map(|index| array.string(index)))),
        });
        return Array::from_strings(dims, &mut |index| Ok(strings[index].clone()));
    }
    Array::build(dtype, dims.clone(), |out| {
        let mut written = 0;
        let mut put = |leaf: &Value| {
            let (element, words) = match *leaf {
                Value::Bool(flag) => (Element::I64, [flag.into(), 0]),
                Value::Int(int) | Value::BigInt(int) => (Element::I64, [int as u64, 0]),
                Value::UInt(int) => (Element::U64, [int, 0]),
                // As an integer, so that it wraps like Python's.
                Value::Number(_)
                    if !Kind::Float.fits(dtype)
                        && let Some(int) = leaf.as_int() =>
                {
                    (Element::I64, [int as u64, 0])
                }
                Value::Float(float) | Value::Number(float) | Value::HugeInt(float) => {
                    (Element::F64, [float.to_bits(), 0])
                }
                Value::Complex(real, imaginary) => (Element::C128, [real.to_bits(), imaginary.to_bits()]),
                _ => (Element::U8, [0, 0]),
            };
            let (element, bytes) = match leaf.as_array() {
                Some(array) => (array.dtype().element(), array.bytes()),
                None => (element, &bytemuck::cast_slice(&words)[..element.width()]),
            };
            let length = bytes.len() / element.width() * dtype.width();
            kernels::cast(element, bytes, dtype.element(), &mut out[written..][..length]);
            written += length;
        };
        let _ = nest::visit(value, &dims, 0, &mut |leaf| match leaf {
            // One by one, so that they wrap as those of a short list do.
            Value::Array(array, Origin::Numbers) if !Kind::Float.fits(dtype) => {
                array.elements::<f64>().iter().for_each(|&number| put(&Value::Number(number)));
            }
            _ => put(leaf),
        });
        Ok(())
    })
}

#[cold]
fn ragged_error(Ragged { depth, is_too_deep }: Ragged, dims: &[i64], eager: bool) -> Error {
    let error = match (eager, is_too_deep) {
        (true, true) => error!(Value, "Can't convert Python sequence with mixed types to Tensor."),
        (true, false) => error!(Value, "Can't convert non-rectangular Python sequence to Tensor."),
        (false, _) => error!(
            Value,
            "setting an array element with a sequence. The requested array has an inhomogeneous shape after {depth} \
             dimensions. The detected shape was {} + inhomogeneous part.",
            tupled(&dims[..depth])
        ),
    };
    error.hint("The lists are ragged. At each depth, all must have the same length.")
}

#[cold]
fn mixed_error(value: &Value, first: Option<(&Value, Kind)>, eager: bool) -> Error {
    match (eager, first) {
        (true, Some((leaf, Kind::Other))) => error!(
            Value,
            "Attempt to convert a value ({}) with an unsupported type (<class '{}'>) to a Tensor.",
            leaf.repr(),
            leaf.type_name()
        ),
        (true, _) => error!(Value, "Can't convert Python sequence with mixed types to Tensor.")
            .hint("A tensor has one dtype. Its elements must be all numbers, all booleans or all strings."),
        (false, _) if value.is_none() => error!(Value, "None values not supported."),
        (false, _) => error!(
            Type,
            "Failed to convert elements of {} to Tensor. Consider casting elements to a supported type. See \
             https://www.tensorflow.org/api_docs/python/tf/dtypes for supported TF dtypes.",
            value.str()
        ),
    }
}
