//! Recognizes the requests that a [`Shortcut`] takes, straight from their cells.

use super::cell::*;
use super::handles::Handles;
use crate::api::shortcut::Shortcut;
use crate::tensor::Tensor;
use crate::tensor::shape::MAX_RANK;

const EAGER_TENSOR: u32 = crate::api::call::Class::EagerTensor as u32;

pub fn take(shortcut: Shortcut, cells: &[Cell], handles: &Handles) -> Option<Tensor> {
    let [[EAGER_TENSOR, _, index, generation], rest @ ..] = cells else { return None };
    let x = handles.tensor(*index, *generation)?;
    match rest {
        &[[EAGER_TENSOR, _, index, generation]] => {
            shortcut.with_tensor(x, handles.tensor(index, generation)?)
        }
        [[LIST, count, ..], rest @ ..] if *count as usize <= MAX_RANK => {
            // Python also sends the name that was not given.
            let (items, [] | [[NONE, ..]]) = rest.split_at_checked(*count as usize)? else { return None };
            let mut integers = Vec::with_capacity(items.len());
            for &item in items {
                integers.push(small_integer(item)?.into());
            }
            shortcut.with_integers(x, integers)
        }
        _ => None,
    }
}

fn small_integer([tag, kind, low, high]: Cell) -> Option<i32> {
    let bits = u64::from(high) << 32 | u64::from(low);
    match (tag, kind, f64::from_bits(bits)) {
        (NUMBER, _, number) if f64::from(number as i32) == number => Some(number as i32),
        (INT, 0, _) => (bits as i64).try_into().ok(),
        _ => None,
    }
}
