//! Arguments and results.

use std::fmt;
use std::str::FromStr;

use super::element::check_dtype;
use super::{Argument, Arguments, Element, Error, Result, call, invoke};
use crate::api::call::{Class, Value as Inner};
use crate::api::reading::read;
use crate::api::typed_text;
use crate::tensor::shape::{element_count, tupled};
use crate::tensor::{DType, Tensor, UNKNOWN, error};

/// An argument or a result, as dynamic as a Python object: a tensor, a variable, a graph, a number, a list.
///
/// Clones of a tensor share its storage, which is freed with the last of them. `Display` is Python's `str`,
/// and `Debug` its `repr`.
///
/// Numbers, text, dtypes, options, arrays and vectors convert to values, and from there to tensors by
/// Python's rules: integers are int32 and floats float32, unless the call asks for another dtype.
#[derive(Clone)]
pub struct Value(pub(super) Inner);

impl Value {
    /// Python's `None`, which also stands for an unknown dimension.
    pub const NONE: Value = Value(Inner::None);

    /// A tensor that holds a copy of `elements`, in row-major order, and has their dtype.
    ///
    /// ```
    /// use tensorpad::{DType, Value};
    ///
    /// let pixels = Value::tensor(&[0_u8, 64, 128, 255], &[2, 2])?;
    /// assert_eq!(pixels.dtype(), Some(DType::UInt8));
    /// assert_eq!(pixels.shape(), Some(vec![Some(2), Some(2)]));
    /// assert_eq!(pixels.index(":, -1")?.to_vec::<u8>()?, [64, 255]);
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the shape holds another number of elements, or if memory runs out.
    pub fn tensor<T: Element>(elements: &[T], shape: &[i64]) -> Result<Value> {
        let (given, held) = (elements.len(), element_count(shape)?);
        if given as i64 != held {
            Err(error!(Value, "The shape {} holds {held} elements, but {given} were given.", tupled(shape)))?;
        }
        Ok(Value(Tensor::from(T::store(elements, shape.to_vec())?).into()))
    }

    /// Python's `dict`, such as a session's feeds.
    pub fn dict<K: Into<Value>, V: Into<Value>>(entries: impl IntoIterator<Item = (K, V)>) -> Value {
        Value(Inner::Dict(entries.into_iter().map(|(key, value)| (key.into().0, value.into().0)).collect()))
    }

    /// Whether this is `None`, as is the gradient of a source that the target does not depend on.
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    /// The dtype of a tensor or a variable.
    pub fn dtype(&self) -> Option<DType> {
        self.0.tensor_dtype()
    }

    /// The dimensions of a tensor or a variable, if its rank is known. A graph may not know each.
    pub fn shape(&self) -> Option<Vec<Option<i64>>> {
        let shape = match &self.0 {
            Inner::Tensor(tensor) => tensor.shape(),
            Inner::Variable(variable) => variable.spec().shape,
            _ => return None,
        };
        Some(shape.dims()?.iter().map(|&dim| (dim != UNKNOWN).then_some(dim)).collect())
    }

    /// The items of a list or a tuple, or the values of a dict or a named tuple, in order.
    pub fn items(&self) -> Option<Vec<Value>> {
        match &self.0 {
            Inner::Record(_, fields) => Value(Inner::clone(fields)).items(),
            Inner::Dict(entries) => Some(entries.iter().map(|(_, value)| Value(value.clone())).collect()),
            other => Some(other.items()?.iter().cloned().map(Value).collect()),
        }
    }

    /// A copy of the elements of a tensor or a variable, in row-major order.
    ///
    /// # Errors
    ///
    /// Fails if `T` is not the dtype, and for a graph's tensor, which has no value until a session runs it.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        let array = read(&self.0)?;
        check_dtype::<T>(&array)?;
        Ok(T::load(&array))
    }

    /// What Python's square brackets select of a tensor or a variable, as in `x.index("1:, ..., None")`.
    ///
    /// # Errors
    ///
    /// Fails for an entry that is not an integer, a slice, `...` or `None`, and for an index out of range.
    pub fn index(&self, subscript: &str) -> Result<Value> {
        let entries: crate::tensor::Result<_> =
            subscript.split(',').map(typed_text::parse_subscript).collect();
        call("core.index", (self, Value(Inner::Tuple(entries?))))
    }

    /// Calls a method, or with no arguments reads a property.
    ///
    /// ```
    /// let total = tensorpad::call("Variable", ([1, 2],))?;
    /// total.call("assign_add", ([10, 20],))?;
    /// assert_eq!(total.to_vec::<i32>()?, [11, 22]);
    /// assert_eq!(total.call("name", ())?.to_string(), "Variable:0");
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`call`] does.
    pub fn call(&self, method: &str, arguments: impl Arguments) -> Result<Value> {
        let class = match self.0.class() {
            Some(Class::EagerTensor | Class::SymbolicTensor) => "Tensor",
            Some(Class::Variable) => "Variable",
            _ => self.0.type_name(),
        };
        invoke(&format!("{class}.{method}"), [vec![Argument::from(self)], arguments.into_list()].concat())
    }

    /// Python's `with`: runs `block` while a tape records, or within a session or a scope such as a graph's
    /// `as_default`. It leaves again even if `block` fails or panics.
    ///
    /// ```
    /// use tensorpad::call;
    ///
    /// let (x, tape) = (call("Variable", (3.0,))?, call("GradientTape", ())?);
    /// let y = tape.with(|| call("square", (&x,)))?;
    /// assert_eq!(tape.call("gradient", (y, x))?.to_vec::<f32>()?, [6.0]);
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if this value opens no block, or if `block` does.
    pub fn with<T>(&self, block: impl FnOnce() -> Result<T>) -> Result<T> {
        struct Entered<'a>(&'a Value);

        impl Drop for Entered<'_> {
            fn drop(&mut self) {
                // What could be entered can be left.
                let _ = self.0.call("exit", ());
            }
        }

        self.call("enter", ())?;
        let _entered = Entered(self);
        block()
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.str())
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.repr())
    }
}

/// Reads a value as people type it: a Python literal, a printed NumPy array or a spreadsheet's rows.
///
/// ```
/// use tensorpad::Value;
///
/// assert_eq!("1\t2.5\n3\t−4".parse::<Value>()?.to_string(), "[[1, 2.5], [3, -4]]");
/// assert_eq!("? x 3".parse::<Value>()?.to_string(), "[None, 3]");
/// # Ok::<(), tensorpad::Error>(())
/// ```
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Value> {
        Ok(Value(typed_text::parse(text)?))
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value(Inner::$variant(value.into()))
            }
        }
    )*};
}

value_from!(
    bool => Bool, i32 => Int, i64 => Int, f32 => Float, f64 => Float, &str => Text, String => Text,
    DType => DType
);

impl From<&Value> for Value {
    fn from(value: &Value) -> Value {
        value.clone()
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::NONE, T::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value(Inner::list(items.into_iter().map(|item| item.into().0)))
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Vec::from(items).into()
    }
}
