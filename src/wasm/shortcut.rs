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
        [[LIST, count, ..], items @ ..] if *count as usize == items.len() && items.len() <= MAX_RANK => {
            let mut integers = Vec::with_capacity(items.len());
            for &[tag, _, low, high] in items {
                let number = f64::from_bits(u64::from(high) << 32 | u64::from(low));
                if tag != NUMBER || f64::from(number as i32) != number {
                    return None;
                }
                integers.push(number as i64);
            }
            shortcut.with_integers(x, integers)
        }
        _ => None,
    }
}
