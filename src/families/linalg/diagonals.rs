//! Diagonals: laying them into matrices, and reading them out.

use tensorpad_kernels as kernels;

use super::stage::{Stage, require_rank, with_tail};
use crate::api::prelude::*;
use crate::families::math::over::Reduce;
use crate::families::math::reduce::SUM;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Operands, Term, Types, attributes, words};
use crate::tensor::{Error, PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![LinearAlgebra: diag, diag_part, trace];

/// Matrices with the given values on a diagonal, or on a band of them.
///
/// ```python
/// tf.linalg.diag([1, 2])  # [[1, 0], [0, 2]]
/// ```
#[function("linalg.diag", "compat.v1.matrix_diag")]
fn diag(
    diagonal: TensorLike,
    #[default("diag")] name: Name,
    #[default(0)] k: Indices,
    #[default(-1)] num_rows: Indices,
    #[default(-1)] num_cols: Indices,
    #[default(0)] padding_value: TensorLike,
    #[default("RIGHT_LEFT")] align: Unchecked<Align>,
) -> Result<Tensor> {
    let padding = padding_for(&diagonal, &padding_value);
    call_op(&DIAG, &[&diagonal, &k, &num_rows, &num_cols, &padding], alignment(&DIAG, &align)?, &name)
}

/// A diagonal of each matrix, or a band of them.
///
/// ```python
/// tf.linalg.diag_part([[1, 2], [3, 4]])  # [1, 4]
/// tf.linalg.diag_part([[1, 2], [3, 4]], k=1)  # [2]
/// ```
#[function("linalg.diag_part", "compat.v1.matrix_diag_part")]
fn diag_part(
    input: TensorLike,
    #[default("diag_part")] name: Name,
    #[default(0)] k: Indices,
    #[default(0)] padding_value: TensorLike,
    #[default("RIGHT_LEFT")] align: Unchecked<Align>,
) -> Result<Tensor> {
    diagonals_of(&input, &k, &padding_value, alignment(&DIAG_PART, &align)?, &name)
}

/// The sum of each matrix's main diagonal.
///
/// ```python
/// tf.linalg.trace([[1, 2], [3, 4]])  # 5
/// ```
#[function("linalg.trace", "compat.v1.trace")]
fn trace(x: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "Trace")?;
    let diagonal = term(&diagonals_of(
        &x.tensor("x")?.into(),
        &Value::Int(0),
        &Value::Int(0),
        Diagonals { align: Align::RightLeft },
        "diag_part",
    )?);
    let last = diagonal.ints(&[-1]);
    diagonal.apply_as(&scope.name, &SUM, &[last], Reduce { keep_dims: false }).tensor()
}

pub(super) fn alignment(op: &Op<Diagonals>, align: &Value) -> Result<Diagonals> {
    Ok(Diagonals { align: align.choice(op.name, "align", Align::RightLeft)? })
}

/// Booleans are padded with a number's truth.
fn padding_for(input: &Value, padding: &Value) -> Value {
    let dtype = input.tensor_dtype().or_else(|| input.as_array().map(Array::dtype));
    if dtype == Some(DType::Bool) { padding.flag().into() } else { padding.clone() }
}

fn diagonals_of(input: &Value, k: &Value, padding: &Value, align: Diagonals, name: &str) -> Result<Tensor> {
    call_op(&DIAG_PART, &[input, k, &padding_for(input, padding)], align, name)
}

words! {
    /// To which side the diagonals above the main one are packed, and then those below.
    Align { LeftRight = "LEFT_RIGHT", RightLeft = "RIGHT_LEFT", LeftLeft = "LEFT_LEFT", RightRight = "RIGHT_RIGHT" }
}

attributes! { Diagonals { align: Align } }

pub static ELEMENTS: Types =
    Types::any("T").without_kernel("string, qint8, quint8, qint32, qint16, quint16, resource");

pub(super) static INT32: Types = Types::exactly(DType::Int32);

pub static DIAG: Op<Diagonals> = Op {
    name: "MatrixDiagV3",
    inputs: &[
        ("diagonal", &ELEMENTS),
        ("k", &INT32),
        ("num_rows", &INT32),
        ("num_cols", &INT32),
        ("padding_value", &ELEMENTS),
    ],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(0), matrix_shape(call, Stage::Inference)?)),
        kernel: |call| copy_band(call, matrix_shape(call, Stage::Kernel)?, true),
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| reverse(backward, input, &DIAG_PART, &[])),
};

pub static DIAG_PART: Op<Diagonals> = Op {
    name: "MatrixDiagPartV3",
    inputs: &[("input", &ELEMENTS), ("k", &INT32), ("padding_value", &ELEMENTS)],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.dtype(0), band_shape(call, Stage::Inference)?)),
        kernel: |call| copy_band(call, band_shape(call, Stage::Kernel)?, false),
    },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, input| {
        let shape = backward.input(0).shape();
        reverse(backward, input, &DIAG, &[shape.clone().at(-2), shape.at(-1)])
    }),
};

/// Each of [`DIAG`] and [`DIAG_PART`] is the other's gradient, with zeros for padding.
fn reverse(backward: &Backward<Diagonals>, input: usize, op: &'static Op<Diagonals>, size: &[Term]) -> Term {
    if input > 0 {
        return backward.nothing();
    }
    let grad = backward.grad();
    let rest = [&[backward.input(1)], size, &[grad.scalar(0.0)]].concat();
    grad.apply(op, &rest, backward.attrs.clone())
}

/// A failure that inference and the kernel word differently.
fn refusal(stage: Stage, in_inference: &str, in_kernel: &str) -> Error {
    stage.words(error!(Value, "{in_inference}"), format_args!("{in_kernel}"))
}

/// The lowest and the highest diagonal that the input `k` names, if it is known.
pub(super) fn band(call: &Operands, input: usize, stage: Stage) -> Result<Option<(i64, i64)>> {
    let shape = call.shape(input);
    let outcome = shape.require_rank(0, Some(1));
    stage.check(outcome, format_args!("diag_index must be a scalar or vector, received shape: {shape}"))?;
    let Some(k) = call.static_ints(input) else { return Ok(None) };
    let (count, lower, upper) = (k.len(), k.first().copied().unwrap_or(0), k.last().copied().unwrap_or(0));
    let miscounted =
        || error!(Value, "diag_index must be a vector with one or two elements. It has {count} elements.");
    match count {
        0 => Err(stage.words(miscounted(), format_args!("Expected diag_index to have at least 1 element"))),
        3.. => Err(stage.words(
            miscounted(),
            format_args!("diag_index must have only one or two elements, received {count} elements."),
        )),
        _ if lower > upper => Err(stage.words(
            error!(Value, "lower_diag_index is greater than upper_diag_index"),
            format_args!("lower_diag_index must not be larger than upper_diag_index: {lower} > {upper}"),
        )),
        _ => Ok(Some((lower, upper))),
    }
}

/// The shape of [`DIAG`].
fn matrix_shape(call: &Operands, stage: Stage) -> Result<PartialShape> {
    let input = call.shape(0);
    require_rank(&input, 1, "diagonal", stage)?;
    for (index, (name, _)) in DIAG.inputs.iter().enumerate().skip(2) {
        stage.check(call.shape(index).require_rank(0, Some(0)), format_args!("{name} must be a scalar"))?;
    }
    let (Some((lower, upper)), Some(rank)) = (band(call, 1, stage)?, input.rank()) else {
        return Ok(PartialShape::UNKNOWN_RANK);
    };
    if lower < upper && (rank < 2 || ![UNKNOWN, upper - lower + 1].contains(&input.dim(-2))) {
        return Err(refusal(
            stage,
            "The number of rows of `diagonal` doesn't match the number of diagonals implied from `d_lower` and \
             `d_upper`.",
            "The number of diagonals provided in the input does not match the lower_diag_index and \
             upper_diag_index range.",
        ));
    }
    let size = match (input.dim(-1), call.static_int(2), call.static_int(3)) {
        (length @ 0.., Some(rows), Some(columns)) => fitted(
            [rows, columns],
            [length.saturating_sub(upper.min(0)), length.saturating_add(lower.max(0))],
            stage,
        )?,
        (_, rows, columns) => [rows, columns].map(|length| length.unwrap_or(UNKNOWN).max(UNKNOWN)),
    };
    Ok(with_tail(&input, if lower < upper { 2 } else { 1 }, &size))
}

/// The rows and columns, from those asked for and the least that hold the diagonals. -1 asks for the
/// least, and two of those for a square.
fn fitted(asked: [i64; 2], least: [i64; 2], stage: Stage) -> Result<[i64; 2]> {
    let [rows, columns] = match asked {
        [-1, -1] => [least[0].max(least[1]); 2],
        [-1, columns] => [least[0], columns],
        [rows, -1] => [rows, least[1]],
        _ => asked,
    };
    let (in_inference, in_kernel) = if rows < least[0] {
        ("num_rows is too small", "The number of rows is too small.")
    } else if columns < least[1] {
        ("num_cols is too small.", "The number of columns is too small.")
    } else if rows > least[0] && columns > least[1] {
        (
            "num_rows and num_cols are not consistent with lower_diag_index, upper_diag_index, and the length of \
             the given diagonals.",
            "The number of rows or columns is not consistent with the specified d_lower, d_upper, and diagonal.",
        )
    } else {
        return Ok([rows, columns]);
    };
    Err(refusal(stage, in_inference, in_kernel))
}

/// The length of the longest diagonal from `lower` to `upper`.
fn longest(rows: i64, columns: i64, lower: i64, upper: i64) -> i64 {
    (rows + upper.min(0)).min(columns - lower.max(0))
}

/// The shape of [`DIAG_PART`].
fn band_shape(call: &Operands, stage: Stage) -> Result<PartialShape> {
    let (input, padding) = (call.shape(0), call.shape(2));
    require_rank(&input, 2, "input", stage)?;
    if stage == Stage::Inference || padding.element_count() != Some(1) {
        stage.check(padding.require_rank(0, Some(0)), format_args!("padding_value must be a scalar"))?;
    }
    let Some((lower, upper)) = band(call, 1, stage)? else { return Ok(PartialShape::UNKNOWN_RANK) };
    packed_shape(&input, (lower, upper), stage)
}

/// The shape in which a band of these matrices is packed.
pub(super) fn packed_shape(
    input: &PartialShape,
    (lower, upper): (i64, i64),
    stage: Stage,
) -> Result<PartialShape> {
    let (rows, columns, mut length) = (input.dim(-2), input.dim(-1), UNKNOWN);
    if rows != UNKNOWN && columns != UNKNOWN {
        for (name, k, stop) in [("lower", lower, "."), ("upper", upper, "")] {
            if k != 0 && (k <= -rows || k >= columns) {
                let axis = input.rank().unwrap_or(2) - 1 - usize::from(k < 0);
                let fault = Fault::Index { shape: input.clone(), axis, index: k.abs() };
                return Err(stage.words(
                    error!(Value, "{name}_diag_index is out of bound.").at(fault),
                    format_args!(
                        "{name}_diag_index is out of bound: {k}{stop} It must be between {} and {columns}",
                        -rows
                    ),
                ));
            }
        }
        length = longest(rows, columns, lower, upper);
    }
    Ok(with_tail(input, 2, &[upper - lower + 1, length][usize::from(lower == upper)..]))
}

/// Fills an array of this shape with the padding value, and copies the band into it.
fn copy_band(call: &Call<Diagonals>, shape: PartialShape, into_matrices: bool) -> Result<Array> {
    let (input, padding) = (call.array(0), call.array(call.inputs.len() - 1));
    let band = band(call, 1, Stage::Kernel)?.unwrap_or_default();
    Array::build(input.dtype(), shape.0.clone().unwrap_or_default(), |out| {
        kernels::fill(out, padding.bytes());
        write_band(input, out, &shape, band, call.attrs.align, into_matrices);
        Ok(())
    })
}

/// Copies each diagonal between its matrix and its row of the packed form, in which the highest diagonal comes
/// first. `out`, which is not empty, has this shape.
pub(super) fn write_band(
    input: &Array,
    out: &mut [u8],
    shape: &PartialShape,
    (lower, upper): (i64, i64),
    align: Align,
    into_matrices: bool,
) {
    if input.is_empty() {
        return;
    }
    let own = &PartialShape::from(input.shape());
    let (matrices, packed) = if into_matrices { (shape, own) } else { (own, shape) };
    let (rows, columns, room) = (matrices.dim(-2), matrices.dim(-1), packed.dim(-1));
    let (count, width) = (upper - lower + 1, input.dtype().width());
    for row in 0..packed.element_count().unwrap_or(0) / room {
        let k = upper - row % count;
        let length = longest(rows, columns, k, k);
        let is_left = k >= 0 && matches!(align, Align::LeftRight | Align::LeftLeft)
            || k <= 0 && matches!(align, Align::RightLeft | Align::LeftLeft);
        let in_packed = row * room + if is_left { 0 } else { room - length };
        let in_matrix = (row / count * rows - k.min(0)) * columns + k.max(0);
        for step in 0..length {
            let places =
                [in_packed + step, in_matrix + step * (columns + 1)].map(|place| place as usize * width);
            let (from, to) = (places[usize::from(!into_matrices)], places[usize::from(into_matrices)]);
            out[to..][..width].copy_from_slice(&input.bytes()[from..][..width]);
        }
    }
}

impl Term {
    /// The main diagonal of each matrix.
    pub fn diag_part(self) -> Term {
        let rest = [self.int(0), self.scalar(0.0)];
        self.apply(&DIAG_PART, &rest, Diagonals { align: Align::RightLeft })
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "linalg.diag",
            &[
                ("[7], 'd', 1", "int32 [[0, 7], [0, 0]]"),
                ("[1, 2], 'd', 0, 1", "InvalidArgumentError: The number of rows is too small"),
            ],
        );
        check("linalg.diag_part", &[("[[1, 2], [3, 4]], 'd', [0, 1]", "int32 [[0, 2], [1, 4]]")]);
        check("linalg.trace", &[("[[1, 2], [3, 4]]", "int32 5")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("linalg.diag", &[("[None, 3]", "", "(None, 3, 3)")]);
        check_inferred("linalg.diag_part", &[("[2, 3]", "", "(2,)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("linalg.diag", "[1.0, 2.0]");
        check_gradient("linalg.diag_part", "[[1.0, 2.0], [3.0, 6.0]]");
    }
}
