//! Checks of row splits: within a kernel, and as an op, so that a graph makes them when it runs.

use crate::api::prelude::*;
use crate::format::numpy_str;
use crate::op::{ANY, Attributes, Call, Term, Types, like_input};

pub static SPLITS: Types = Types::index("Tsplits");

/// An empty list with room for `count` items.
pub fn room<T>(count: i64) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count.try_into().unwrap_or(usize::MAX))?;
    Ok(items)
}

/// Row splits that start at 0, never decrease, and stay within `count` values.
pub fn read_splits(splits: &Array, count: i64) -> Result<Vec<i64>> {
    let (rank, splits) = (splits.rank(), splits.ints()?);
    let fault = match splits[..] {
        _ if rank != 1 => "must be a vector",
        [] => "may not be empty",
        [first, ..] if first != 0 => "must start with 0",
        _ if !splits.is_sorted() => "must be sorted in ascending order",
        [.., last] if last > count => "must not point past values",
        _ => return Ok(splits),
    };
    bail!(InvalidArgument, "Invalid row_splits: ragged splits {fault}")
}

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    Less,
    AtMost,
    AtLeast,
}

#[derive(Clone)]
struct Condition {
    relation: Relation,
    message: String,
}

impl Attributes for Condition {}

static CHECK: Op<Condition> =
    Op::pure("RaggedCheck", &[("input", &ANY), ("x", &SPLITS), ("y", &SPLITS)], like_input, check)
        .with_gradient(|backward, input| if input == 0 { backward.grad() } else { backward.nothing() });

fn check(call: &Call<Condition>) -> Result<Array> {
    let (sign, holds): (_, fn(&i64, &i64) -> bool) = match call.attrs.relation {
        Relation::Equal => ("==", i64::eq),
        Relation::Less => ("<", i64::lt),
        Relation::AtMost => ("<=", i64::le),
        Relation::AtLeast => (">=", i64::ge),
    };
    let (left, right) = (call.array(1), call.array(2));
    let (x, y) = (left.ints()?, right.ints()?);
    if (right.rank() == 0 || x.len() == y.len()) && x.iter().zip(y.iter().cycle()).all(|(x, y)| holds(x, y)) {
        return Ok(call.array(0).clone());
    }
    Err(unmet(&call.attrs.message, sign, left, right))
}

/// The error of one of TensorFlow's assertions.
pub fn unmet(message: &str, sign: &str, x: &Array, y: &Array) -> crate::tensor::Error {
    let (gap, x, y) = (if message.is_empty() { "" } else { ".\n" }, numpy_str(x), numpy_str(y));
    let message = message.trim_end_matches('.');
    let mut error =
        error!(InvalidArgument, "{message}{gap}Condition x {sign} y did not hold.\nx = {x}\ny = {y}");
    // TensorFlow's assertions fail in Python, so its runtime adds no words.
    error.frame = Some(Default::default());
    error
}

impl Term {
    /// This term, once each of the integers `x` is in that relation to `y`, which is like `x` or a scalar.
    pub fn provided(self, x: Term, relation: Relation, y: Term, message: &str) -> Term {
        let y = y.cast_like(&x);
        self.apply(&CHECK, &[x, y], Condition { relation, message: message.into() })
    }
}
