//! Rounding to whole numbers.

use tensorpad_kernels::Unary;

use super::one_operand::SIGNED_DTYPES;
use crate::api::prelude::*;
use crate::op::elementwise::{FLOATS, map};
use crate::op::{Inputs, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: floor, ceil, round];

/// Rounds each element down.
///
/// ```python
/// tf.floor([1.7, -1.2])  # [1.0, -2.0]
/// ```
#[function("floor", "math.floor")]
fn floor(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&FLOOR, &[&x], (), &name)
}

/// Rounds each element up.
///
/// ```python
/// tf.math.ceil([1.2, -1.7])  # [2.0, -1.0]
/// ```
#[function("math.ceil", "compat.v1.ceil")]
fn ceil(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&CEIL, &[&x], (), &name)
}

/// Rounds each element. Halves go to the even neighbour.
///
/// ```python
/// tf.round([0.5, 1.5, 2.5, 2.6])  # [0.0, 2.0, 2.0, 3.0]
/// ```
#[function("round", "math.round")]
fn round(x: TensorLike, name: Unchecked<Name>) -> Result<Tensor> {
    let x = x.tensor("x")?;
    if x.dtype().is_integer() { Ok(x) } else { apply(&ROUND, &[&x], (), &name.checked()?) }
}

static FLOAT: Inputs = &[("x", &FLOATS)];

pub static FLOOR: Op = Op::mapping("Floor", FLOAT, |call| map(call, Unary::Floor)).without_gradient();

pub static CEIL: Op = Op::mapping("Ceil", FLOAT, |call| map(call, Unary::Ceil)).without_gradient();

static ROUNDABLE: Types = Types::of("T", SIGNED_DTYPES).without_kernel("int8, int16, complex64, complex128");

pub static ROUND: Op =
    Op::mapping("Round", &[("x", &ROUNDABLE)], |call| map(call, Unary::Round)).without_gradient();

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "floor",
            &[
                ("[1.7, -1.2]", "float32 [1.0, -2.0]"),
                ("True", "InvalidArgumentError: not in the list of allowed values"),
            ],
        );
        check("math.ceil", &[("[1.2, -1.7]", "float32 [2.0, -1.0]")]);
        check("round", &[("[1.5, 2.5]", "float32 [2.0, 2.0]")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("floor", &[("[None, 2]", "", "(None, 2)")]);
    }
}
