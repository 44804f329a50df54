//! The terms of one cell of a result, in the shapes of the tensors that the user gave.

use std::rc::Rc;

use serde::Serialize;

use super::combination::{Combination, Terms, dims_of, index_of, position_of};
use crate::api::declaration::Structure;
use crate::api::prelude::*;
use crate::api::reading::read;
use crate::format::cell_text;
use crate::runtime::{Graph, Record};

const MOST_TERMS: i64 = 1 << 31;
/// Up to this many terms are written out together, as are those of one channel's window.
const MOST_WRITTEN: i64 = 25;
const USUALLY_WRITTEN: i64 = 6;

pub static FUNCTIONS: Functions = functions![Internal: combination, terms];

/// The shape of a transposition's input, and its permutation.
type Transposition = (Vec<i64>, Vec<i64>);

/// A tensor that the user gave, and how its cells move on their way to the op.
struct Operand {
    values: Array,
    /// From the op back.
    transpositions: Vec<Transposition>,
    /// A sequence becomes an image of one row.
    gains_axis: bool,
}

struct Explained {
    combination: Combination,
    operands: Vec<Operand>,
}

/// Goes back through the ops that only move cells, and tells `visit` of each. Gives the tensor where they start.
fn before_moves(
    tensor: &Tensor,
    visit: &mut dyn FnMut(&Record) -> Option<()>,
) -> Option<(Tensor, Rc<Record>)> {
    let mut tensor = tensor.clone();
    loop {
        let record = Graph::producer(&tensor)?.record.clone();
        if !matches!(record.op.name, "Reshape" | "ExpandDims" | "Squeeze" | "Identity" | "Transpose") {
            return Some((tensor, record));
        }
        visit(&record)?;
        tensor = record.inputs[0].clone();
    }
}

fn explained(result: &Tensor, stand_ins: &[Tensor], values: &[Array]) -> Option<Explained> {
    let (_, record) = before_moves(result, &mut |record| (record.op.name != "Transpose").then_some(()))?;
    let combination = Combination::of(&record)?;
    let mut operands = Vec::new();
    for (input, (stand_in, values)) in record.inputs.iter().zip(stand_ins.iter().zip(values)) {
        let mut operand = Operand { values: values.clone(), transpositions: Vec::new(), gains_axis: false };
        let (start, _) = before_moves(input, &mut |record| {
            operand.gains_axis |= record.op.name == "ExpandDims";
            if record.op.name == "Transpose" {
                let permutation = record.inputs[1].static_value()?.ints().ok()?;
                operand.transpositions.push((dims_of(&record.inputs[0])?, permutation));
            }
            Some(())
        })?;
        let is_given = start.id() == stand_in.id() && dims_of(stand_in)? == values.shape();
        operands.push((is_given && !values.is_empty()).then_some(operand)?);
    }
    let has_terms = operands.len() == combination.inputs.len()
        && !combination.output.contains(&0)
        && (1..MOST_TERMS).contains(&combination.terms(0).count());
    has_terms.then_some(Explained { combination, operands })
}

/// What `core.terms` needs, if `result` is one combination of the stand-ins. They are placeholders for `values`, so
/// that finding this out computes nothing.
#[function("core.combination", internal)]
fn combination(result: &Value, stand_ins: &Value, values: &Value) -> Result<Option<Tensor>> {
    let tensor = |value: &Value| if let Value::Tensor(tensor) = value { Some(tensor.clone()) } else { None };
    let stand_ins: Vec<Tensor> = stand_ins.leaves().iter().filter_map(tensor).collect();
    let values = values.leaves().iter().map(read).collect::<Result<Vec<_>>>()?;
    let found = tensor(result).and_then(|result| explained(&result, &stand_ins, &values));
    found.map(|found| Array::resource(Rc::new(found)).map(Tensor::from)).transpose()
}

/// The cells that take part along one axis, and the padding at its ends.
#[derive(Serialize)]
struct Span {
    first: i64,
    last: i64,
    step: i64,
    before: i64,
    after: i64,
    /// Whether a window slides along this axis.
    slides: bool,
}

#[derive(Serialize)]
struct Factor {
    position: Vec<i64>,
    /// None for padding.
    text: Option<String>,
}

#[derive(Serialize)]
struct Account {
    kind: &'static str,
    count: i64,
    /// How many of the terms are not padding.
    real: i64,
    /// For each input, a span for each axis.
    spans: Vec<Vec<Span>>,
    /// How many terms are written out at a time, and the number of the first of these.
    together: i64,
    start: i64,
    terms: Vec<Vec<Factor>>,
}

impl Explained {
    /// A term's position in the tensor that the user gave.
    fn position(&self, terms: &Terms, term: i64, input: usize) -> Vec<i64> {
        let (Operand { values, transpositions, .. }, mut at) =
            (&self.operands[input], terms.position(term, input));
        // Padding has no place in row-major order, so the window's offsets are added afterwards.
        let slides = input == 0 && self.combination.window().is_some();
        let offsets = slides.then(|| [2, 1].map(|axis| std::mem::take(&mut at[axis])));
        let mut index = index_of(&self.combination.inputs[input], &at).unwrap_or_default();
        for (dims, permutation) in transpositions {
            let axes: Vec<usize> =
                permutation.iter().map(|axis| axis.rem_euclid(dims.len() as i64) as usize).collect();
            let moved = position_of(&axes.iter().map(|&axis| dims[axis]).collect::<Vec<_>>(), index);
            let mut original = moved.clone();
            axes.iter().zip(moved).for_each(|(&axis, at)| original[axis] = at);
            index = index_of(dims, &original).unwrap_or_default();
        }
        let mut position = position_of(values.shape(), index);
        position.iter_mut().rev().skip(1).zip(offsets.into_iter().flatten()).for_each(|(at, by)| *at += by);
        position
    }

    fn spans(&self, terms: &Terms, input: usize) -> Vec<Span> {
        let ends =
            self.position(terms, 0, input).into_iter().zip(self.position(terms, terms.count() - 1, input));
        let mut spans: Vec<Span> = ends
            .map(|(first, last)| Span { first, last, step: 1, before: 0, after: 0, slides: false })
            .collect();
        let Some(window) = self.combination.window() else { return spans };
        let spatial = if self.operands[0].gains_axis { 1 } else { 2 };
        if input == 1 {
            spans.iter_mut().take(spatial).for_each(|span| span.slides = true);
            return spans;
        }
        for (span, slide) in spans.iter_mut().rev().skip(1).zip([window.columns, window.rows]).take(spatial) {
            *span = Span {
                step: slide.dilation,
                before: slide.before,
                after: slide.after,
                slides: true,
                ..*span
            };
        }
        spans
    }
}

/// How a cell of the result came about, with the terms around the one numbered `term` written out.
#[function("core.terms", internal)]
fn terms(combination: TensorLike, cell: i64, term: i64) -> Result<Structure<Account>> {
    let held = combination.tensor("")?;
    let Some(explained) = held.array().and_then(Array::referent::<Explained>) else {
        bail!(InvalidArgument, "This is not a combination")
    };
    let Explained { combination, operands } = explained;
    if !(0..combination.output.iter().product()).contains(&cell) {
        bail!(Index, "The result has no cell {cell}.");
    }
    let terms = combination.terms(cell);
    let count = terms.count();
    let taps = combination.window().map(|window| window.rows.taps * window.columns.taps);
    let fitting =
        [Some(count), taps.filter(|&taps| taps > 1)].into_iter().flatten().find(|&it| it <= MOST_WRITTEN);
    let together = fitting.unwrap_or(USUALLY_WRITTEN);
    let start = term.clamp(0, count - 1) / together * together;
    let factor = |term, input: usize| {
        let (position, values) = (explained.position(&terms, term, input), &operands[input].values);
        Factor {
            text: index_of(values.shape(), &position).map(|index| cell_text(values, index as usize)),
            position,
        }
    };
    let spans: Vec<Vec<Span>> = (0..operands.len()).map(|input| explained.spans(&terms, input)).collect();
    let within = |(span, &dim): (&Span, &i64)| {
        let steps_to =
            |end: i64| (end.clamp(span.first, span.last + 1) - span.first + span.step - 1) / span.step;
        steps_to(dim) - steps_to(0)
    };
    Ok(Structure(Account {
        kind: combination.kind,
        count,
        real: spans[0].iter().zip(operands[0].values.shape()).map(within).product(),
        spans,
        together,
        start,
        terms: (start..count.min(start + together))
            .map(|term| (0..operands.len()).map(|input| factor(term, input)).collect())
            .collect(),
    }))
}
