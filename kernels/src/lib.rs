//! Tensorpad's loops over slices. Nothing here knows a tensor.
//!
//! Entry points are not generic: they take an [`Element`] tag, or only a width when they merely move
//! data, and row-major bytes. The caller has validated shapes, axes and sizes, so a mismatch between
//! them is a bug and panics. Kernels that compute expect bytes aligned for their element, as any run of
//! whole elements in a [`Buffer`] is; casts, element-wise functions and movers take any alignment.
//!
//! To keep the binary small, only common elements have loops of their own. The rest are converted to a
//! wider element, computed there and converted back.

#[cfg(all(tensorpad_module, target_arch = "wasm32", not(target_feature = "atomics")))]
mod allocator;
mod approximations;
mod binary;
mod block;
mod buffer;
mod bundle;
mod cast;
mod chain;
mod complex;
mod convolution;
mod decompose;
mod descent;
mod element;
mod fourier;
mod lu;
mod matmul;
mod movers;
mod pooling;
pub mod random;
mod reduce;
mod relaxed;
#[cfg(feature = "relaxed")]
mod relaxed_module;
mod remainder;
mod resize;
mod room;
mod rows;
mod scatter;
mod simd;
mod slices;
mod softmax;
mod sort;
mod special;
mod sweep;
#[cfg(test)]
mod tests;
mod unary;
mod walk;
mod widening;
mod window;

pub use binary::{Binary, binary, binary_assign, pairwise};
pub use buffer::{Buffer, live_bytes};
pub use cast::cast;
pub use chain::{Leaf, Link, chain};
pub use convolution::{Convolution, Pass, convolve};
pub use decompose::{MatrixTask, for_each_matrix};
pub use descent::{Descent, Stride, descend};
pub use element::Element;
pub use fourier::{fourier, from_half_spectrum, half_spectrum};
pub use lu::{determinant, inverse, log_determinant, solve};
pub use matmul::{Factor, matmul};
pub use movers::{broadcast, copy_strided, fill, gather_rows, select, transpose, write_strided};
pub use pooling::{Pooling, pool};
pub use reduce::{Extreme, Reduction, Scan, arg_extreme, cumulative, reduce};
pub use relaxed::provide_relaxed;
pub use resize::{Between, Tap, resample, resize_bilinear, resize_nearest};
pub use scatter::{OUTSIDE, add_short_rows, flatten_coordinates};
pub use softmax::{log_softmax, softmax};
pub use sort::{Order, sort_rows};
pub use unary::{Unary, unary};
pub use window::{Slide, Window};

/// Row-major elements and their shape.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub bytes: &'a [u8],
    pub shape: &'a [i64],
}

impl View<'_> {
    /// The number of elements before `axis`, along it and after it, in a view that is not empty.
    fn around(&self, axis: usize) -> [usize; 3] {
        [count(&self.shape[..axis]), self.shape[axis] as usize, count(&self.shape[axis + 1..])]
    }

    /// The length of the last axis, or of the one `depth` before it.
    fn length_from_end(&self, depth: usize) -> usize {
        self.shape[self.shape.len() - 1 - depth] as usize
    }
}

/// The number of elements in a shape. One that is empty may have other axes of any length.
fn count(shape: &[i64]) -> usize {
    shape.iter().fold(1, |count, &length| count.wrapping_mul(length as usize))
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
    /// A matrix is not finite, or an iteration on it did not settle.
    NoConvergence,
    /// Scratch memory could not be allocated.
    OutOfMemory,
    /// The function is not defined for the element.
    Unsupported,
}
