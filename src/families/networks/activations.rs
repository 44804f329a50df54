//! Activations that are used only between the layers of a network.

use std::f64::consts::FRAC_1_SQRT_2;

use tensorpad_kernels::{self as kernels, Binary, Unary};

use crate::api::prelude::*;
use crate::families::math::activations::{HALF_FIRST, SIGMOID, TANH};
use crate::families::math::arithmetic::MUL;
use crate::families::math::over::Over;
use crate::families::math::reduce::SUM;
use crate::families::math::special::ERFC;
use crate::op::elementwise::{FLOATS, REALS, broadcast_dims, combine, map, map_to};
use crate::op::{ANY, Backward, Call, Gradient, Inputs, Term};

pub static FUNCTIONS: Functions = functions![Activations: relu6, elu, selu, gelu, silu, softsign];

/// Keeps each element between 0 and 6.
///
/// ```python
/// tf.nn.relu6([-2.0, 3.0, 8.0])  # [0.0, 3.0, 6.0]
/// ```
#[function("nn.relu6")]
fn relu6(features: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "Relu6")?;
    apply(&RELU6, &[&features.tensor("features")?], (), &scope.name)
}

/// Replaces each negative element by exp(x) - 1.
///
/// ```python
/// tf.nn.elu([-1.0, 2.0])  # [-0.63212, 2.0]
/// ```
#[function("nn.elu")]
fn elu(features: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&ELU, &[&features], (), &name)
}

/// An elu that is scaled so that layers keep a mean of 0 and a variance of 1.
///
/// ```python
/// tf.nn.selu([-1.0, 2.0])  # [-1.1113, 2.1014]
/// ```
#[function("nn.selu")]
fn selu(features: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SELU, &[&features], (), &name)
}

/// Each element times the chance that a standard normal number is below it.
///
/// ```python
/// tf.nn.gelu([-1.0, 0.0, 1.0])  # [-0.15866, 0.0, 0.84134]
/// ```
#[function("nn.gelu")]
fn gelu(features: TensorLike, #[default(false)] approximate: bool, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "Gelu")?;
    let features = features.tensor("features")?;
    let (x, actual) = (term(&features), features.dtype());
    if !actual.is_floating() {
        let dtype = Value::from(actual).str();
        return Err(error!(
            Value,
            "`features.dtype` must be a floating point tensor.Received:features.dtype={dtype}"
        )
        .at(Fault::DTypeRefused { actual, allowed: FLOATS.usable() }));
    }
    // TensorFlow casts these constants from float32.
    let single = |value: f64| x.scalar(f64::from(value as f32));
    let half = 0.5 * x.clone();
    let twice_the_chance = if approximate {
        let cubic = x.clone() + single(0.044_715) * x.clone().pow(x.scalar(3.0));
        1.0 + (0.797_884_560_802_865_4 * cubic).unary(&TANH)
    } else {
        (-x.clone() * single(FRAC_1_SQRT_2)).unary(&ERFC)
    };
    half.apply_as("mul", &MUL, &[twice_the_chance], ()).tensor()
}

/// x * sigmoid(beta * x), which is also called swish.
///
/// ```python
/// tf.nn.silu([-1.0, 0.0, 1.0])  # [-0.26894, 0.0, 0.73106]
/// ```
#[function("nn.silu", "nn.swish")]
fn silu(features: TensorLike, #[default(1.0)] beta: TensorLike) -> Result<Tensor> {
    let x = term(&features.tensor("features")?);
    let beta = term(&beta.tensor("beta")?).cast_like(&x);
    let result = x.clone() * (beta.clone() * x.clone()).unary(&SIGMOID);
    result.apply(&SILU_RESULT, &[x, beta], ()).tensor()
}

/// x / (1 + |x|), which lies between -1 and 1.
///
/// ```python
/// tf.nn.softsign([-1.0, 0.0, 3.0])  # [-0.5, 0.0, 0.75]
/// ```
#[function("nn.softsign", "math.softsign")]
fn softsign(features: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SOFTSIGN, &[&features], (), &name)
}

fn with_number(values: &Array, op: Binary, number: f64) -> Result<Array> {
    combine(values, &Array::number(values.dtype(), number)?, op)
}

/// `negative` where `signed` is below zero, and `other` elsewhere.
fn by_sign(signed: &Array, negative: &Array, other: &Array) -> Result<Array> {
    let (is_negative, dtype) = (with_number(signed, Binary::Less, 0.0)?, other.dtype());
    let dims = broadcast_dims(signed.shape(), other.shape())?;
    Array::build(dtype, dims.clone(), |out| {
        Ok(kernels::select(dtype.width(), is_negative.view(), negative.view(), other.view(), &dims, out)?)
    })
}

static RELU6: Op = Op::mapping("Relu6", &[("features", &REALS)], |call| {
    with_number(&with_number(call.array(0), Binary::Maximum, 0.0)?, Binary::Minimum, 6.0)
})
.with_gradient(|backward, _| backward.grad().binary(&RELU6_GRAD, backward.output(0)));

static RELU6_GRAD: Op = Op::zipping("Relu6Grad", &[("gradients", &REALS), ("features", &REALS)], |call| {
    let headroom = combine(&Array::number(call.dtype(1), 6.0)?, call.array(1), Binary::Sub)?;
    combine(&combine(call.array(0), call.array(1), Binary::MulStep)?, &headroom, Binary::MulStep)
})
.with_gradient(|backward, input| {
    let features = backward.input(1);
    if input == 0 { backward.grad().binary(&RELU6_GRAD, features) } else { features.zeros_like() }
});

const FEATURES: Inputs = &[("features", &HALF_FIRST)];
const GRADIENTS_AND_OUTPUTS: Inputs = &[("gradients", &HALF_FIRST), ("outputs", &HALF_FIRST)];
const SELU_SCALE: f64 = 1.050_700_987_355_480_5;
/// How far below zero selu reaches.
const SELU_DEPTH: f64 = 1.758_099_340_847_376_8;

/// Not `expm1`, whose small results would differ from TensorFlow's.
fn exp_less_one(call: &Call) -> Result<Array> {
    with_number(&map(call, Unary::Exp)?, Binary::Sub, 1.0)
}

static ELU: Op =
    Op::mapping("Elu", FEATURES, |call| by_sign(call.array(0), &exp_less_one(call)?, call.array(0)))
        .with_gradient(|backward, _| backward.grad().binary(&ELU_GRAD, backward.output(0)));

static SELU: Op = Op::mapping("Selu", FEATURES, |call| {
    let negative = with_number(&exp_less_one(call)?, Binary::Mul, SELU_DEPTH)?;
    by_sign(call.array(0), &negative, &with_number(call.array(0), Binary::Mul, SELU_SCALE)?)
})
.with_gradient(|backward, _| backward.grad().binary(&SELU_GRAD, backward.output(0)));

static ELU_GRAD: Op = Op::zipping("EluGrad", GRADIENTS_AND_OUTPUTS, |call| exponential_slope(call, 1.0, 1.0))
    .with_gradient(|backward, input| exponential_curvature(&ELU_GRAD, backward, input));

static SELU_GRAD: Op =
    Op::zipping("SeluGrad", GRADIENTS_AND_OUTPUTS, |call| exponential_slope(call, SELU_DEPTH, SELU_SCALE))
        .with_gradient(|backward, input| exponential_curvature(&SELU_GRAD, backward, input));

fn exponential_slope(call: &Call, depth: f64, scale: f64) -> Result<Array> {
    let (gradients, outputs) = (call.array(0), call.array(1));
    let negative = combine(gradients, &with_number(outputs, Binary::Add, depth)?, Binary::Mul)?;
    by_sign(outputs, &negative, &with_number(gradients, Binary::Mul, scale)?)
}

fn exponential_curvature(slope: &'static Op, backward: &Backward, input: usize) -> Term {
    let outputs = backward.input(1);
    if input == 0 {
        return backward.grad().binary(slope, outputs);
    }
    let zero = outputs.scalar(0.0);
    outputs.less(zero.clone()).select(backward.grad() * backward.input(0), zero)
}

fn one_plus_magnitude(values: &Array) -> Result<Array> {
    with_number(&map_to(values.dtype(), values, Unary::Abs)?, Binary::Add, 1.0)
}

static SOFTSIGN: Op = Op::mapping("Softsign", FEATURES, |call| {
    combine(call.array(0), &one_plus_magnitude(call.array(0))?, Binary::Div)
})
.with_gradient(|backward, _| backward.grad().binary(&SOFTSIGN_GRAD, backward.input(0)));

static SOFTSIGN_GRAD: Op =
    Op::zipping("SoftsignGrad", &[("gradients", &HALF_FIRST), ("features", &HALF_FIRST)], |call| {
        let divisor = map_to(call.dtype(1), &one_plus_magnitude(call.array(1))?, Unary::Square)?;
        combine(call.array(0), &divisor, Binary::Div)
    })
    .gradient(Gradient::Unregistered);

/// Hands on the result of `silu`, and gives its gradient in one formula, as TensorFlow's custom gradient does.
static SILU_RESULT: Op =
    Op::mapping("IdentityN", &[("result", &ANY), ("features", &ANY), ("beta", &ANY)], |call| {
        Ok(call.array(0).clone())
    })
    .gradient(Gradient::Together(|backward| {
        let (grad, x) = (backward.grad(), backward.input(1));
        let scaled = backward.input(2) * x.clone();
        let sigmoid = scaled.clone().unary(&SIGMOID);
        let rest = 1.0 - sigmoid.clone();
        backward.each(&|input| match input {
            0 => backward.nothing(),
            1 => grad.clone() * (sigmoid.clone() * (1.0 + scaled.clone() * rest.clone())),
            _ => Over::new(None, false)
                .of_term(&SUM, grad.clone() * x.clone().square() * sigmoid.clone() * rest.clone()),
        })
    }));

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient};

    #[test]
    fn results_and_errors() {
        check("nn.relu6", &[("[-1, 3, 9]", "int32 [0, 3, 6]")]);
        check("nn.elu", &[("[-100.0, 2.0]", "float32 [-1.0, 2.0]")]);
        check("nn.softsign", &[("[-1.0, 3.0]", "float32 [-0.5, 0.75]")]);
        check("nn.gelu", &[("[1]", "ValueError: must be a floating point tensor")]);
    }

    #[test]
    fn gradients_match_differences() {
        for name in ["nn.relu6", "nn.elu", "nn.selu", "nn.gelu", "nn.silu", "nn.softsign"] {
            check_gradient(name, "[-0.5, 2.0, 7.0]");
        }
        check_gradient("nn.gelu", "[-0.5, 2.0], True");
        check_gradient("nn.silu", "[-0.5, 2.0], 0.7");
    }
}
