//! From numbers, strings, lists and arrays to a value.

use tensorpad_kernels::{self as kernels, Element};

use super::nest::{self, Ragged};
use super::survey::{Kind, Survey};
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

/// The value that a literal spells out.
pub fn to_array(value: &Value, want: Want) -> Result<Array> {
    if let Value::Array(array, origin) = value
        && *origin != Origin::Numbers
    {
        return retyped(array, *origin, want);
    }
    let (eager, wanted) = (context().is_eager(), want.dtype());
    let dims = nest::suggested_shape(value)?;
    let mut survey = Survey::EMPTY;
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
        (true, Some((leaf, Kind::Other))) => {
            let error = error!(
                Value,
                "Attempt to convert a value ({}) with an unsupported type (<class '{}'>) to a Tensor.",
                leaf.repr(),
                leaf.type_name()
            );
            if leaf.is_none() { error.of_kind(crate::tensor::ErrorKind::NoneAsTensor) } else { error }
        }
        (true, _) => error!(Value, "Can't convert Python sequence with mixed types to Tensor.")
            .hint("A tensor has one dtype. Its elements must be all numbers, all booleans or all strings."),
        (false, _) if value.is_none() => {
            error!(Value, "None values not supported.").of_kind(crate::tensor::ErrorKind::NoneAsTensor)
        }
        (false, _) => {
            let error = error!(
                Type,
                "Failed to convert elements of {} to Tensor. Consider casting elements to a supported type. See \
                 https://www.tensorflow.org/api_docs/python/tf/dtypes for supported TF dtypes.",
                value.str()
            );
            let hint =
                "A static shape has None for an unknown length. Use -1, or take the length from tf.shape.";
            if value.leaves().iter().any(Value::is_none) { error.hint(hint) } else { error }
        }
    }
}
