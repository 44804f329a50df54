//! Tensorpad's loops over slices. Nothing here knows a tensor.
//!
//! Entry points are not generic: they take an [`Element`] tag, or only a width when they merely move
//! data, and row-major bytes. The caller has validated shapes, axes and sizes, so a mismatch between
//! them is a bug and panics. Kernels that compute expect bytes aligned for their element, as any run of
//! whole elements in a [`Buffer`] is; casts, element-wise functions and movers take any alignment.
//!
//! To keep the binary small, only common elements have loops of their own. The rest are converted to a
//! wider element, computed there and converted back.

mod binary;
mod buffer;
mod cast;
mod complex;
mod element;
mod movers;
mod simd;
mod walk;

pub use binary::{Binary, binary, binary_assign};
pub use buffer::{Buffer, live_bytes};
pub use cast::cast;
pub use element::Element;
pub use movers::{broadcast, copy_strided, fill, gather_rows, transpose, write_strided};

/// Row-major elements and their shape.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub bytes: &'a [u8],
    pub shape: &'a [i64],
}

/// Why a kernel gave no result. Its output is then unspecified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// An integer was divided by zero.
    DivisionByZero,
    /// An integer was raised to a negative power.
    NegativePower,
    /// A matrix has no inverse.
    Singular,
    /// Scratch memory could not be allocated.
    OutOfMemory,
    /// The function is not defined for the element.
    Unsupported,
}
