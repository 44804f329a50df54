//! Which cells differ between two tensors, and in what way a cast changed them.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::Serialize;
use tensorpad_kernels::{self as kernels, Element};

use crate::api::declaration::Structure;
use crate::api::prelude::*;
use crate::api::reading::read;
use crate::tensor::Scalar;

pub static FUNCTIONS: Functions = functions![Internal: cast_changes, changed_cells];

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

#[derive(Clone, Copy)]
enum Change {
    Rounded,
    Truncated,
    Wrapped,
    Clamped,
    Overflowed,
    Underflowed,
    Flattened,
}

/// In the order of [`Change`].
const CHANGE_NAMES: [&str; 7] =
    ["rounded", "truncated", "wrapped", "clamped", "overflowed", "underflowed", "flattened"];

struct Cast {
    from_whole: bool,
    to_whole: bool,
    to: DType,
    /// The least and greatest value, if the cast keeps to them.
    bounds: Option<[Real; 2]>,
}

impl Cast {
    fn new(from: DType, to: DType, saturates: bool) -> Cast {
        let limits = to.real().limits().filter(|_| saturates);
        let bounds = limits.map(|(least, greatest)| [least, greatest].map(|limit| Real::parts(limit)[0]));
        let is_whole = |dtype: DType| !dtype.real().is_floating();
        Cast { from_whole: is_whole(from), to_whole: is_whole(to), to, bounds }
    }

    /// For two numbers that differ.
    fn kind(&self, before: Real, after: Real) -> Change {
        let is_beyond = |[least, greatest]: [Real; 2]| {
            before.compare(least) == Some(Ordering::Less)
                || before.compare(greatest) == Some(Ordering::Greater)
        };
        match (before, after) {
            _ if self.to == DType::Bool => Change::Flattened,
            _ if self.bounds.is_some_and(is_beyond) => Change::Clamped,
            _ if self.to_whole && self.from_whole => Change::Wrapped,
            (Real::Float(before), _) if self.to_whole && Real::Float(before.trunc()).is(after) => {
                Change::Truncated
            }
            _ if self.to_whole => Change::Overflowed,
            (_, Real::Float(after)) if !after.is_finite() => Change::Overflowed,
            (_, Real::Float(0.0)) => Change::Underflowed,
            _ => Change::Rounded,
        }
    }

    fn of_cell(&self, before: Scalar, after: Scalar) -> Option<Change> {
        let (before, after) = (Real::parts(before), Real::parts(after));
        let of_part = |at: usize| (!before[at].is(after[at])).then(|| self.kind(before[at], after[at]));
        match of_part(1) {
            Some(_) if !self.to.is_complex() => Some(Change::Flattened),
            imaginary => of_part(0).or(imaginary),
        }
    }

    /// Calls `visit` with each changed cell. Reading one exactly is slow, so most are compared as float64.
    fn for_each(&self, before: &Array, after: &Array, visit: &mut dyn FnMut(usize, Change)) {
        const CHUNK: usize = 4096;
        const EXACT_BELOW: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        let is_real = !before.dtype().is_complex() && !after.dtype().is_complex();
        let (mut olds, mut news) = (vec![0.0; CHUNK], vec![0.0; CHUNK]);
        for start in (0..after.len()).step_by(CHUNK) {
            let count = CHUNK.min(after.len() - start);
            let (olds, news) = (&mut olds[..count], &mut news[..count]);
            widen(before, start, olds);
            widen(after, start, news);
            for (offset, (&old, &new)) in olds.iter().zip(&*news).enumerate() {
                let index = start + offset;
                if is_real && old.abs() < EXACT_BELOW && new.abs() < EXACT_BELOW {
                    if old != new {
                        visit(index, self.kind(Real::Float(old), Real::Float(new)));
                    }
                } else if let Some(change) = self.of_cell(before.scalar(index), after.scalar(index)) {
                    visit(index, change);
                }
            }
        }
    }
}

fn widen(array: &Array, start: usize, out: &mut [f64]) {
    let dtype = array.dtype();
    let bytes = &array.bytes()[start * dtype.width()..][..out.len() * dtype.width()];
    kernels::cast(dtype.element(), bytes, Element::F64, bytemuck::cast_slice_mut(out));
}

fn alike(before: &Value, after: &Value) -> Result<(Array, Array)> {
    let (before, after) = (read(before)?, read(after)?);
    if before.shape() != after.shape() {
        bail!(Value, "Only tensors of one shape can be compared cell by cell.");
    }
    Ok((before, after))
}

#[derive(Serialize)]
struct CastChanges {
    counts: BTreeMap<&'static str, usize>,
    first: Vec<ChangedCell>,
}

#[derive(Serialize)]
struct ChangedCell {
    index: usize,
    change: &'static str,
}

/// How many cells `function` changed in each way, and the first few of them.
#[function("core.cast_changes", internal)]
fn cast_changes(
    before: TensorLike,
    after: TensorLike,
    function: &str,
    most: i64,
) -> Result<Structure<CastChanges>> {
    let (before, after) = alike(&before, &after)?;
    let cast = Cast::new(before.dtype(), after.dtype(), function == "saturate_cast");
    let (mut counts, mut first) = ([0_usize; CHANGE_NAMES.len()], Vec::new());
    cast.for_each(&before, &after, &mut |index, change| {
        counts[change as usize] += 1;
        if (first.len() as i64) < most {
            first.push(ChangedCell { index, change: CHANGE_NAMES[change as usize] });
        }
    });
    let counts = CHANGE_NAMES.into_iter().zip(counts).filter(|&(_, count)| count > 0).collect();
    Ok(Structure(CastChanges { counts, first }))
}

#[derive(Serialize)]
struct Differences {
    count: usize,
    first: Vec<usize>,
}

/// How many cells differ between two values of one variable, and the first few of them.
#[function("core.changed_cells", internal)]
fn changed_cells(before: TensorLike, after: TensorLike, most: i64) -> Result<Structure<Differences>> {
    let (before, after) = alike(&before, &after)?;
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
    Ok(Structure(Differences { count: first.len() + changed.count(), first }))
}
