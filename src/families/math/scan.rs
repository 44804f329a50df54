//! Running totals along one axis.

use tensorpad_kernels::{self as kernels, Reduction, Scan};

use super::over::axis_operand;
use crate::api::prelude::*;
use crate::op::elementwise::NUMBERS;
use crate::op::{Backward, Call, Inputs, Operands, Term, Types, attributes};
use crate::tensor::Error;
use crate::tensor::shape::resolve_axis;

pub static FUNCTIONS: Functions = functions![Reductions: cumsum, cumprod];

/// The running sum along an axis.
///
/// ```python
/// tf.cumsum([2, 3, 4])  # [2, 5, 9]
/// tf.cumsum([2, 3, 4], exclusive=True)  # [0, 2, 5]
/// ```
#[function("cumsum", "math.cumsum")]
fn cumsum(
    x: TensorLike,
    #[default(0)] axis: Indices,
    #[default(false)] exclusive: Unchecked<bool>,
    #[default(false)] reverse: Unchecked<bool>,
    name: Name,
) -> Result<Tensor> {
    call_op(&CUMSUM, &[&x, axis_operand(&axis)?], cumulative(&exclusive, &reverse)?, &name)
}

/// The running product along an axis.
///
/// ```python
/// tf.math.cumprod([2, 3, 4])  # [2, 6, 24]
/// tf.math.cumprod([2, 3, 4], exclusive=True)  # [1, 2, 6]
/// ```
#[function("math.cumprod", "compat.v1.cumprod")]
fn cumprod(
    x: TensorLike,
    #[default(0)] axis: Indices,
    #[default(false)] exclusive: Unchecked<bool>,
    #[default(false)] reverse: Unchecked<bool>,
    name: Name,
) -> Result<Tensor> {
    call_op(&CUMPROD, &[&x, axis_operand(&axis)?], cumulative(&exclusive, &reverse)?, &name)
}

fn cumulative(exclusive: &Value, reverse: &Value) -> Result<Cumulative> {
    Ok(Cumulative { exclusive: exclusive.bool_attr("exclusive")?, reverse: reverse.bool_attr("reverse")? })
}

attributes! { Cumulative { exclusive: bool, reverse: bool } }

static SCANNED: Inputs = &[("x", &NUMBERS), ("axis", &Types::index("Tidx"))];

pub static CUMSUM: Op<Cumulative> = Op::mapping("Cumsum", SCANNED, |call| scan(call, Reduction::Sum))
    .with_gradient(|backward, _| sum_backwards(backward, backward.grad()));

/// Like TensorFlow's, the gradient is zero at an element that is, and is not conjugated.
pub static CUMPROD: Op<Cumulative> = Op::mapping("Cumprod", SCANNED, |call| scan(call, Reduction::Prod))
    .with_gradient(|backward, _| {
        sum_backwards(backward, backward.output(0) * backward.grad()).div_no_nan(backward.input(0))
    });

/// The axis that a scalar second input names. `refusal` words the error from that axis and the rank.
pub fn actual_axis(call: &Operands, refusal: fn(i64, i64) -> Error) -> Result<usize> {
    let (axis, rank) = (call.array(1).ints()?[0], call.array(0).rank());
    resolve_axis(axis, rank).ok_or_else(|| call.no_axis(0, axis, refusal(axis, rank as i64)))
}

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

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "cumsum",
            &[
                ("[1, 2, 3], 0, True, True", "int32 [5, 3, 0]"),
                ("[1, 2, 3], 1", "InvalidArgumentError: Expected scan axis in the range"),
            ],
        );
        check("math.cumprod", &[("[2, 3, 4]", "int32 [2, 6, 24]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("cumsum", &[("[None, 2]", "1", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("cumsum", "[1.0, 2.0, 3.0], 0, True");
        check_gradient("math.cumprod", "[0.5, 2.0, 3.0]");
    }
}
