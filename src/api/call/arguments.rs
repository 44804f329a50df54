//! Reading an argument that is not a tensor.

use std::rc::Rc;

use super::{Class, Origin, Value};
use crate::runtime::Variable;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Array, DType, ErrorKind, PartialShape, Result, Scalar, UNKNOWN, bail, error};

impl Value {
    /// The values of a NumPy array or an eager tensor.
    pub fn as_array(&self) -> Option<&Array> {
        match self {
            Value::Array(array, _) => Some(array),
            Value::Tensor(tensor) => tensor.array(),
            _ => None,
        }
    }

    fn as_scalar(&self) -> Option<Scalar> {
        match self {
            Value::Variable(variable) => {
                variable.value().filter(|array| array.rank() == 0).map(|array| array.scalar(0))
            }
            _ => self.as_array().filter(|array| array.rank() == 0).map(|array| array.scalar(0)),
        }
    }

    /// What Python's `operator.index` accepts, and JavaScript's whole numbers.
    pub fn as_int(&self) -> Option<i64> {
        match *self {
            Value::Int(value) | Value::BigInt(value) => Some(value),
            Value::Bool(value) => Some(value.into()),
            Value::Number(value) => {
                (value as i64 as f64 == value && value < i64::MAX as f64).then_some(value as i64)
            }
            _ => match self.as_scalar()? {
                Scalar::Int(value) => Some(value),
                Scalar::UInt(value) => value.try_into().ok(),
                _ => None,
            },
        }
    }

    /// Any real number.
    pub fn as_float(&self) -> Option<f64> {
        match (self, self.as_scalar()) {
            (&(Value::Float(value) | Value::Number(value) | Value::HugeInt(value)), _) => Some(value),
            (&Value::UInt(value), _) | (_, Some(Scalar::UInt(value))) => Some(value as f64),
            (_, Some(Scalar::Float(value))) => Some(value),
            _ => self.as_int().map(|value| value as f64),
        }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            Value::Bytes(bytes) => std::str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    fn expected(&self, kind: &str, parameter: &str) -> crate::tensor::Error {
        error!(Type, "Expected {kind} for argument '{parameter}' not {}.", self.repr())
    }

    /// An integer attribute. Like the three below, it fails as TensorFlow's generated ops do.
    pub fn int(&self, parameter: &str) -> Result<i64> {
        self.as_int().ok_or_else(|| self.expected("int", parameter))
    }

    pub fn float(&self, parameter: &str) -> Result<f64> {
        self.as_float().ok_or_else(|| self.expected("float", parameter))
    }

    pub fn text(&self, parameter: &str) -> Result<&str> {
        self.as_text().ok_or_else(|| self.expected("string", parameter))
    }

    /// One integer, or a list or vector of them.
    pub fn ints(&self, parameter: &str) -> Result<Vec<i64>> {
        match (self.items(), self.as_array()) {
            (Some(items), _) => items.iter().map(|item| item.int(parameter)).collect::<Result<Vec<_>>>(),
            (_, Some(array)) if array.rank() == 1 && array.dtype().is_integer() => array.ints(),
            _ => Ok(vec![self.int(parameter)?]),
        }
    }

    /// Python's `bool`, for a flag.
    pub fn flag(&self) -> bool {
        match self {
            Value::None => false,
            Value::Text(text) => !text.is_empty(),
            Value::List(items) | Value::Tuple(items) => !items.is_empty(),
            _ => self.as_float() != Some(0.0) && self.as_scalar() != Some(Scalar::Bool(false)),
        }
    }

    /// A `name` argument. Empty when there is none.
    pub fn name(&self) -> Result<&str> {
        match self {
            Value::None => Ok(""),
            _ => self.as_text().ok_or_else(|| {
                error!(Type, "expected string or bytes-like object, got '{}'", self.type_name())
                    .hint("A name is text. Check the order of the arguments.")
            }),
        }
    }

    pub fn variable(&self) -> Result<Rc<Variable>> {
        if let Value::Variable(variable) = self {
            Ok(variable.clone())
        } else {
            Err(self.wrong_class(Class::Variable))
        }
    }

    pub fn dtype(&self) -> Result<DType> {
        let dtype = match self {
            Value::DType(dtype) => Some(*dtype),
            Value::Text(name) => DType::from_name(name),
            // In JavaScript, `zeros(2, 3)` is a slip, and no wish for the dtype whose enum is 3.
            Value::Number(_) => None,
            _ => self.as_int().filter(|_| !self.is_tensor()).and_then(DType::from_enum),
        };
        dtype.ok_or_else(|| {
            error!(Type, "Cannot convert the argument `type_value`: {} to a TensorFlow DType.", self.repr())
                .of_kind(ErrorKind::NotADtype)
        })
    }

    pub fn optional_dtype(&self) -> Result<Option<DType>> {
        self.given().map(Value::dtype).transpose()
    }

    /// What `tf.TensorShape` makes of this.
    pub fn partial_shape(&self) -> Result<PartialShape> {
        let dims = match (self, self.as_array()) {
            (Value::None, _) => return Ok(PartialShape::UNKNOWN_RANK),
            (Value::Shape(shape), _) => return Ok(shape.clone()),
            (Value::List(items) | Value::Tuple(items), _) => {
                items.iter().map(Value::dimension).collect::<Result<Vec<_>>>()?
            }
            (_, Some(array)) if array.rank() == 1 && array.len() <= MAX_RANK => {
                let item = |index| match array.scalar(index) {
                    Scalar::Int(dim) => Value::Int(dim).dimension(),
                    Scalar::Float(dim) if matches!(self, Value::Array(_, Origin::Numbers)) => {
                        Value::Number(dim).dimension()
                    }
                    _ => self.dimension(),
                };
                (0..array.len()).map(item).collect::<Result<Vec<_>>>()?
            }
            _ => vec![self.dimension()?],
        };
        if dims.len() > MAX_RANK {
            bail!(Value, "Too many dimensions: {}, and the most is {MAX_RANK}", dims.len());
        }
        Ok(dims.into())
    }

    /// One dimension of a shape: [`UNKNOWN`] for None.
    pub fn dimension(&self) -> Result<i64> {
        match self.as_int() {
            Some(dim) if dim < 0 => bail!(Value, "Dimension {dim} must be >= 0"),
            Some(dim) => Ok(dim),
            None if self.is_none() => Ok(UNKNOWN),
            None => bail!(
                Type,
                "Dimension value must be integer or None or have an __index__ method, got value '{}' with type \
                 '<class '{}'>'",
                self.repr(),
                self.type_name()
            ),
        }
    }

    /// Refuses an argument that TensorFlow has for distribution, compilers or experiments.
    pub fn refuse_unless_none(&self, parameter: &str) -> Result<()> {
        match self {
            Value::None => Ok(()),
            _ => bail!(
                NotInTensorpad,
                "The argument `{parameter}` is not in Tensorpad. Leave it at its default."
            ),
        }
    }
}
