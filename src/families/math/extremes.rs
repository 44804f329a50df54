//! The greater or the lesser of two tensors, element by element.

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::op::elementwise::{pair, zip};
use crate::op::{Backward, Gradient, Lanewise, Term, Types};

pub static FUNCTIONS: Functions = functions![Arithmetic: maximum, minimum];

/// The greater of each pair of elements.
///
/// ```python
/// tf.maximum([-1, 5], 0)  # [0, 5]
/// ```
#[function("maximum", "math.maximum", nature = Nature::Broadcasts)]
fn maximum(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&MAXIMUM, &[&x, &y], (), &name)
}

/// The lesser of each pair of elements.
///
/// ```python
/// tf.minimum([1, 5], [4, 2])  # [1, 2]
/// ```
#[function("minimum", "math.minimum", nature = Nature::Broadcasts)]
fn minimum(x: TensorLike, y: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&MINIMUM, &[&x, &y], (), &name)
}

static ORDERED: Types =
    Types::of("T", "bfloat16, half, float, double, int8, uint8, int16, uint16, int32, uint32, int64, uint64");

pub static MAXIMUM: Op = Op::zipping("Maximum", &pair(&ORDERED), |call| zip(call, Binary::Maximum))
    .lanewise(Lanewise::Zip(Binary::Maximum))
    .gradient(Gradient::Together(|backward| {
        choice_gradient(backward, backward.input(0).greater_equal(backward.input(1)))
    }));

pub static MINIMUM: Op = Op::zipping("Minimum", &pair(&ORDERED), |call| zip(call, Binary::Minimum))
    .lanewise(Lanewise::Zip(Binary::Minimum))
    .gradient(Gradient::Together(|backward| {
        choice_gradient(backward, backward.input(1).greater_equal(backward.input(0)))
    }));

fn choice_gradient(backward: &Backward, first_wins: Term) -> Result<Vec<Term>> {
    let zero = backward.grad().scalar(0.0);
    backward.each(&|input| {
        let (grad, zero) = (backward.grad(), zero.clone());
        let (chosen, otherwise) = if input == 0 { (grad, zero) } else { (zero, grad) };
        backward.summed_to(input, first_wins.clone().select(chosen, otherwise))
    })
}

impl Term {
    pub fn maximum(self, other: Term) -> Term {
        self.binary(&MAXIMUM, other)
    }

    pub fn minimum(self, other: Term) -> Term {
        self.binary(&MINIMUM, other)
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check("maximum", &[("[-1, 5], 0", "int32 [0, 5]")]);
        check(
            "minimum",
            &[
                ("[-1, 5], 0", "int32 [-1, 0]"),
                ("[1, 2], [1, 2, 3]", "InvalidArgumentError: Incompatible shapes"),
            ],
        );
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("maximum", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("maximum", "[1.0, 3.0], 2.0");
        check_gradient("minimum", "[1.0, 3.0], 2.0");
    }
}
