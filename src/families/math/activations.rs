//! The functions that bend the output of a layer.

use tensorpad_kernels::{self as kernels, Binary, Unary};

use super::one_operand::INEXACT;
use crate::api::prelude::*;
use crate::op::elementwise::{REALS, broadcast_dims, combine, map, zip};
use crate::op::{Call, Lanewise, Types, attributes};

pub static FUNCTIONS: Functions =
    functions![Activations: tanh, sigmoid, relu, leaky_relu, softplus, log_sigmoid];

/// The hyperbolic tangent of each element.
///
/// ```python
/// tf.tanh([-1.0, 0.0, 1.0])  # [-0.76159, 0.0, 0.76159]
/// ```
#[function("tanh", "math.tanh", "nn.tanh")]
fn tanh(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&TANH, &[&x], (), &name)
}

/// 1 / (1 + exp(-x)), which lies between 0 and 1.
///
/// ```python
/// tf.sigmoid([-1.0, 0.0, 1.0])  # [0.26894, 0.5, 0.73106]
/// ```
#[function("sigmoid", "math.sigmoid", "nn.sigmoid")]
fn sigmoid(x: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SIGMOID, &[&x], (), &name)
}

/// Replaces each negative element by 0.
///
/// ```python
/// tf.nn.relu([-2.0, 3.0])  # [0.0, 3.0]
/// ```
#[function("nn.relu")]
fn relu(features: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&RELU, &[&features], (), &name)
}

/// Multiplies each negative element by `alpha`.
///
/// ```python
/// tf.nn.leaky_relu([-2.0, 3.0], alpha=0.1)  # [-0.2, 3.0]
/// ```
#[function("nn.leaky_relu")]
fn leaky_relu(
    features: TensorLike,
    #[default(0.2)]
    #[start("0.2")]
    alpha: Option<f64>,
    name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "LeakyRelu")?;
    let mut features = features.tensor("features")?;
    if features.dtype().is_integer() {
        features = term(&features).cast(DType::Float32).tensor()?;
    }
    apply(&LEAKY_RELU, &[&features], Slope { alpha: alpha.unwrap_or(0.2) }, &scope.name)
}

/// log(1 + exp(x)), a smooth relu.
///
/// ```python
/// tf.nn.softplus([-2.0, 0.0, 3.0])  # [0.12693, 0.69315, 3.0486]
/// ```
#[function("nn.softplus", "math.softplus")]
fn softplus(features: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&SOFTPLUS, &[&features], (), &name)
}

/// log(sigmoid(x)), accurate for a very negative x.
///
/// ```python
/// tf.math.log_sigmoid([0.0, -100.0])  # [-0.69315, -100.0]
/// ```
#[function("math.log_sigmoid", "compat.v1.log_sigmoid")]
fn log_sigmoid(x: TensorLike, name: Name) -> Result<Tensor> {
    let scope = name_scope(&name, "LogSigmoid")?;
    (-term(&x.tensor("x")?)).unary(&SOFTPLUS).apply_as(&scope.name, &super::signs::NEG, &[], ()).tensor()
}

pub static TANH: Op = Op::mapping("Tanh", INEXACT, |call| map(call, Unary::Tanh))
    .lanewise(Lanewise::Map(Unary::Tanh))
    .with_gradient(|backward, _| backward.grad() * (1.0 - backward.output(0).conj().square()));

pub static SIGMOID: Op =
    Op::mapping("Sigmoid", INEXACT, sigmoid_kernel).lanewise(Lanewise::Map(Unary::Sigmoid)).with_gradient(
        |backward, _| backward.grad() * backward.output(0).conj() * (1.0 - backward.output(0).conj()),
    );

/// In half precision, TensorFlow rounds after each step of eˣ / (1 + eˣ).
fn sigmoid_kernel(call: &Call) -> Result<Array> {
    if !matches!(call.dtype(0), DType::Float16 | DType::BFloat16) {
        return map(call, Unary::Sigmoid);
    }
    let number = |value| Array::number(call.dtype(0), value);
    // Any finite cap far above 1 keeps infinity from being divided by itself.
    let powers = combine(&map(call, Unary::Exp)?, &number(6e4)?, Binary::Minimum)?;
    combine(&powers, &combine(&powers, &number(1.0)?, Binary::Add)?, Binary::Div)
}

static RECTIFIABLE: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, qint8",
)
.without_kernel("qint8");

pub static RELU: Op = Op::mapping("Relu", &[("features", &RECTIFIABLE)], relu_kernel)
    .lanewise(Lanewise::Map(Unary::Relu))
    .with_gradient(|backward, _| backward.grad().binary(&RELU_GRAD, backward.output(0)));

/// TensorFlow keeps a −0 in half precision, and in what its vector loop of 32 bytes leaves over.
fn relu_kernel(call: &Call) -> Result<Array> {
    let (mut output, features, width) =
        (map(call, Unary::Relu)?, call.array(0).bytes(), call.dtype(0).width());
    if let (true, Some(out)) = (call.dtype(0).is_floating(), output.bytes_mut()) {
        let first = if width == 2 { 0 } else { features.len() / 32 * 32 };
        for start in (first..features.len()).step_by(width) {
            if let [low @ .., 0x80] = &features[start..][..width]
                && low.iter().all(|&byte| byte == 0)
            {
                out[start + width - 1] = 0x80;
            }
        }
    }
    Ok(output)
}

static RELU_GRAD: Op = Op::zipping("ReluGrad", &[("gradients", &REALS), ("features", &REALS)], |call| {
    zip(call, Binary::MulStep)
})
.lanewise(Lanewise::Zip(Binary::MulStep))
.with_gradient(|backward, input| {
    let features = backward.input(1);
    if input == 0 { backward.grad().binary(&RELU_GRAD, features) } else { features.zeros_like() }
});

pub static HALF_FIRST: Types = Types::of("T", "half, bfloat16, float, double");

attributes! { Slope { alpha: f64 } }

static LEAKY_RELU: Op<Slope> = Op::mapping("LeakyRelu", &[("features", &HALF_FIRST)], |call| sloped(call, 0))
    .with_gradient(|backward, _| {
        backward.grad().apply(&LEAKY_RELU_GRAD, &[backward.input(0)], backward.attrs.clone())
    });

static LEAKY_RELU_GRAD: Op<Slope> =
    Op::mapping("LeakyReluGrad", &[("gradients", &HALF_FIRST), ("features", &HALF_FIRST)], |call| {
        sloped(call, 1)
    })
    .with_gradient(|backward, input| match input {
        0 => backward.grad().apply(&LEAKY_RELU_GRAD, &[backward.input(1)], backward.attrs.clone()),
        _ => backward.input(1).zeros_like(),
    });

/// The first input, times `alpha` wherever the input `features` is not positive.
fn sloped(call: &Call<Slope>, features: usize) -> Result<Array> {
    let (values, dtype) = (call.array(0), call.dtype(0));
    // TensorFlow keeps the attribute as a float32.
    let alpha = Array::number(DType::Float32, call.attrs.alpha)?.cast(dtype)?;
    let is_positive = combine(call.array(features), &Array::number(dtype, 0.0)?, Binary::Greater)?;
    let scaled = combine(values, &alpha, Binary::Mul)?;
    let dims = broadcast_dims(values.shape(), is_positive.shape())?;
    Array::build(dtype, dims.clone(), |out| {
        Ok(kernels::select(dtype.width(), is_positive.view(), values.view(), scaled.view(), &dims, out)?)
    })
}

pub static SOFTPLUS: Op = Op::mapping("Softplus", &[("features", &HALF_FIRST)], softplus_kernel)
    .with_gradient(|backward, _| backward.grad() * backward.conj_input(0).unary(&SIGMOID));

/// In half precision, TensorFlow rounds after each step, and takes short cuts far enough from zero.
fn softplus_kernel(call: &Call) -> Result<Array> {
    let (features, dtype) = (call.array(0), call.dtype(0));
    let far = match dtype {
        DType::Float16 => 7.007_812_5,
        DType::BFloat16 => 2.843_75,
        _ => return map(call, Unary::Softplus),
    };
    let (powers, widened) = (map(call, Unary::Exp)?, features.cast(DType::Float64)?);
    Array::build(dtype, features.shape().to_vec(), |out| {
        kernels::unary(Unary::Log1p, dtype.element(), powers.bytes(), out)?;
        for (index, &x) in widened.elements::<f64>().iter().enumerate().filter(|(_, x)| x.abs() > far) {
            let short_cut = if x > 0.0 { features } else { &powers };
            out[2 * index..][..2].copy_from_slice(&short_cut.bytes()[2 * index..][..2]);
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn results_and_errors() {
        check(
            "tanh",
            &[("0.0", "float32 0.0"), ("True", "InvalidArgumentError: not in the list of allowed values")],
        );
        check("sigmoid", &[("0.0", "float32 0.5")]);
        check("nn.relu", &[("[-2.0, 3.0]", "float32 [0.0, 3.0]")]);
        check("nn.leaky_relu", &[("[-2, 3], 0.5", "float32 [-1.0, 3.0]")]);
        check("nn.softplus", &[("100.0", "float32 100.0")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("tanh", &[("[None, 2]", "", "(None, 2)")]);
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("tanh", "[-0.5, 2.0]");
        check_gradient("sigmoid", "[-0.5, 2.0]");
        check_gradient("nn.relu", "[-0.5, 2.0]");
        check_gradient("nn.leaky_relu", "[-0.5, 2.0]");
        check_gradient("nn.softplus", "[-0.5, 2.0]");
    }
}
