//! Reading and writing a tensor at computed positions.

pub use tensorpad_kernels::OUTSIDE;
use tensorpad_kernels::{self as kernels, Binary};

use crate::families::linalg::stage::same_length;
use crate::op::{Applied, Attributes, Backward, Op, Term};
use crate::tensor::shape::product;
use crate::tensor::{Array, DType, PartialShape, Result};

/// Replaces one axis of `source` by `count` of its positions. `position` is asked for each in turn, and
/// only if the result has elements.
pub fn take(source: &Array, axis: usize, count: i64, position: &mut dyn FnMut(i64) -> i64) -> Result<Array> {
    let mut dims = source.shape().to_vec();
    dims[axis] = count;
    source.rearranged(dims, &mut |out| {
        let mut rows = room_for(count as usize)?;
        rows.extend((0..count).map(|place| position(place) as u32));
        copy_rows(source, axis, &rows, 1, out);
        Ok(())
    })
}

/// The shape of one row of `data`, which has a row for each element of a tensor of shape `prefix`.
pub fn after_prefix(data: &PartialShape, prefix: &PartialShape) -> Result<PartialShape> {
    let (Some(dims), Some(leading)) = (data.dims(), prefix.dims()) else {
        return Ok(PartialShape::UNKNOWN_RANK);
    };
    data.require_rank(leading.len(), None)?;
    for axis in 0..leading.len() as i64 {
        same_length(data, axis, prefix, axis)?;
    }
    Ok(dims[leading.len()..].into())
}

/// An empty list with room for `count` rows.
pub fn room_for(count: usize) -> Result<Vec<u32>> {
    let mut rows = Vec::new();
    rows.try_reserve_exact(count)?;
    Ok(rows)
}

/// Fills `out`, which is not empty, with `rows` of an axis. Each of `batches` equal parts of `source` has
/// its own part of `rows`.
pub fn copy_rows(source: &Array, axis: usize, rows: &[u32], batches: usize, out: &mut [u8]) {
    let row_bytes = product(&source.shape()[axis + 1..]) * source.dtype().width();
    let (count, blocks_per_batch) = (rows.len() / batches, product(&source.shape()[..axis]) / batches);
    let blocks = source.bytes().chunks_exact(source.shape()[axis] as usize * row_bytes);
    for (index, (block, out)) in blocks.zip(out.chunks_exact_mut(count * row_bytes)).enumerate() {
        kernels::gather_rows(row_bytes, block, &rows[index / blocks_per_batch * count..][..count], out);
    }
}

/// Lets `write` change `target` with `values`: in place, unless another array shares its storage.
pub fn modify(
    target: &mut Array,
    values: &Array,
    write: &mut dyn FnMut(&mut [u8], &Array) -> Result<()>,
) -> Result<()> {
    if target.dtype() != DType::String
        && let Some(bytes) = target.bytes_mut()
    {
        return write(bytes, values);
    }
    let pooled = Array::pooled(&[target, values])?;
    *target = pooled[0].rearranged(target.shape().to_vec(), &mut |out| {
        out.copy_from_slice(pooled[0].bytes());
        write(out, &pooled[1])
    })?;
    Ok(())
}

/// Overwrites `rows` of `target` with those of `updates`, which is not empty, or combines the two. It
/// goes in order, so a row that is named twice is updated twice.
pub fn put_rows(target: &mut Array, rows: &[u32], updates: &Array, combine: Option<Binary>) -> Result<()> {
    let (dtype, row_bytes) = (updates.dtype(), updates.bytes().len() / rows.len());
    let (mut updates, mut combine) = (updates.clone(), combine);
    match combine {
        Some(Binary::Add) if dtype == DType::Bool => combine = Some(Binary::Or),
        // Unlike `maximum` and `minimum`, these pass over an update that is NaN.
        Some(extreme @ (Binary::Maximum | Binary::Minimum)) if dtype.is_floating() => {
            let neutral = if extreme == Binary::Minimum { f64::INFINITY } else { f64::NEG_INFINITY };
            let mut values = updates.floats()?;
            values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = neutral);
            updates = Array::from_floats(dtype, updates.shape().to_vec(), &values)?;
        }
        _ => {}
    }
    modify(target, &updates, &mut |out, updates| {
        if combine == Some(Binary::Add)
            && kernels::add_short_rows(dtype.element(), rows, updates.bytes(), out)
        {
            return Ok(());
        }
        let mut rest = updates.bytes();
        for run in rows.chunk_by(|&row, &next| next != OUTSIDE && row.checked_add(1) == Some(next)) {
            let update;
            (update, rest) = rest.split_at(run.len() * row_bytes);
            if run[0] != OUTSIDE {
                let place = &mut out[run[0] as usize * row_bytes..][..update.len()];
                match combine {
                    Some(op) => kernels::binary_assign(op, dtype.element(), place, update)?,
                    None => place.copy_from_slice(update),
                }
            }
        }
        Ok(())
    })
}

/// The gradient of any op that copies elements of its first input, some perhaps many times.
pub fn copied_back<A: Attributes + Clone>(op: &'static Op<A>, backward: &Backward<A>) -> Term {
    let rest = backward.later_inputs();
    sum_at_origins(backward, &|positions| positions.apply(op, &rest, backward.attrs.clone()))
}

/// Learns where each element of the output came from by letting `copy` treat the first input's positions
/// as the op treated its elements, and sums the gradient there.
pub fn sum_at_origins(backward: &Applied, copy: &dyn Fn(Term) -> Term) -> Term {
    let (input, grad) = (backward.input(0), backward.grad());
    let size = input.clone().size();
    let origins = copy(size.clone().range().reshape(input.shape())).reshape(input.ints(&[-1, 1]));
    grad.reshape(input.ints(&[-1])).sum_at(origins, size.expand_dims(0)).reshape(input.shape())
}
