//! A regular part of a tensor, which slices, splits, pads and reversals read or write.

use tensorpad_kernels::{self as kernels, View};

use crate::tensor::{Array, Result, shape};

/// Evenly spaced elements along each axis of a row-major tensor.
///
/// The arithmetic wraps, which only happens where the window is empty and nothing is copied.
#[derive(Clone)]
pub struct Window {
    offset: isize,
    strides: Vec<isize>,
    pub dims: Vec<i64>,
}

impl Window {
    pub fn whole(dims: &[i64]) -> Window {
        Window { offset: 0, strides: shape::strides(dims), dims: dims.to_vec() }
    }

    /// Keeps `length` positions of an axis: `start`, `start + step` and so on.
    pub fn narrow(&mut self, axis: usize, start: i64, length: i64, step: i64) {
        let stride = &mut self.strides[axis];
        self.offset = self.offset.wrapping_add(stride.wrapping_mul(start as isize));
        *stride = stride.wrapping_mul(step as isize);
        self.dims[axis] = length;
    }

    /// The run of `length` positions from `start` along one axis of a tensor.
    pub fn along(dims: &[i64], axis: usize, start: i64, length: i64) -> Window {
        let mut window = Window::whole(dims);
        window.narrow(axis, start, length, 1);
        window
    }

    /// The window's elements. A window on everything shares the storage.
    pub fn read(&self, source: &Array) -> Result<Array> {
        if self.offset == 0 && self.dims == source.shape() {
            return Ok(source.clone());
        }
        source.rearranged(self.dims.clone(), &mut |out| {
            let width = source.dtype().width();
            kernels::copy_strided(
                width,
                source.bytes(),
                self.offset as usize,
                &self.strides,
                &self.dims,
                out,
            );
            Ok(())
        })
    }

    /// Overwrites the window in `target` with `values`, which has as many elements.
    pub fn write(&self, target: &mut [u8], values: &Array) {
        let source = View { bytes: values.bytes(), shape: &self.dims };
        kernels::write_strided(values.dtype().width(), target, self.offset as usize, &self.strides, source);
    }
}
