//! What a table's handle refers to: its entries.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::op::attributes;
use crate::op::checks::check_room;
use crate::tensor::shape::product;
use crate::tensor::{Array, Bytes, DType, Result};

attributes! {
    /// The types of a table's entries. Each key is a scalar.
    Layout { key_dtype: DType, value_dtype: DType, value_shape: Vec<i64>, is_mutable as "": bool }
}

/// Some consecutive elements of an array: each of its strings, or the storage of all its numbers as one piece.
pub type Row = Box<[Bytes]>;

pub struct Entry {
    /// Counts up as keys are added.
    arrival: u64,
    pub value: Row,
}

#[derive(Default)]
pub struct Entries {
    by_key: FxHashMap<Bytes, Entry>,
    arrivals: u64,
}

pub struct Store {
    pub layout: Layout,
    pub entries: RefCell<Entries>,
}

impl Entries {
    pub fn len(&self) -> usize {
        self.by_key.len()
    }

    pub fn find(&self, keys: &Array, at: usize) -> Option<&Entry> {
        with_key(keys, at, |key| self.by_key.get(key))
    }

    /// Makes sure that each of these keys can be inserted with its value.
    pub fn make_room(&mut self, keys: &Array, values: &Array) -> Result<()> {
        const BYTES_PER_ELEMENT: usize = 32;
        check_room(keys.len() + values.len(), &|_| BYTES_PER_ELEMENT)?;
        Ok(self.by_key.try_reserve(keys.len())?)
    }

    pub fn insert(&mut self, keys: &Array, at: usize, value: Row) {
        let arrival = self.find(keys, at).map_or(self.arrivals, |entry| entry.arrival);
        self.arrivals += 1;
        self.by_key.insert(row(keys, at, 1)[0].clone(), Entry { arrival, value });
    }

    pub fn remove(&mut self, keys: &Array, at: usize) {
        with_key(keys, at, |key| self.by_key.remove(key));
    }
}

impl Store {
    /// The number of elements in one value.
    pub fn value_size(&self) -> usize {
        product(&self.layout.value_shape)
    }

    /// The shape of the values of keys that have this shape.
    pub fn values_shape(&self, keys: &[i64]) -> Vec<i64> {
        [keys, &self.layout.value_shape].concat()
    }

    /// The keys and the values, in the order in which the keys were added.
    pub fn exported(&self) -> Result<Vec<Array>> {
        let entries = self.entries.borrow();
        let mut listed: Vec<_> = entries.by_key.iter().collect();
        listed.sort_unstable_by_key(|(_, entry)| entry.arrival);
        let (count, Layout { key_dtype, value_dtype, .. }) = ([listed.len() as i64], &self.layout);
        Ok(vec![
            from_rows(*key_dtype, count.to_vec(), 1, &|at| Box::new([listed[at].0.clone()]))?,
            from_rows(*value_dtype, self.values_shape(&count), self.value_size(), &|at| {
                listed[at].1.value.clone()
            })?,
        ])
    }
}

fn with_key<T>(keys: &Array, at: usize, use_key: impl FnOnce(&[u8]) -> T) -> T {
    let width = keys.dtype().width();
    match keys.dtype() {
        DType::String => use_key(&keys.string(at)),
        _ => use_key(&keys.bytes()[at * width..][..width]),
    }
}

/// The row at a position, among those of `size` elements.
pub fn row(array: &Array, at: usize, size: usize) -> Row {
    let width = size * array.dtype().width();
    match array.dtype() {
        DType::String => (0..size).map(|part| array.string(at * size + part)).collect(),
        _ => Box::new([array.bytes()[at * width..][..width].into()]),
    }
}

/// An array that is made of rows of `size` elements.
pub fn from_rows(dtype: DType, shape: Vec<i64>, size: usize, row: &dyn Fn(usize) -> Row) -> Result<Array> {
    if dtype == DType::String {
        let mut current = Row::default();
        return Array::from_strings(shape, &mut |at| {
            if at % size == 0 {
                current = row(at / size);
            }
            Ok(current[at % size].clone())
        });
    }
    Array::build(dtype, shape, |out| {
        for (at, out) in out.chunks_mut(size * dtype.width()).enumerate() {
            out.copy_from_slice(&row(at)[0]);
        }
        Ok(())
    })
}
