//! Lists of coordinates in a tensor, and what happens to those outside it.

use super::rows::{OUTSIDE, room_for};
use crate::api::prelude::*;
use crate::op::checks::entry_name;
use crate::op::{Word, words};
use crate::tensor::shape::{bracketed, joined, product};

words! {
    /// What an index outside its tensor does. Only `Ignore` is not an error.
    Policy { Unset = "", Default = "DEFAULT", Error = "ERROR", Ignore = "IGNORE" }
}

impl Policy {
    pub fn read(bad_indices_policy: &Value) -> Result<Policy> {
        let word = bad_indices_policy.text("bad_indices_policy")?;
        Policy::parse(word).ok_or_else(|| {
            error!(NotFound, "bad_indices_policy is '{word}', but must be 'DEFAULT', 'ERROR' or 'IGNORE'.")
        })
    }
}

/// Entries, laid out as `outer`, of `depth` coordinates each in a tensor of shape `dims` that is not empty.
pub struct Coordinates<'a> {
    pub listed: Vec<i64>,
    pub outer: &'a [i64],
    pub depth: usize,
    pub dims: &'a [i64],
}

impl Coordinates<'_> {
    fn entry(&self, position: usize) -> &[i64] {
        &self.listed[position * self.depth..][..self.depth]
    }

    /// The axis along which an entry lies outside the tensor.
    fn stray_axis(&self, position: usize) -> Option<usize> {
        self.entry(position).iter().zip(self.dims).position(|(index, &dim)| !(0..dim).contains(index))
    }

    /// The number of the slice that each entry names. The last stray entry is an error, unless the policy
    /// ignores those.
    pub fn rows(&self, policy: Policy, gathers: bool) -> Result<Vec<u32>> {
        let mut rows = room_for(product(self.outer))?;
        rows.resize(product(self.outer), 0);
        tensorpad_kernels::flatten_coordinates(&self.listed, &self.dims[..self.depth], &mut rows);
        let blamed = rows.iter().rposition(|&row| row == OUTSIDE);
        let Some(position) = blamed.filter(|_| policy != Policy::Ignore) else {
            return Ok(rows);
        };
        let (name, entry) = (entry_name(position, self.outer), joined(self.entry(position), ", ", ""));
        let (shape, axis) = (bracketed(self.dims), self.stray_axis(position).unwrap_or_default());
        let target = if gathers {
            format!("param shape {shape}, node name: GatherNd")
        } else {
            format!("shape {shape}")
        };
        Err(error!(InvalidArgument, "{name} = [{entry}] does not index into {target}").at(Fault::Index {
            shape: self.dims.into(),
            axis,
            index: self.entry(position)[axis],
        }))
    }
}
