//! Which cells differ between two tensors, and in what way a cast changed them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::api::prelude::*;
use crate::support::old::internals::read;
use crate::tensor::Scalar;

/// A real number, held exactly.
#[derive(Clone, Copy)]
enum Real {
    Whole(i128),
    Float(f64),
}

impl Real {
    /// A number's real and imaginary parts.
    fn parts(scalar: Scalar) -> [Real; 2] {
        let real = match scalar {
            Scalar::Bool(flag) => Real::Whole(flag.into()),
            Scalar::Int(whole) => Real::Whole(whole.into()),
            Scalar::UInt(whole) => Real::Whole(whole.into()),
            Scalar::Float(float) => Real::Float(float),
            Scalar::Complex(real, imaginary) => return [Real::Float(real), Real::Float(imaginary)],
            Scalar::Bytes(_) => Real::Float(f64::NAN),
        };
        [real, Real::Whole(0)]
    }

    fn compare(self, other: Real) -> Option<Ordering> {
        match (self, other) {
            (Real::Whole(left), Real::Whole(right)) => Some(left.cmp(&right)),
            (Real::Float(left), Real::Float(right)) => left.partial_cmp(&right),
            // Where the integer rounds to the float, the float is whole, and they compare as integers.
            (Real::Whole(left), Real::Float(right)) => {
                Some((left as f64).partial_cmp(&right)?.then_with(|| left.cmp(&(right as i128))))
            }
            (Real::Float(_), Real::Whole(_)) => other.compare(self).map(Ordering::reverse),
        }
    }

    fn is(self, other: Real) -> bool {
        let is_nan = |real| matches!(real, Real::Float(float) if float.is_nan());
        self.compare(other) == Some(Ordering::Equal) || is_nan(self) && is_nan(other)
    }
}

struct Cast {
    to: DType,
    /// The least and greatest value, if the cast keeps to them.
    bounds: Option<[Real; 2]>,
}

impl Cast {
    fn of_part(&self, before: Real, after: Real) -> Option<&'static str> {
        if before.is(after) {
            return None;
        }
        let is_beyond = |[least, greatest]: [Real; 2]| {
            before.compare(least) == Some(Ordering::Less)
                || before.compare(greatest) == Some(Ordering::Greater)
        };
        Some(match (before, after) {
            _ if self.to == DType::Bool => "flattened",
            _ if self.bounds.is_some_and(is_beyond) => "clamped",
            (_, Real::Float(after)) if !after.is_finite() => "overflowed",
            (_, Real::Float(0.0)) => "underflowed",
            (_, Real::Float(_)) => "rounded",
            (Real::Whole(_), _) => "wrapped",
            (Real::Float(before), _) if Real::Float(before.trunc()).is(after) => "truncated",
            _ => "overflowed",
        })
    }

    fn of_cell(&self, before: Scalar, after: Scalar) -> Option<&'static str> {
        let (before, after) = (Real::parts(before), Real::parts(after));
        if self.to.is_complex() {
            self.of_part(before[0], after[0]).or_else(|| self.of_part(before[1], after[1]))
        } else if before[1].is(after[1]) {
            self.of_part(before[0], after[0])
        } else {
            Some("flattened")
        }
    }
}

fn alike(args: &Args) -> Result<(Array, Array)> {
    let (before, after) = (read(&args[0])?, read(&args[1])?);
    if before.shape() != after.shape() {
        bail!(Value, "Only tensors of one shape can be compared cell by cell.");
    }
    Ok((before, after))
}

/// How many cells `function` changed in each way, and the first few of them.
pub fn of_cast(args: &Args) -> Result<Value> {
    let ((before, after), most) = (alike(args)?, args[3].int("most")?);
    let saturates = args[2].name()? == "saturate_cast";
    let limits = after.dtype().real().limits().filter(|_| saturates);
    let bounds = limits.map(|(least, greatest)| [least, greatest].map(|limit| Real::parts(limit)[0]));
    let cast = Cast { to: after.dtype(), bounds };
    let (mut counts, mut first) = (BTreeMap::<&str, usize>::new(), Vec::new());
    for index in 0..after.len() {
        let Some(change) = cast.of_cell(before.scalar(index), after.scalar(index)) else { continue };
        *counts.entry(change).or_default() += 1;
        if (first.len() as i64) < most {
            first.push(Value::dict(vec![("index", index.into()), ("change", change.into())]));
        }
    }
    let counts = Value::dict(counts.into_iter().map(|(change, count)| (change, count.into())).collect());
    Ok(Value::dict(vec![("counts", counts), ("first", Value::List(first))]))
}

/// How many cells differ between two values of one variable, and the first few of them.
pub fn changed_cells(args: &Args) -> Result<Value> {
    let ((before, after), most) = (alike(args)?, args[2].int("most")?);
    if before.dtype() != after.dtype() {
        bail!(Value, "Only tensors of one dtype can be compared cell by cell.");
    }
    let width = after.dtype().width();
    let cells = before.bytes().chunks_exact(width).zip(after.bytes().chunks_exact(width));
    let mut changed = cells.enumerate().filter_map(|(index, (old, new))| {
        let is_string = after.dtype() == DType::String;
        (if is_string { before.string(index) != after.string(index) } else { old != new }).then_some(index)
    });
    let first: Vec<usize> = changed.by_ref().take(most.try_into().unwrap_or(0)).collect();
    Ok(Value::dict(vec![("count", (first.len() + changed.count()).into()), ("first", Value::list(first))]))
}
