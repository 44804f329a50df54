//! Element-wise functions of one tensor. As in TensorFlow, a complex gradient is the conjugate of the
//! derivative.

use tensorpad_kernels::{self as kernels, Binary, Unary};

use crate::op::elementwise::{FLOATS, REALS, combine, map, pair, zip};
use crate::op::{ANY, Backward, Call, Inputs, Op, Term, Types};
use crate::tensor::{Array, DType, Result};

const SIGNED_DTYPES: &str = "bfloat16, half, float, double, int8, int16, int32, int64, complex64, complex128";

static SIGNED: Inputs = &[("x", &Types::of("T", SIGNED_DTYPES))];
static FLOAT: Inputs = &[("x", &FLOATS)];
static INEXACT: Inputs = &[("x", &Types::of("T", "bfloat16, half, float, double, complex64, complex128"))];

fn x(backward: &Backward) -> Term {
    backward.conj_input(0)
}

fn y(backward: &Backward) -> Term {
    backward.output(0).conj()
}

pub static NEG: Op =
    Op::mapping("Neg", SIGNED, |call| map(call, Unary::Neg)).with_gradient(|backward, _| -backward.grad());

static SIGNED_REAL: Inputs =
    &[("x", &Types::of("T", "bfloat16, half, float, double, int8, int16, int32, int64"))];

pub static ABS: Op = Op::mapping("Abs", SIGNED_REAL, |call| map(call, Unary::Abs))
    .with_gradient(|backward, _| backward.grad() * x(backward).unary(&SIGN));

pub static SIGN: Op = Op::mapping("Sign", SIGNED, |call| map(call, Unary::Sign))
    .with_gradient(|backward, _| backward.input(0).zeros_like());

static SQUARABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, int8, int16, int32, int64, uint8, uint16, uint32, uint64, complex64, \
     complex128",
);

pub static SQUARE: Op = Op::mapping("Square", &[("x", &SQUARABLE)], |call| map(call, Unary::Square))
    .with_gradient(|backward, _| backward.grad() * (x(backward) * 2.0));

pub static SQRT: Op = Op::mapping("Sqrt", INEXACT, |call| map(call, Unary::Sqrt))
    .with_gradient(|backward, _| guarded(backward, backward.grad() * 0.5 / y(backward)));

pub static RSQRT: Op = Op::mapping("Rsqrt", INEXACT, rsqrt).with_gradient(|backward, _| {
    guarded(backward, backward.grad() * y(backward) * -0.5 * y(backward).square())
});

static INVERTIBLE: Types = Types::of("T", SIGNED_DTYPES).without_kernel("int8, int16, int32, int64");

pub static RECIPROCAL: Op = Op::mapping("Reciprocal", &[("x", &INVERTIBLE)], reciprocal)
    .with_gradient(|backward, _| guarded(backward, -backward.grad() * y(backward).square()));

/// Makes a gradient zero wherever the upstream one is, even at a pole. The second order is unaffected.
fn guarded(backward: &Backward, gradient: Term) -> Term {
    static GUARD: Op = Op::zipping("GuardGrad", &pair(&ANY), |call| zip(call, Binary::Mask))
        .with_gradient(|backward, input| if input == 0 { backward.grad() } else { backward.nothing() });
    gradient.binary(&GUARD, backward.grad())
}

pub static EXP: Op = Op::mapping("Exp", INEXACT, |call| map(call, Unary::Exp))
    .with_gradient(|backward, _| backward.grad() * y(backward));

pub static EXPM1: Op = Op::mapping("Expm1", INEXACT, |call| map(call, Unary::Expm1))
    .with_gradient(|backward, _| backward.grad() * x(backward).exp());

pub static LOG: Op = Op::mapping("Log", INEXACT, |call| map(call, Unary::Log))
    .with_gradient(|backward, _| grad_over(backward, x(backward)));

pub static LOG1P: Op = Op::mapping("Log1p", INEXACT, |call| map(call, Unary::Log1p))
    .with_gradient(|backward, _| grad_over(backward, x(backward) + 1.0));

/// TensorFlow multiplies by the reciprocal, which rounds twice.
fn grad_over(backward: &Backward, divisor: Term) -> Term {
    backward.grad() * divisor.unary(&RECIPROCAL)
}

pub static SIN: Op = Op::mapping("Sin", INEXACT, |call| map(call, Unary::Sin))
    .with_gradient(|backward, _| backward.grad() * x(backward).unary(&COS));

pub static COS: Op = Op::mapping("Cos", INEXACT, |call| map(call, Unary::Cos))
    .with_gradient(|backward, _| -backward.grad() * x(backward).unary(&SIN));

pub static TAN: Op = Op::mapping("Tan", INEXACT, |call| map(call, Unary::Tan))
    .with_gradient(|backward, _| backward.grad() * x(backward).unary(&COS).unary(&RECIPROCAL).square());

pub static ASIN: Op =
    Op::mapping("Asin", INEXACT, |call| map(call, Unary::Asin)).with_gradient(arcsine_gradient);

pub static ACOS: Op = Op::mapping("Acos", INEXACT, |call| map(call, Unary::Acos))
    .with_gradient(|backward, input| -arcsine_gradient(backward, input));

fn arcsine_gradient(backward: &Backward, _: usize) -> Term {
    grad_over(backward, (1.0 - x(backward).square()).sqrt())
}

pub static ATAN: Op = Op::mapping("Atan", INEXACT, |call| map(call, Unary::Atan))
    .with_gradient(|backward, _| grad_over(backward, x(backward).square() + 1.0));

pub static TANH: Op = Op::mapping("Tanh", INEXACT, |call| map(call, Unary::Tanh))
    .with_gradient(|backward, _| backward.grad() * (1.0 - y(backward).square()));

pub static SIGMOID: Op = Op::mapping("Sigmoid", INEXACT, sigmoid)
    .with_gradient(|backward, _| backward.grad() * y(backward) * (1.0 - y(backward)));

/// A complex64 reciprocal rounds as a quotient does.
fn reciprocal(call: &Call) -> Result<Array> {
    match call.dtype(0) {
        DType::Complex64 => combine(&Array::number(DType::Complex64, 1.0)?, call.array(0), Binary::Div),
        _ => map(call, Unary::Reciprocal),
    }
}

/// In half precision, TensorFlow rounds the root first, in a tensor too short for its vector loop.
fn rsqrt(call: &Call) -> Result<Array> {
    if !matches!(call.dtype(0), DType::Float16 | DType::BFloat16) || call.array(0).len() >= 8 {
        return map(call, Unary::Rsqrt);
    }
    combine(&Array::number(call.dtype(0), 1.0)?, &map(call, Unary::Sqrt)?, Binary::Div)
}

/// In half precision, TensorFlow rounds after each step of eˣ / (1 + eˣ).
fn sigmoid(call: &Call) -> Result<Array> {
    if !matches!(call.dtype(0), DType::Float16 | DType::BFloat16) {
        return map(call, Unary::Sigmoid);
    }
    let number = |value| Array::number(call.dtype(0), value);
    // Any finite cap far above 1 keeps infinity from being divided by itself.
    let powers = combine(&map(call, Unary::Exp)?, &number(6e4)?, Binary::Minimum)?;
    combine(&powers, &combine(&powers, &number(1.0)?, Binary::Add)?, Binary::Div)
}

pub static FLOOR: Op = Op::mapping("Floor", FLOAT, |call| map(call, Unary::Floor)).without_gradient();
pub static CEIL: Op = Op::mapping("Ceil", FLOAT, |call| map(call, Unary::Ceil)).without_gradient();

static ROUNDABLE: Types = Types::of("T", SIGNED_DTYPES).without_kernel("int8, int16, complex64, complex128");

pub static ROUND: Op =
    Op::mapping("Round", &[("x", &ROUNDABLE)], |call| map(call, Unary::Round)).without_gradient();

static RECTIFIABLE: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, int64, bfloat16, uint16, half, uint32, uint64, qint8",
)
.without_kernel("qint8");

pub static RELU: Op = Op::mapping("Relu", &[("features", &RECTIFIABLE)], relu)
    .with_gradient(|backward, _| backward.grad().binary(&RELU_GRAD, backward.output(0)));

/// TensorFlow keeps a −0 in half precision, and in what its vector loop of 32 bytes leaves over.
fn relu(call: &Call) -> Result<Array> {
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
.with_gradient(|backward, input| {
    let features = backward.input(1);
    if input == 0 { backward.grad().binary(&RELU_GRAD, features) } else { features.zeros_like() }
});

static SOFT_FEATURES: Inputs = &[("features", &Types::of("T", "half, bfloat16, float, double"))];

pub static SOFTPLUS: Op = Op::mapping("Softplus", SOFT_FEATURES, softplus)
    .with_gradient(|backward, _| backward.grad() * x(backward).unary(&SIGMOID));

/// In half precision, TensorFlow rounds after each step, and takes short cuts far enough from zero.
fn softplus(call: &Call) -> Result<Array> {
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

impl std::ops::Neg for Term {
    type Output = Term;

    fn neg(self) -> Term {
        self.unary(&NEG)
    }
}

impl Term {
    pub fn square(self) -> Term {
        self.unary(&SQUARE)
    }

    pub fn sqrt(self) -> Term {
        self.unary(&SQRT)
    }

    pub fn exp(self) -> Term {
        self.unary(&EXP)
    }

    pub fn log(self) -> Term {
        self.unary(&LOG)
    }
}
