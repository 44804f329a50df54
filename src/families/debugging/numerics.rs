//! Finding NaN and infinities.

use crate::api::prelude::*;
use crate::format::bytes_repr;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes, like_input};
use crate::runtime::builtin::identity::IDENTITY;

pub static FUNCTIONS: Functions = functions![Debugging: check_numerics, assert_all_finite];

/// The tensor itself, unless it holds NaN or an infinity. Its gradient is checked too.
///
/// ```python
/// tf.debugging.check_numerics([1.0, 2.0], "the loss")  # [1.0, 2.0]
/// ```
#[function("debugging.check_numerics")]
fn check_numerics(
    tensor: TensorLike,
    #[start("'it is not finite'")] message: &str,
    name: Name,
) -> Result<Tensor> {
    call_op(&CHECK_NUMERICS, &[&tensor], Checked { message: message.into() }, &name)
}

/// The tensor itself, unless it holds NaN or an infinity.
///
/// ```python
/// tf.debugging.assert_all_finite([1.0, 2.0], "the loss")  # [1.0, 2.0]
/// ```
#[function("debugging.assert_all_finite")]
fn assert_all_finite(
    x: TensorLike,
    #[start("'it is not finite'")] message: &str,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "VerifyFinite")?;
    let x = x.tensor("x")?;
    apply(&CHECK_NUMERICS, &[&x], Checked { message: message.into() }, "")?;
    let Some(graph) = context().building() else { return Ok(x) };
    let _waiting = graph.clone().waiting_for(&[graph.last_node().index]);
    apply(&IDENTITY, &[&x], (), "control_dependency")
}

attributes! { Checked { message: String } }

static CHECK_NUMERICS: Op<Checked> = Op {
    name: "CheckNumerics",
    inputs: &[("tensor", &Types::of("T", "bfloat16, half, float, double"))],
    compute: Compute::One { infer: like_input, kernel: check },
    effect: Effect::Stateful,
    gradient: Gradient::Each(|backward, _| {
        let own = bytes_repr(backward.attrs.message.as_bytes());
        let message = format!("Not a number (NaN) or infinity (Inf) values detected in gradient. {own}");
        backward.grad().apply(&CHECK_NUMERICS, &[], Checked { message })
    }),
};

fn check(call: &Call<Checked>) -> Result<Array> {
    let values = call.array(0).floats()?;
    let found =
        match (values.iter().any(|value| value.is_infinite()), values.iter().any(|value| value.is_nan())) {
            (false, false) => return Ok(call.array(0).clone()),
            (true, true) => "Inf and NaN",
            (true, false) => "Inf",
            (false, true) => "NaN",
        };
    bail!(InvalidArgument, "{} : Tensor had {found} values", call.attrs.message)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn only_finite_values_pass() {
        check(
            "debugging.check_numerics",
            &[("[inf], 'loss'", "InvalidArgumentError: loss : Tensor had Inf values")],
        );
        check_gradient("debugging.check_numerics", "[1.0, 2.0], 'loss'");
    }
}
