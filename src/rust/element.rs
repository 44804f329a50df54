//! Copying elements between Rust's slices and tensors.

use crate::tensor::{Array, DType, Result};

/// A type that tensors are made from and read as: `bool`, a primitive number, or `Vec<u8>` for a string.
///
/// Reach the other dtypes with `cast`, `complex`, `math.real` and `math.imag`.
pub trait Element: Stored {}

/// Out of the reach of other crates, so that they cannot implement [`Element`].
pub trait Stored: Sized {
    const DTYPE: DType;

    /// `shape` holds as many elements as there are.
    fn store(elements: &[Self], shape: Vec<i64>) -> Result<Array>;

    /// `array` has this type's dtype.
    fn load(array: &Array) -> Vec<Self>;
}

macro_rules! numbers {
    ($($type:ty => $dtype:ident),*) => {$(
        impl Element for $type {}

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
