//! Reducing a ragged tensor along any axes. Rows that are too short to reach a position take no part in it.

use super::broadcast::zipped;
use super::segment_join::{SEGMENT_JOIN, Separator};
use super::segments::{Segments, by_segment, offsets_from};
use super::tensor::{RAGGED, Ragged, RaggedLike};
use crate::api::attributes::renamed;
use crate::api::declaration::Ordinary;
use crate::api::prelude::*;
use crate::families::math::division::true_divide;
use crate::families::math::logic::IS_FINITE;
use crate::families::math::over::Reduce;
use crate::families::math::reduce::{MAX, MIN, PROD, SUM};
use crate::families::math::segments::{
    UNSORTED_SEGMENT_MAX, UNSORTED_SEGMENT_MIN, UNSORTED_SEGMENT_PROD, UNSORTED_SEGMENT_SUM,
};
use crate::op::Term;

pub static VERSIONS: Functions = functions![Internal: reduce, reduce_join, softmax, cumsum];

#[function(
    "reduce_sum",
    "reduce_prod",
    "reduce_min",
    "reduce_max",
    "reduce_mean",
    "reduce_all",
    "reduce_any",
    "reduce_logsumexp",
    "math.reduce_variance",
    "math.reduce_std",
    "compat.v1.reduce_sum",
    "compat.v1.reduce_prod",
    "compat.v1.reduce_min",
    "compat.v1.reduce_max",
    "compat.v1.reduce_mean",
    "compat.v1.reduce_all",
    "compat.v1.reduce_any"
)]
fn reduce(
    input_tensor: RaggedLike,
    axis: Integers,
    keepdims: &Value,
    name: Name,
    reduction_indices: Option<Integers>,
    keep_dims: Option<&Value>,
    ordinary: Ordinary,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedReduce")?;
    let input = input_tensor.ragged("rt_input")?;
    let axis = renamed(("axis", &axis), ("reduction_indices", reduction_indices.as_deref()))?;
    let over = Over::read(&input, axis, renamed(("keepdims", keepdims), ("keep_dims", keep_dims))?.flag())?;
    let as_counts = || input.with_flat(input.flat().cast(DType::Int32));
    let as_flags = |counts: Ragged| counts.with_flat(counts.flat().cast(DType::Bool));
    match ordinary.name().rsplit('_').next().unwrap_or_default() {
        "sum" => over.sum(&input),
        "prod" => over.fold(&input, &PROD, &UNSORTED_SEGMENT_PROD),
        "min" => over.fold(&input, &MIN, &UNSORTED_SEGMENT_MIN),
        "max" => over.max(&input),
        "mean" => over.mean(&input),
        "all" => as_flags(over.fold(&as_counts()?, &PROD, &UNSORTED_SEGMENT_PROD)?),
        "any" => as_flags(over.sum(&as_counts()?)?),
        "logsumexp" => over.log_sum_exp(&input),
        "variance" => over.variance(&input),
        _ => over.variance(&input).and_then(|variance| variance.with_flat(variance.flat().sqrt())),
    }
}

#[function("strings.reduce_join")]
fn reduce_join(
    inputs: RaggedLike,
    axis: Integers,
    keepdims: bool,
    separator: &Value,
    name: Name,
    ordinary: Ordinary,
) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedSegmentJoin")?;
    let (inputs, separator) =
        (inputs.ragged("inputs")?, Separator { separator: separator.text_attr("separator")? });
    let dense = |values: &Tensor, axes: Option<&[i64]>| {
        let axes = axes.map(|axes| Value::list(axes.iter().copied()));
        ordinary.run(&[values.clone().into(), axes.into(), keepdims.into()])?.tensor("")
    };
    let segments = |values: Term, ids, count| values.apply(&SEGMENT_JOIN, &[ids, count], separator.clone());
    Over::read(&inputs, &axis, keepdims)?.with(&inputs, &Folding { dense: &dense, segments: &segments })
}

#[function("nn.softmax", returns = RAGGED)]
fn softmax(logits: RaggedLike, axis: Option<Integer>, name: Name) -> Result<Ragged> {
    let _scope = name_scope(&name, "RaggedSoftmax")?;
    let logits = logits.ragged("logits")?;
    let over = Over::read(&logits, axis.as_deref().unwrap_or(&Value::Int(-1)), true)?;
    let greatest = over.max(&logits)?;
    let powers = zipped(&[logits, greatest], &|flats| (term(&flats[0]) - term(&flats[1])).exp().tensor())?;
    let sums = over.sum(&powers)?;
    zipped(&[powers, sums], &|flats| (term(&flats[0]) / term(&flats[1])).tensor())
}

/// Sums within padded rows, where TensorFlow subtracts running totals of all the values and so loses digits.
#[function("cumsum", returns = RAGGED)]
fn cumsum(x: RaggedLike, axis: Integer, ordinary: Ordinary) -> Result<Ragged> {
    let x = x.ragged("x")?;
    let (axis, depth) = (x.axis(&axis, 0, "axis")?, x.ragged_rank());
    let summed = |values: Tensor, axis: usize| ordinary.run(&[values.into(), axis.into()])?.tensor("");
    if axis > depth {
        return x.with_flat(term(&summed(x.flat.clone(), axis - depth)?));
    }
    let (outer, x) = (axis.saturating_sub(1), if axis < depth { x.loosened() } else { x });
    let rows = Ragged { partitions: x.partitions[outer..].to_vec(), flat: x.flat.clone() };
    x.with_flat(rows.cut_from(term(&summed(rows.padded(None, None)?, axis - outer)?))?.flat())
}

type Dense<'a> = &'a dyn Fn(&Tensor, Option<&[i64]>) -> Result<Tensor>;

/// One way to make one value of many.
struct Folding<'a> {
    /// Reduces some axes of an ordinary tensor, or all.
    dense: Dense<'a>,
    segments: Segments<'a>,
}

struct Over {
    /// In ascending order. None stands for all.
    axes: Option<Vec<i64>>,
    keeps: bool,
}

impl Over {
    fn read(input: &Ragged, axis: &Value, keeps: bool) -> Result<Over> {
        let given = match axis {
            Value::None => return Ok(Over { axes: None, keeps }),
            Value::Tensor(axis) => {
                let known = axis.static_value().filter(|axis| axis.dtype().is_integer());
                let known =
                    known.ok_or_else(|| error!(Value, "axis must be known at graph construction time."))?;
                &Value::list(known.ints()?)
            }
            _ => axis,
        };
        let (given, mut axes) = (given.items().unwrap_or(std::slice::from_ref(given)), Vec::new());
        for (position, axis) in given.iter().enumerate() {
            let parameter = if given.len() == 1 { "axis".into() } else { format!("axis[{position}]") };
            axes.push(input.axis(axis, 0, &parameter)? as i64);
        }
        axes.sort_unstable();
        Ok(Over { axes: Some(axes), keeps })
    }

    fn sum(&self, input: &Ragged) -> Result<Ragged> {
        self.fold(input, &SUM, &UNSORTED_SEGMENT_SUM)
    }

    fn max(&self, input: &Ragged) -> Result<Ragged> {
        self.fold(input, &MAX, &UNSORTED_SEGMENT_MAX)
    }

    fn mean(&self, input: &Ragged) -> Result<Ragged> {
        let (total, count) = (self.sum(input)?, self.sum(&input.with_flat(input.flat().ones_like())?)?);
        total.loosened().with_flat(term(&true_divide(&total.flat.clone().into(), &count.flat.into(), "")?))
    }

    fn variance(&self, input: &Ragged) -> Result<Ragged> {
        if input.dtype().is_complex() {
            bail!(Value, "reduce_variance is not supported for RaggedTensors with complex dtypes.");
        }
        let (of_squares, mean) = (self.mean(&input.with_flat(input.flat().square())?)?, self.mean(input)?);
        mean.with_flat((of_squares.flat() - mean.flat().square()).maximum(mean.flat().scalar(0.0)))
    }

    fn log_sum_exp(&self, input: &Ragged) -> Result<Ragged> {
        let finite = |greatest: Ragged| {
            let flat = greatest.flat();
            greatest.with_flat(flat.clone().unary(&IS_FINITE).select(flat.clone(), flat.scalar(0.0)))
        };
        let shift = finite(Over { axes: self.axes.clone(), keeps: true }.max(input)?)?;
        let powers =
            zipped(&[input.clone(), shift], &|flats| (term(&flats[0]) - term(&flats[1])).exp().tensor())?;
        let sums = self.sum(&powers)?;
        sums.with_flat(sums.flat().log() + finite(self.max(input)?)?.flat())
    }

    fn fold(&self, input: &Ragged, dense: &'static Op<Reduce>, of_segments: &'static Op) -> Result<Ragged> {
        let dense = |values: &Tensor, axes: Option<&[i64]>| {
            let values = term(values);
            let axes = axes.map_or_else(|| values.shape().size().range(), |axes| values.ints(axes));
            values.reduce(dense, axes, self.keeps).tensor()
        };
        let segments = |values: Term, ids, count| values.unsorted_segment(of_segments, ids, count);
        self.with(input, &Folding { dense: &dense, segments: &segments })
    }

    fn with(&self, input: &Ragged, folding: &Folding) -> Result<Ragged> {
        let Some(mut axes) = self.axes.as_deref() else {
            // TensorFlow adds an axis for each but the first, although the flat values have kept theirs.
            let added = if self.keeps { input.known_rank("input_tensor")? - 1 } else { 0 };
            let whole = term(&(folding.dense)(&input.flat, None)?);
            return (0..added).fold(whole, |whole, _| whole.expand_dims(0)).ragged();
        };
        let mut reduced = input.clone();
        while let [earlier @ .., last] = axes {
            if !reduced.is_ragged() {
                return Ok((folding.dense)(&reduced.flat, Some(axes))?.into());
            }
            (reduced, axes) = (self.along(&reduced, *last, folding)?, earlier);
        }
        Ok(reduced)
    }

    fn along(&self, input: &Ragged, axis: i64, folding: &Folding) -> Result<Ragged> {
        let Some(outer) = input.partitions.first() else {
            return Ok((folding.dense)(&input.flat, Some(&[axis]))?.into());
        };
        let (ids, count) = match axis {
            0 => (offsets_from(outer.splits().scalar(0.0), outer)?, outer.longest()),
            1 => (outer.row_ids(), outer.nrows()),
            _ => return input.with_values(self.along(&input.values(), axis - 1, folding)?),
        };
        let reduced = by_segment(input.values(), ids, count, folding.segments)?;
        if self.keeps { reduced.expanded(axis as usize) } else { Ok(reduced) }
    }
}
