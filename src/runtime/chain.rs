//! Element-wise ops that wait to be computed together, in one pass over memory.

use tensorpad_kernels::{self as kernels, Binary, Leaf, Link};

use crate::op::Lanewise;
use crate::tensor::{Array, DType, Result};

/// Fewer elements than this stay in cache anyway.
const FEWEST_ELEMENTS: usize = 4096;
/// Bounds the working memory, and how many arrays wait.
const MOST_LINKS: usize = 32;

/// A float32 value that has not been computed yet. Nothing but a lack of memory can keep it from being computed.
pub struct Chain {
    shape: Vec<i64>,
    links: Vec<Link>,
    leaves: Vec<Array>,
}

/// What [`Chain::fits`] needs to know of an operand: its shape, and its number of links, which is 1 for an array.
pub type Outline<'a> = (&'a [i64], usize);

impl Chain {
    /// The outline of an array that a chain can hold.
    pub fn outline_of(array: &Array) -> Option<Outline<'_>> {
        (array.dtype() == DType::Float32).then_some((array.shape(), 1))
    }

    pub fn outline(&self) -> Outline<'_> {
        (&self.shape, self.links.len())
    }

    /// Whether [`join`](Self::join) may be given operands like these. An op with only one has it twice here.
    pub fn fits(function: Lanewise, [left, right]: [Outline; 2]) -> bool {
        let count =
            |shape: &[i64]| shape.iter().fold(1_usize, |count, &dim| count.wrapping_mul(dim as usize));
        let is_long = |shape: &[i64]| count(shape) >= FEWEST_ELEMENTS && count(shape).is_multiple_of(8);
        let is_row = |(part, links): Outline, whole: &[i64]| {
            links == 1 && part.len() == 1 && whole.len() > 1 && whole.ends_with(part)
        };
        let repeats = |part: Outline, (whole, _): Outline| {
            is_long(whole) && (is_row(part, whole) || (count(part.0) == 1 && part.0.len() <= whole.len()))
        };
        left.1 + right.1 < MOST_LINKS
            && match function {
                Lanewise::Bias => is_long(left.0) && is_row(right, left.0),
                _ => (is_long(left.0) && left.0 == right.0) || repeats(left, right) || repeats(right, left),
            }
    }

    /// The function of this, and of `right` if it takes two operands.
    pub fn join(mut self, function: Lanewise, right: Option<Chain>) -> Chain {
        if let Some(mut right) = right {
            if right.shape.len() >= self.shape.len() && right.shape.iter().any(|&dim| dim != 1) {
                self.shape = right.shape;
            }
            self.links.append(&mut right.links);
            self.leaves.append(&mut right.leaves);
        }
        self.links.push(match function {
            Lanewise::Map(op) => Link::Map(op),
            Lanewise::Zip(op) => Link::Zip(op),
            Lanewise::Bias => Link::Zip(Binary::Add),
        });
        self
    }

    pub fn compute(self) -> Result<Array> {
        let leaves: Vec<_> = self.leaves.iter().map(|leaf| Leaf::Elements(leaf.bytes())).collect();
        Array::build(DType::Float32, self.shape, |out| Ok(kernels::chain(&self.links, &leaves, out)?))
    }

    /// Replaces a value of this shape by `op(value, self)`: in place, unless something besides this chain holds it.
    pub fn update(self, op: Binary, value: &mut Array) -> Result<()> {
        let Chain { shape, links, leaves } = Chain::from(value.clone()).join(Lanewise::Zip(op), Some(self));
        let is_other = |leaf: &Array| !std::ptr::eq(leaf.bytes(), value.bytes());
        let others: Vec<_> = leaves.into_iter().map(|leaf| Some(leaf).filter(is_other)).collect();
        if let Some(out) = value.bytes_mut() {
            let leaves =
                others.iter().map(|leaf| leaf.as_ref().map_or(Leaf::Output, |it| Leaf::Elements(it.bytes())));
            return Ok(kernels::chain(&links, &leaves.collect::<Vec<_>>(), out)?);
        }
        let leaves = others.into_iter().map(|leaf| leaf.unwrap_or_else(|| value.clone())).collect();
        *value = Chain { shape, links, leaves }.compute()?;
        Ok(())
    }
}

impl From<Array> for Chain {
    fn from(array: Array) -> Chain {
        Chain { shape: array.shape().to_vec(), links: vec![Link::Leaf], leaves: vec![array] }
    }
}
