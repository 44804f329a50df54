//! Running totals along one axis, and the position of its extreme.

use tensorpad_kernels::{self as kernels, Extreme, Reduction, Scan};

use crate::op::elementwise::{NUMBERS, QUANTIZED};
use crate::op::{Backward, Call, Inputs, Op, Operands, Term, Types, attributes};
use crate::tensor::shape::resolve_axis;
use crate::tensor::{Array, DType, Error, PartialShape, Result, Spec, error};

attributes! { Cumulative { exclusive: bool, reverse: bool } }
attributes! { Position { output_type: DType } }

/// The axis that a scalar second input names. `refusal` words the error from that axis and the rank.
fn actual_axis(call: &Operands, refusal: fn(i64, i64) -> Error) -> Result<usize> {
    let (axis, rank) = (call.array(1).ints()?[0], call.array(0).rank());
    resolve_axis(axis, rank).ok_or_else(|| call.no_axis(0, axis, refusal(axis, rank as i64)))
}

static SCANNED: Inputs = &[("x", &NUMBERS), ("axis", &Types::index("Tidx"))];

pub static CUMSUM: Op<Cumulative> = Op::mapping("Cumsum", SCANNED, |call| scan(call, Reduction::Sum))
    .with_gradient(|backward, _| sum_backwards(backward, backward.grad()));

/// Like TensorFlow's, the gradient is zero at an element that is, and is not conjugated.
pub static CUMPROD: Op<Cumulative> = Op::mapping("Cumprod", SCANNED, |call| scan(call, Reduction::Prod))
    .with_gradient(|backward, _| {
        sum_backwards(backward, backward.output(0) * backward.grad()).div_no_nan(backward.input(0))
    });

fn scan(call: &Call<Cumulative>, op: Reduction) -> Result<Array> {
    let input = call.array(0);
    call.check_rank(1, 0, Some(0), "ScanOp: axis must be a scalar, not {shape}")?;
    let axis = actual_axis(call, |axis, rank| {
        // TensorFlow names a negative axis after it has added the rank.
        let axis = if axis < 0 { axis + rank } else { axis };
        error!(InvalidArgument, "ScanOp: Expected scan axis in the range [{}, {rank}), but got {axis}", -rank)
    })?;
    let scan = Scan { axis, exclusive: call.attrs.exclusive, reverse: call.attrs.reverse };
    Array::build(input.dtype(), input.shape().to_vec(), |out| {
        Ok(kernels::cumulative(op, input.dtype().element(), input.view(), scan, out)?)
    })
}

fn sum_backwards(backward: &Backward<Cumulative>, terms: Term) -> Term {
    terms.scan(&CUMSUM, backward.input(1), backward.attrs.exclusive, !backward.attrs.reverse)
}

impl Term {
    /// Applies [`CUMSUM`] or [`CUMPROD`].
    pub fn scan(self, op: &'static Op<Cumulative>, axis: Term, exclusive: bool, reverse: bool) -> Term {
        self.apply(op, &[axis], Cumulative { exclusive, reverse })
    }
}

static RANKED: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, qint8, quint8, \
     qint32, qint16, quint16, bool",
)
.without_kernel(QUANTIZED);

pub static ARG_MAX: Op<Position> = Op::pure(
    "ArgMax",
    &[("input", &RANKED), ("dimension", &Types::of("Tidx", "int16, int32, int64"))],
    infer_position,
    |call| position(call, Extreme::Max),
)
.without_gradient();

pub static ARG_MIN: Op<Position> =
    Op::pure("ArgMin", &[("input", &RANKED), ("dimension", &Types::index("Tidx"))], infer_position, |call| {
        position(call, Extreme::Min)
    })
    .without_gradient();

fn infer_position(call: &Call<Position>) -> Result<Spec> {
    call.shape(1).with_rank(0)?;
    let shape = match (call.shape(0).0, call.static_int(1)) {
        (None, _) => PartialShape::UNKNOWN_RANK,
        (Some(mut dims), Some(axis)) if dims.len() > 1 => {
            let rank = dims.len();
            dims.remove(resolve_axis(axis, rank).ok_or_else(|| {
                let error = error!(
                    Value,
                    "Dimension ({axis}) must be in the range [-{rank}, {rank}), where {rank} is the number of \
                     dimensions in the input."
                );
                call.no_axis(0, axis, error)
            })?);
            dims.into()
        }
        (Some(dims), _) => PartialShape::of_rank(dims.len().saturating_sub(1)),
    };
    Ok(Spec::new(call.attrs.output_type, shape))
}

fn position(call: &Call<Position>, extreme: Extreme) -> Result<Array> {
    let input = call.array(0);
    call.check_rank(1, 0, Some(0), "dim must be a scalar, but received tensor of shape: {shape}")?;
    let axis = actual_axis(call, |axis, rank| {
        error!(InvalidArgument, "Expected dimension in the range [{}, {rank}), but got {axis}", -rank)
    })?;
    let mut dims = input.shape().to_vec();
    if dims.remove(axis) == 0 {
        let axis = call.array(1).ints()?[0];
        let error = error!(InvalidArgument, "Reduction axis {axis} is empty in shape {}", call.shape(0));
        return Err(call.no_axis(0, axis, error));
    }
    let positions = Array::build(DType::Int64, dims, |out| {
        Ok(kernels::arg_extreme(extreme, input.dtype().element(), input.view(), axis, out)?)
    });
    positions?.cast(call.attrs.output_type)
}
