//! Copying elements between Rust's slices and tensors.

use crate::tensor::{Array, DType, Result, error};

/// A type that tensors are made from and read as: `bool`, a primitive number, or `Vec<u8>` for a string.
///
/// Reach the other dtypes with `cast`, `complex`, `math.real` and `math.imag`.
pub trait Element: Stored {}

/// An [`Element`] that a tensor holds as Rust does, so that [`Value::view`](super::Value::view) can lend it.
///
/// ```
/// use tensorpad::{Number, Result, Value};
///
/// fn first<T: Number>(tensor: &Value) -> Result<Option<T>> {
///     Ok(tensor.view()?.first().copied())
/// }
/// assert_eq!(first::<u8>(&Value::tensor(&[7_u8, 8], &[2])?)?, Some(7));
/// # Ok::<(), tensorpad::Error>(())
/// ```
pub trait Number: Element + bytemuck::Pod {}

/// Out of the reach of other crates, so that they cannot implement [`Element`].
pub trait Stored: Sized {
    const DTYPE: DType;

    /// `shape` holds as many elements as there are.
    fn store(elements: &[Self], shape: Vec<i64>) -> Result<Array>;

    /// `array` has this type's dtype.
    fn load(array: &Array) -> Vec<Self>;
}

/// Fails unless the array's elements are `T`s.
pub(super) fn check_dtype<T: Element>(array: &Array) -> Result<()> {
    if array.dtype() != T::DTYPE {
        let error = error!(Type, "The elements are {}, not {}.", array.dtype(), T::DTYPE);
        return Err(error.hint("Cast the tensor first."));
    }
    Ok(())
}

macro_rules! numbers {
    ($($type:ty => $dtype:ident),*) => {$(
        impl Element for $type {}

        impl Number for $type {}

        impl Stored for $type {
            const DTYPE: DType = DType::$dtype;

            fn store(elements: &[Self], shape: Vec<i64>) -> Result<Array> {
                Array::from_elements(Self::DTYPE, shape, Self::DTYPE.element(), bytemuck::cast_slice(elements))
            }

            fn load(array: &Array) -> Vec<Self> {
                array.elements().to_vec()
            }
        }
    )*};
}

numbers!(
    f32 => Float32, f64 => Float64, i8 => Int8, i16 => Int16, i32 => Int32, i64 => Int64, u8 => UInt8,
    u16 => UInt16, u32 => UInt32, u64 => UInt64
);

impl Element for bool {}

impl Stored for bool {
    const DTYPE: DType = DType::Bool;

    fn store(elements: &[Self], shape: Vec<i64>) -> Result<Array> {
        Array::from_elements(Self::DTYPE, shape, Self::DTYPE.element(), bytemuck::cast_slice(elements))
    }

    fn load(array: &Array) -> Vec<Self> {
        array.bytes().iter().map(|&byte| byte != 0).collect()
    }
}

impl Element for Vec<u8> {}

impl Stored for Vec<u8> {
    const DTYPE: DType = DType::String;

    fn store(elements: &[Self], shape: Vec<i64>) -> Result<Array> {
        Array::from_strings(shape, &mut |index| Ok(elements[index].as_slice().into()))
    }

    fn load(array: &Array) -> Vec<Self> {
        (0..array.len()).map(|index| array.string(index).to_vec()).collect()
    }
}
