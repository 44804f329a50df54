//! Collecting short lists. `Iterator::collect` compiles to several functions for each use.

use super::Result;

pub(crate) trait IntoVec: Iterator + Sized {
    fn into_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }

    /// The items, or the first error among them.
    fn try_into_vec<T>(self) -> Result<Vec<T>>
    where
        Self: Iterator<Item = Result<T>>,
    {
        let mut items = Vec::new();
        for item in self {
            items.push(item?);
        }
        Ok(items)
    }
}

impl<I: Iterator> IntoVec for I {}
