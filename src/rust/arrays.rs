//! Tensors as ndarray's arrays, and back.

use ndarray::{ArrayBase, ArrayD, ArrayViewD, Data, Dimension, ShapeError};

use super::element::check_dtype;
use super::{Element, Error, Number, Result, Value};
use crate::api::call::Value as Inner;
use crate::api::reading::read;
use crate::tensor::{Array, error};

impl Value {
    /// A copy of a tensor or a variable, as an array of the same shape.
    ///
    /// ```
    /// use tensorpad::{call, ndarray::array};
    ///
    /// let identity = call("eye", (2,))?.to_array::<f32>()?;
    /// assert_eq!(identity, array![[1.0, 0.0], [0.0, 1.0]].into_dyn());
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_vec`](Value::to_vec) does, and for an empty tensor whose other dimensions are too large
    /// for ndarray.
    pub fn to_array<T: Element>(&self) -> Result<ArrayD<T>> {
        let array = read(&self.0)?;
        check_dtype::<T>(&array)?;
        ArrayD::from_shape_vec(dimensions(&array), T::load(&array)).map_err(too_large)
    }

    /// Lends a tensor's elements without copying them.
    ///
    /// ```
    /// use tensorpad::call;
    ///
    /// let grid = call("constant", ([[1, 2, 3], [4, 5, 6]],))?;
    /// let view = grid.view::<i32>()?;
    /// assert_eq!((view[[1, 0]], view.sum()), (4, 21));
    /// assert!(grid.view::<f32>().is_err());
    /// assert!(call("Variable", (&grid,))?.view::<i32>().is_err());
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails as [`to_array`](Value::to_array) does, and for a variable, which could change under the view.
    pub fn view<T: Number>(&self) -> Result<ArrayViewD<'_, T>> {
        let array = match &self.0 {
            Inner::Tensor(tensor) => tensor.array(),
            _ => None,
        };
        let array = array.ok_or_else(|| {
            error!(Type, "Only an eager tensor can lend its elements, and this is a {}.", self.0.type_name())
                .hint("Call a variable's read_value first, or run a graph's tensor in a session.")
        })?;
        check_dtype::<T>(array)?;
        ArrayViewD::from_shape(dimensions(array), array.elements()).map_err(too_large)
    }
}

/// A dimension past `usize` becomes one that ndarray refuses.
fn dimensions(array: &Array) -> Vec<usize> {
    array.shape().iter().map(|&length| length.try_into().unwrap_or(usize::MAX)).collect()
}

fn too_large(_: ShapeError) -> Error {
    error!(Value, "The tensor's dimensions are too large for ndarray.").into()
}

/// Copies an array or a view, of any layout, into a tensor. Fails if memory runs out.
///
/// ```
/// use tensorpad::{Value, call, ndarray::array};
///
/// let matrix = array![[1.0, 2.0], [3.0, 4.0]];
/// let product = call("matmul", (Value::try_from(&matrix)?, Value::try_from(&matrix.t())?))?;
/// assert_eq!(product.to_array::<f64>()?, matrix.dot(&matrix.t()).into_dyn());
/// # Ok::<(), tensorpad::Error>(())
/// ```
impl<T: Element + Clone, S: Data<Elem = T>, D: Dimension> TryFrom<&ArrayBase<S, D>> for Value {
    type Error = Error;

    fn try_from(array: &ArrayBase<S, D>) -> Result<Value> {
        let shape: Vec<i64> = array.shape().iter().map(|&length| length as i64).collect();
        if let Some(elements) = array.as_slice() {
            return Value::tensor(elements, &shape);
        }
        // A broadcast view can stand for more elements than memory holds.
        let mut elements = Vec::new();
        elements.try_reserve_exact(array.len()).map_err(crate::tensor::Error::from)?;
        elements.extend(array.iter().cloned());
        Value::tensor(&elements, &shape)
    }
}

/// As [`Value::to_array`].
///
/// ```
/// use tensorpad::{call, ndarray::ArrayD};
///
/// let flags = ArrayD::<bool>::try_from(&call("greater", ([1, 5], 2))?)?;
/// assert_eq!(flags.as_slice(), Some(&[false, true][..]));
/// # Ok::<(), tensorpad::Error>(())
/// ```
impl<T: Element> TryFrom<&Value> for ArrayD<T> {
    type Error = Error;

    fn try_from(value: &Value) -> Result<ArrayD<T>> {
        value.to_array()
    }
}
