//! Softmax and its logarithm. The ops work on the last axis.

use tensorpad_kernels::{self as kernels, Element, Failure, View};

use crate::api::prelude::*;
use crate::families::array::transpose::TRANSPOSE;
use crate::families::linalg::grouping::{group_axes, with_shape};
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, like_input};
use crate::tensor::Spec;
use crate::tensor::shape::resolve_axis;

pub static FUNCTIONS: Functions = functions![Activations: softmax, log_softmax];

/// Turns scores into probabilities along an axis, by default the last.
///
/// ```python
/// tf.nn.softmax([1.0, 2.0, 3.0])  # [0.090031, 0.24473, 0.66524]
/// ```
#[function("nn.softmax", "math.softmax")]
fn softmax(logits: TensorLike, axis: Unchecked<Option<Integer>>, name: Name) -> Result<Tensor> {
    along_axis(&SOFTMAX, &logits, &axis, &name)
}

/// The logarithm of softmax, which stays finite where that rounds to 0.
///
/// ```python
/// tf.nn.log_softmax([1.0, 2.0, 3.0])  # [-2.4076, -1.4076, -0.40761]
/// ```
#[function("nn.log_softmax", "math.log_softmax")]
fn log_softmax(logits: TensorLike, axis: Unchecked<Option<Integer>>, name: Name) -> Result<Tensor> {
    along_axis(&LOG_SOFTMAX, &logits, &axis, &name)
}

fn along_axis(op: &'static Op, logits: &Value, axis: &Value, name: &str) -> Result<Tensor> {
    let logits = logits.tensor("")?;
    let known = if axis.is_none() { Some(-1) } else { axis.as_int() };
    match (known, logits.rank()) {
        (Some(known), rank) if known == -1 || Some(known) == rank.map(|rank| rank as i64 - 1) => {
            return apply(op, &[&logits], (), name);
        }
        (_, None) => {
            return Err(error!(Type, "The rank of the logits is not known.")
                .in_python("unsupported operand type(s) for -: 'NoneType' and 'int'")
                .hint("Any axis but -1 needs logits of known rank. Give the placeholder a shape."));
        }
        (Some(axis), Some(rank)) if resolve_axis(axis, rank).is_none() => {
            return Err(error!(
                InvalidArgument,
                "`dim` must be in the range [{}, {rank}) where {rank} is the number of dimensions in the input. \
                 Received: dim={axis}",
                -(rank as i64)
            )
            .at(Fault::Axis { shape: logits.shape(), axis }));
        }
        (None, _) if !axis.is_tensor() => {
            bail!(Type, "'<=' not supported between instances of 'int' and '{}'", axis.type_name())
        }
        _ => {}
    }
    let grouped = group_axes(&logits, &axis.tensor("axis")?, false)?;
    let name = if name.is_empty() { "transpose" } else { name };
    with_shape(
        grouped.transposed.unary(op).apply_as(name, &TRANSPOSE, &[grouped.inverse], ()),
        &logits.shape(),
    )
}

static LOGITS: Types = Types::of("T", "half, bfloat16, float, double");

pub static SOFTMAX: Op = Op {
    name: "Softmax",
    inputs: &[("logits", &LOGITS)],
    compute: Compute::One { infer, kernel: |call| normalize(call, kernels::softmax) },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        let (grad, softmax) = (backward.grad(), backward.output(0));
        (grad.clone() - row_totals(grad * softmax.clone())) * softmax
    }),
};

pub static LOG_SOFTMAX: Op = Op {
    name: "LogSoftmax",
    inputs: &[("logits", &LOGITS)],
    compute: Compute::One { infer, kernel: |call| normalize(call, kernels::log_softmax) },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad() - row_totals(backward.grad()) * backward.output(0).exp()
    }),
};

fn row_totals(values: Term) -> Term {
    let last = values.int(-1);
    values.sum(last, true)
}

fn infer(call: &Call) -> Result<Spec> {
    call.shape(0).require_rank(1, None)?;
    like_input(call)
}

type Normalize = fn(Element, View, &mut [u8]) -> std::result::Result<(), Failure>;

fn normalize(call: &Call, kernel: Normalize) -> Result<Array> {
    call.check_rank(0, 1, None, "logits must have >= 1 dimension, got []")?;
    let logits = call.array(0);
    Array::build(logits.dtype(), logits.shape().to_vec(), |out| {
        Ok(kernel(logits.dtype().element(), logits.view(), out)?)
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "nn.softmax",
            &[
                ("[[1.0], [1.0]], 0", "float32 [[0.5], [0.5]]"),
                ("[1.0], 2", "InvalidArgumentError: `dim` must be in the range"),
            ],
        );
        check("nn.log_softmax", &[("[0.0, 200.0]", "float32 [-200.0, 0.0]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("nn.softmax", &[("[None, 3]", "0", "(None, 3)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("nn.softmax", "[[1.0, 2.0], [0.5, 3.0]], 0");
        check_gradient("nn.log_softmax", "[1.0, 2.0]");
    }
}
