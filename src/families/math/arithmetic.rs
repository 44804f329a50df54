//! Element-wise arithmetic on tensors that broadcast.

use tensorpad_kernels::{self as kernels, Binary};

use crate::op::elementwise::{FLOATS, QUANTIZED, pair, zip};
use crate::op::{Applied, Backward, Call, Gradient, Op, Term, Types, pass_through};
use crate::tensor::{Array, Result, Spec, error};

impl Applied<'_> {
    /// An input as the gradient of a holomorphic function uses it.
    pub fn conj_input(&self, index: usize) -> Term {
        self.input(index).conj()
    }

    /// The gradient of a broadcast input, given that of its stretched form.
    pub fn summed_to(&self, index: usize, gradient: Term) -> Term {
        gradient.unbroadcast(&self.input(index))
    }
}

static ADDABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, uint16, uint32, uint64, int8, int16, int32, int64, complex64, \
     complex128",
);

pub static ADD: Op = Op::zipping("AddV2", &pair(&ADDABLE), |call| zip(call, Binary::Add))
    .with_gradient(|backward, input| backward.summed_to(input, backward.grad()));

static SUBTRACTABLE: Types = Types::of(
    "T",
    "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, int64, complex64, complex128, uint32, \
     uint64",
);

pub static SUB: Op = Op::zipping("Sub", &pair(&SUBTRACTABLE), |call| zip(call, Binary::Sub))
    .with_gradient(|backward, input| difference_gradient(backward, input, backward.grad()));

fn difference_gradient(backward: &Backward, input: usize, grad: Term) -> Term {
    backward.summed_to(input, if input == 0 { grad } else { -grad })
}

static SQUARABLE: Types =
    Types::of("T", "bfloat16, half, float, double, int32, int64, complex64, complex128");

pub static SQUARED_DIFFERENCE: Op =
    Op::zipping("SquaredDifference", &pair(&SQUARABLE), |call| zip(call, Binary::SquaredDifference))
        .with_gradient(|backward, input| {
            difference_gradient(
                backward,
                input,
                backward.grad() * 2.0 * (backward.input(0) - backward.input(1)),
            )
        });

const FACTOR_DTYPES: &str = "bfloat16, half, float, double, uint8, int8, uint16, int16, int32, uint32, uint64, \
                             int64, complex64, complex128";
pub static FACTORS: Types = Types::of("T", FACTOR_DTYPES);

pub static MUL: Op =
    Op::zipping("Mul", &pair(&FACTORS), |call| zip(call, Binary::Mul)).with_gradient(|backward, input| {
        backward.summed_to(input, backward.grad() * backward.conj_input(1 - input))
    });

static DIVISIBLE: Types =
    Types::of("T", FACTOR_DTYPES).without_kernel("uint8, int8, uint16, int16, int32, uint32, uint64, int64");

pub static REAL_DIV: Op = Op::zipping("RealDiv", &pair(&DIVISIBLE), |call| zip(call, Binary::Div))
    .with_gradient(|backward, input| quotient_gradient(&REAL_DIV, backward, input));

static INEXACT: Types = Types::of("T", "half, float, bfloat16, double, complex64, complex128");

pub static DIV_NO_NAN: Op = Op::zipping("DivNoNan", &pair(&INEXACT), |call| zip(call, Binary::DivNoNan))
    .with_gradient(|backward, input| quotient_gradient(&DIV_NO_NAN, backward, input));

fn quotient_gradient(divide: &'static Op, backward: &Backward, input: usize) -> Term {
    let (grad, y) = (backward.grad(), backward.conj_input(1));
    let over_y = |term: Term| term.binary(divide, y.clone());
    backward.summed_to(
        input,
        if input == 0 { over_y(grad) } else { grad * over_y(over_y(-backward.conj_input(0))) },
    )
}

static FLOORABLE: Types = Types::of("T", FACTOR_DTYPES).without_kernel("complex64, complex128");

pub static FLOOR_DIV: Op =
    Op::zipping("FloorDiv", &pair(&FLOORABLE), |call| zip(call, Binary::FloorDiv)).without_gradient();

static WITH_REMAINDER: Types =
    Types::of("T", "int8, int16, int32, int64, uint8, uint16, uint32, uint64, bfloat16, half, float, double");

pub static FLOOR_MOD: Op =
    Op::zipping("FloorMod", &pair(&WITH_REMAINDER), |call| zip(call, Binary::FloorMod)).with_gradient(
        |backward, input| {
            let quotient = || backward.input(0).floor_div(backward.input(1));
            backward
                .summed_to(input, if input == 0 { backward.grad() } else { backward.grad() * -quotient() })
        },
    );

static POWERS: Types =
    Types::of("T", "bfloat16, float, half, double, int8, int16, int32, int64, complex64, complex128");

pub static POW: Op =
    Op::zipping("Pow", &pair(&POWERS), |call| zip(call, Binary::Pow)).with_gradient(power_gradient);

fn power_gradient(backward: &Backward, input: usize) -> Term {
    let (grad, x) = (backward.grad(), backward.conj_input(0));
    if input == 0 {
        let y = backward.conj_input(1);
        return backward.summed_to(0, grad * y.clone() * x.pow(y - 1.0));
    }
    // Where the base has no logarithm, the exponent's gradient is taken as zero.
    let (zero, one) = (x.scalar(0.0), x.scalar(1.0));
    let has_log = if x.is_complex() { x.clone().not_equal(zero) } else { x.clone().greater(zero) };
    backward.summed_to(1, grad * backward.output(0).conj() * has_log.select(x, one).log())
}

static ORDERED: Types =
    Types::of("T", "bfloat16, half, float, double, int8, uint8, int16, uint16, int32, uint32, int64, uint64");

pub static MAXIMUM: Op =
    Op::zipping("Maximum", &pair(&ORDERED), |call| zip(call, Binary::Maximum)).gradient(Gradient::Together(
        |backward| choice_gradient(backward, backward.input(0).greater_equal(backward.input(1))),
    ));

pub static MINIMUM: Op =
    Op::zipping("Minimum", &pair(&ORDERED), |call| zip(call, Binary::Minimum)).gradient(Gradient::Together(
        |backward| choice_gradient(backward, backward.input(1).greater_equal(backward.input(0))),
    ));

fn choice_gradient(backward: &Backward, first_wins: Term) -> Result<Vec<Term>> {
    let zero = backward.grad().scalar(0.0);
    backward.each(&|input| {
        let (grad, zero) = (backward.grad(), zero.clone());
        let (chosen, otherwise) = if input == 0 { (grad, zero) } else { (zero, grad) };
        backward.summed_to(input, first_wins.clone().select(chosen, otherwise))
    })
}

pub static ATAN2: Op =
    Op::zipping("Atan2", &[("y", &FLOATS), ("x", &FLOATS)], |call| zip(call, Binary::Atan2)).with_gradient(
        |backward, input| {
            let scaled = backward.grad() / (backward.input(0).square() + backward.input(1).square());
            difference_gradient(backward, input, backward.input(1 - input) * scaled)
        },
    );

static SUMMANDS: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, qint32, bfloat16, qint16, \
     quint16, uint16, complex128, half, uint32, uint64, variant",
)
.without_kernel(QUANTIZED);

pub static ADD_N: Op = Op::pure(
    "AddN",
    &[("inputs*", &SUMMANDS)],
    |call| Ok(Spec::new(call.dtype(0), call.merged_shape()?)),
    add_n,
)
.with_gradient(pass_through);

fn add_n(call: &Call) -> Result<Array> {
    let (first, expected) = (call.array(0), call.shape(0));
    if let Some(index) = (1..call.inputs.len()).find(|&index| call.array(index).shape() != first.shape()) {
        let actual = call.shape(index);
        let error = error!(
            InvalidArgument,
            "Inputs to operation AddN of type AddN must have the same size and shape.  Input 0: {expected} != \
             input {index}: {actual}"
        );
        return Err(expected.blame(&actual, error));
    }
    first.rearranged(first.shape().to_vec(), &mut |total| {
        total.copy_from_slice(first.bytes());
        for index in 1..call.inputs.len() {
            kernels::binary_assign(Binary::Add, first.dtype().element(), total, call.array(index).bytes())?;
        }
        Ok(())
    })
}

impl Term {
    pub fn maximum(self, other: Term) -> Term {
        self.binary(&MAXIMUM, other)
    }

    pub fn minimum(self, other: Term) -> Term {
        self.binary(&MINIMUM, other)
    }

    pub fn floor_div(self, divisor: Term) -> Term {
        self.binary(&FLOOR_DIV, divisor)
    }

    /// Zero where the divisor is.
    pub fn div_no_nan(self, divisor: Term) -> Term {
        self.binary(&DIV_NO_NAN, divisor)
    }

    pub fn pow(self, exponent: Term) -> Term {
        self.binary(&POW, exponent)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident, $op:ident) => {
        impl std::ops::$trait for Term {
            type Output = Term;
            fn $method(self, right: Term) -> Term {
                self.binary(&$op, right)
            }
        }

        impl std::ops::$trait<f64> for Term {
            type Output = Term;
            fn $method(self, right: f64) -> Term {
                let right = self.scalar(right);
                self.binary(&$op, right)
            }
        }

        impl std::ops::$trait<Term> for f64 {
            type Output = Term;
            fn $method(self, right: Term) -> Term {
                right.scalar(self).binary(&$op, right)
            }
        }
    };
}

operator!(Add, add, ADD);
operator!(Sub, sub, SUB);
operator!(Mul, mul, MUL);
operator!(Div, div, REAL_DIV);
