//! A sparse tensor as a kernel sees it, and what the sparse ops share.

use std::cmp::Ordering;

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::families::array::rows::{put_rows, room_for, take};
use crate::op::{Operands, Types};
use crate::tensor::shape::{MAX_RANK, element_count, joined};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static INT64: Types = Types::exactly(DType::Int64);

/// The rows of a matrix of indices.
#[derive(Clone, Copy)]
pub struct Coordinates<'a> {
    flat: &'a [i64],
    pub count: usize,
    pub rank: usize,
}

impl<'a> Coordinates<'a> {
    pub fn of(indices: &'a Array) -> Result<Coordinates<'a>> {
        let &[count, rank] = indices.shape() else {
            bail!(InvalidArgument, "Sparse indices must be rank 2 but is rank {}", indices.rank());
        };
        // Indices without columns take no memory, however many they are.
        if rank > MAX_RANK as i64 || count > i32::MAX.into() {
            bail!(InvalidArgument, "Sparse indices of shape {} are too large", indices.spec().shape);
        }
        Ok(Coordinates { flat: indices.elements(), count: count as usize, rank: rank as usize })
    }

    pub fn at(&self, entry: usize) -> &'a [i64] {
        &self.flat[entry * self.rank..][..self.rank]
    }

    /// The entries, sorted by these axes. Equal ones keep their order.
    pub fn order(&self, axes: &[usize]) -> Result<Vec<u32>> {
        let mut order = self.selected(&|_| true)?;
        order.sort_unstable_by(|&left, &right| self.compare(left, right, axes).then(left.cmp(&right)));
        Ok(order)
    }

    /// The first entry of each run in `order` that agrees along these axes, and the number of each entry's run.
    pub fn groups(&self, order: &[u32], axes: &[usize]) -> Result<(Vec<u32>, Vec<u32>)> {
        let (mut firsts, mut groups) = (room_for(order.len())?, room_for(order.len())?);
        for group in order.chunk_by(|&left, &right| self.compare(left, right, axes).is_eq()) {
            groups.extend(std::iter::repeat_n(firsts.len() as u32, group.len()));
            firsts.push(group[0]);
        }
        Ok((firsts, groups))
    }

    fn compare(&self, left: u32, right: u32, axes: &[usize]) -> Ordering {
        let along = |entry: u32| axes.iter().map(move |&axis| self.at(entry as usize)[axis]);
        along(left).cmp(along(right))
    }

    /// The entries whose index passes a test.
    pub fn selected(&self, passes: &dyn Fn(&[i64]) -> bool) -> Result<Vec<u32>> {
        let mut entries = room_for(self.count)?;
        entries.extend((0..self.count as u32).filter(|&entry| passes(self.at(entry as usize))));
        Ok(entries)
    }
}

/// Three inputs whose shapes agree. Their indices may still be out of order or of range.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub indices: Coordinates<'a>,
    pub values: &'a Array,
    pub dims: &'a [i64],
}

impl<'a> Entries<'a> {
    /// From the positions of the indices, the values and the shape among the inputs.
    pub fn read(call: &'a Operands, [indices, values, shape]: [usize; 3]) -> Result<Entries<'a>> {
        let indices = Coordinates::of(call.array(indices))?;
        call.check_rank(values, 1, Some(1), "Sparse values must be rank 1 but is rank {rank}")?;
        call.check_rank(shape, 1, Some(1), "Sparse shape must be rank 1 but is rank {rank}")?;
        let (values, dims) = (call.array(values), call.array(shape).elements());
        if indices.count != values.len() {
            let (indices, values) = (indices.count, values.len());
            bail!(
                InvalidArgument,
                "Number of elements in indices ({indices}) and values ({values}) do not match"
            );
        }
        if indices.rank != dims.len() {
            bail!(
                InvalidArgument,
                "Index rank ({}) and shape rank ({}) do not match",
                indices.rank,
                dims.len()
            );
        }
        Ok(Entries { indices, values, dims })
    }

    pub fn check_range(&self) -> Result<()> {
        let Some(&entry) = self.indices.selected(&|index| !is_within(index, self.dims))?.first() else {
            return Ok(());
        };
        let index = joined(self.indices.at(entry as usize), ", ", "-1");
        bail!(InvalidArgument, "Sparse index tuple indices[{entry}, :] = [{index}] is out of bounds")
    }
}

/// Fails unless a dense tensor could have this shape, memory aside. Gives its number of elements.
pub fn dense_size(dims: &[i64]) -> Result<i64> {
    if let Some(dim) = dims.iter().find(|&&dim| dim < 0) {
        bail!(InvalidArgument, "Expected shape dimensions to be non-negative, got {dim}");
    }
    element_count(dims)
}

pub fn is_within(index: &[i64], dims: &[i64]) -> bool {
    index.iter().zip(dims).all(|(coordinate, &dim)| (0..dim).contains(coordinate))
}

/// The place of an index in a dense tensor. It is meaningless for one that is out of range.
pub fn flat_position(index: &[i64], dims: &[i64]) -> i64 {
    index.iter().zip(dims).fold(0, |position: i64, (&at, &dim)| position.wrapping_mul(dim).wrapping_add(at))
}

/// These rows of an array.
pub fn picked(array: &Array, rows: &[u32]) -> Result<Array> {
    take(array, 0, rows.len() as i64, &mut |place| rows[place as usize].into())
}

/// Writes each of `values` at one of `rows`, or combines it with what is there.
pub fn put(mut target: Array, rows: &[u32], values: &Array, combine: Option<Binary>) -> Result<Array> {
    if !values.is_empty() {
        put_rows(&mut target, rows, values, combine)?;
    }
    Ok(target)
}

/// A matrix of indices, each row of which `write` fills.
pub fn indices_from(count: usize, rank: usize, write: &mut dyn FnMut(usize, &mut [i64])) -> Result<Array> {
    Array::build(DType::Int64, vec![count as i64, rank as i64], |out| {
        let rows = bytemuck::cast_slice_mut::<u8, i64>(out).chunks_mut(rank);
        rows.enumerate().for_each(|(entry, index)| write(entry, index));
        Ok(())
    })
}

/// Inference for the parts of a result with an unknown number of entries.
pub fn sparse_specs(dtype: DType, rank: i64) -> Vec<Spec> {
    let shapes = [vec![UNKNOWN, rank], vec![UNKNOWN], vec![rank]].map(PartialShape::from);
    [DType::Int64, dtype, DType::Int64]
        .into_iter()
        .zip(shapes)
        .map(|(dtype, shape)| Spec::new(dtype, shape))
        .collect()
}

/// For an op that kept some of `count` entries in their order: the gradient of each, from those of the `kept` ones.
/// `became` tells whether an entry is the one with that index.
pub fn spread(
    grad: &Array,
    count: usize,
    kept: Coordinates,
    became: &dyn Fn(usize, &[i64]) -> bool,
) -> Result<Array> {
    let mut places = room_for(kept.count)?;
    for entry in 0..count {
        if places.len() < kept.count && became(entry, kept.at(places.len())) {
            places.push(entry as u32);
        }
    }
    if grad.shape() != [places.len() as i64] {
        bail!(
            InvalidArgument,
            "A gradient of shape {} does not fit {} entries",
            grad.spec().shape,
            places.len()
        );
    }
    put(Array::zeros(grad.dtype(), vec![count as i64])?, &places, grad, None)
}
