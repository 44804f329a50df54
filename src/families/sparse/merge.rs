//! Bringing the entries of two sparse tensors together.

use std::cmp::Ordering;

use super::entries::{Coordinates, Entries};
use crate::families::array::rows::room_for;
use crate::op::Operands;
use crate::tensor::shape::joined;
use crate::tensor::{Result, bail};

/// The first six inputs, as two sparse tensors of one shape.
pub fn operands<'a>(call: &'a Operands) -> Result<[Entries<'a>; 2]> {
    let (a, b) = (Entries::read(call, [0, 1, 2])?, Entries::read(call, [3, 4, 5])?);
    if a.dims.is_empty() {
        bail!(InvalidArgument, "Input shapes must not be empty");
    }
    if a.dims.len() != b.dims.len() {
        let [a, b] = [a.dims, b.dims].map(|dims| joined(dims, " ", "-1"));
        bail!(InvalidArgument, "Operands do not have the same ranks; got shapes: {a} and {b}");
    }
    if let Some(axis) = (0..a.dims.len()).find(|&axis| a.dims[axis] != b.dims[axis]) {
        let (a, b) = (a.dims[axis], b.dims[axis]);
        bail!(InvalidArgument, "Operands' shapes do not match: got {a} and {b} for dimension {axis}");
    }
    Ok([a, b])
}

/// Two lists of indices, which are taken to be sorted, as one.
pub struct Merged<'a> {
    pub indices: Vec<&'a [i64]>,
    /// Where each entry of either list went.
    pub places: [Vec<u32>; 2],
    /// The places that have an entry of both lists.
    pub shared: Vec<u32>,
}

pub fn merged<'a>(lists: [Coordinates<'a>; 2]) -> Result<Merged<'a>> {
    let places = [room_for(lists[0].count)?, room_for(lists[1].count)?];
    let mut merged = Merged { indices: Vec::new(), places, shared: room_for(lists[0].count)? };
    merged.indices.try_reserve_exact(lists[0].count + lists[1].count)?;
    loop {
        let next = |side: usize| Some(merged.places[side].len()).filter(|&at| at < lists[side].count);
        let (index, order) = match [0, 1].map(|side| next(side).map(|at| lists[side].at(at))) {
            [None, None] => return Ok(merged),
            [Some(a), None] => (a, Ordering::Less),
            [None, Some(b)] => (b, Ordering::Greater),
            [Some(a), Some(b)] => (a.min(b), a.cmp(b)),
        };
        let place = merged.indices.len() as u32;
        merged.indices.push(index);
        merged.places[0].extend(order.is_le().then_some(place));
        merged.places[1].extend(order.is_ge().then_some(place));
        merged.shared.extend(order.is_eq().then_some(place));
    }
}
