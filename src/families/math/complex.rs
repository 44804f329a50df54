//! Making complex numbers, and taking them apart.

use tensorpad_kernels::{self as kernels, Binary, Unary, View};

use crate::api::prelude::*;
use crate::families::array::select::SELECT;
use crate::families::tensors::fill::ZEROS_LIKE;
use crate::op::elementwise::{combine, infer_zip, map, map_to, stretched_pair};
use crate::op::{Call, Forward, Inputs, Kernel, Term, Types};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Complex: complex, real, imag, angle, conj];

/// Complex numbers from their two parts.
///
/// ```python
/// tf.abs(tf.complex(3.0, 4.0))  # 5.0
/// ```
#[function("complex", "dtypes.complex")]
fn complex(real: TensorLike, imag: TensorLike, name: Name) -> Result<Tensor> {
    let (real, imag) = (real.tensor_beside(&imag, "real")?, imag.tensor_beside(&real, "imag")?);
    let (expected, actual) = (real.dtype(), imag.dtype());
    let allowed = COMPLEX.inputs[0].1;
    if expected != actual || !allowed.allows(actual) {
        let error = error!(
            Type,
            "The `real` and `imag` components have incorrect types: {expected} {actual}. They must be \
             consistent, and one of [tf.float32, tf.float64]"
        );
        return Err(error.at(if expected == actual {
            Fault::DTypeRefused { actual, allowed: allowed.usable() }
        } else {
            Fault::DTypeMismatch { expected, actual }
        }));
    }
    apply(&COMPLEX, &[&real, &imag], (), &name)
}

/// The real part of each element.
///
/// ```python
/// z = tf.complex([1.0, 2.0], [3.0, 4.0])
/// tf.math.real(z)  # [1.0, 2.0]
/// ```
#[function("math.real", "compat.v1.real")]
fn real(input: TensorLike, name: Name) -> Result<Tensor> {
    part(&REAL, &input, &name, |input| match input.dtype() {
        dtype if dtype.is_numeric() => Ok(input),
        dtype => bail!(Type, "input must be a numeric tensor, but got tensor with dtype <dtype: '{dtype}'>"),
    })
}

/// The imaginary part of each element.
///
/// ```python
/// z = tf.complex([1.0, 2.0], [3.0, 4.0])
/// tf.math.imag(z)  # [3.0, 4.0]
/// ```
#[function("math.imag", "compat.v1.imag")]
fn imag(input: TensorLike, name: Name) -> Result<Tensor> {
    part(&IMAG, &input, &name, |input| apply(&ZEROS_LIKE, &[&input], (), "zeros_like"))
}

/// Each element's angle from the positive real axis, in radians.
///
/// ```python
/// z = tf.complex([1.0, -1.0], [1.0, 0.0])
/// tf.math.angle(z)  # [0.7854, 3.1416]
/// ```
#[function("math.angle", "compat.v1.angle")]
fn angle(input: TensorLike, name: Name) -> Result<Tensor> {
    part(&ANGLE, &input, &name, |input| {
        let x = term(&input);
        let half_turn = Value::Float(std::f64::consts::PI).tensor_as(input.dtype(), "");
        let is_negative = x.clone().less(x.scalar(0.0));
        is_negative.apply(&SELECT, &[x.with(half_turn) * x.clone().ones_like(), x.zeros_like()], ()).tensor()
    })
}

/// The complex conjugate of each element.
///
/// ```python
/// z = tf.complex([1.0, 2.0], [3.0, 4.0])
/// tf.math.imag(tf.math.conj(z))  # [-3.0, -4.0]
/// ```
#[function("math.conj", "compat.v1.conj")]
fn conj(x: TensorLike, name: Unchecked<Name>) -> Result<Tensor> {
    match x.0 {
        Value::Tensor(x) if x.dtype().is_floating() || x.dtype().is_integer() => Ok(x.clone()),
        x => part(&CONJ, x, &name.checked()?, |x| conjugate(&x)),
    }
}

/// The conjugate of any tensor of numbers.
pub fn conjugate(x: &Tensor) -> Result<Tensor> {
    match x.dtype() {
        dtype if dtype.is_numeric() && !dtype.is_quantized() => term(x).conj().tensor(),
        dtype => bail!(Type, "Expected numeric or variant tensor, got dtype tf.{dtype}."),
    }
}

/// Applies `op` to a complex argument, and `otherwise` to any other.
fn part(
    op: &'static Op,
    input: &Value,
    name: &str,
    otherwise: fn(Tensor) -> Result<Tensor>,
) -> Result<Tensor> {
    let scope = name_scope(name, op.name)?;
    let input = input.tensor(if std::ptr::eq(op, &CONJ) { "x" } else { "input" })?;
    if input.dtype().is_complex() { apply(op, &[&input], (), &scope.name) } else { otherwise(input) }
}

static PARTS: Types = Types::of("T", "float, double");

static COMPLEXES: Types = Types::of("T", "complex64, complex128");

pub static COMPLEX: Op = Op::pure(
    "Complex",
    &[("real", &PARTS), ("imag", &PARTS)],
    |call| infer_zip(whole(call), call),
    interleave,
)
.with_gradient(|backward, input| {
    backward.summed_to(input, backward.grad().unary(if input == 0 { &REAL } else { &IMAG }))
});

fn whole(call: &Call) -> DType {
    if call.dtype(0) == DType::Float32 { DType::Complex64 } else { DType::Complex128 }
}

fn interleave(call: &Call) -> Result<Array> {
    let parts = stretched_pair(call)?;
    Array::build(whole(call), parts[0].shape().to_vec(), |out| {
        for (offset, part) in parts.iter().enumerate() {
            let flat = View { bytes: part.bytes(), shape: &[part.len() as i64] };
            kernels::write_strided(part.dtype().width(), out, offset, &[2], flat);
        }
        Ok(())
    })
}

/// An op that gives a real number for each complex one.
const fn measuring(name: &'static str, inputs: Inputs, kernel: Kernel) -> Forward {
    Op::pure(name, inputs, |call| Ok(Spec::new(call.dtype(0).real(), call.shape(0))), kernel)
}

fn measure(call: &Call, op: Unary) -> Result<Array> {
    map_to(call.dtype(0).real(), call.array(0), op)
}

pub static REAL: Op = measuring("Real", &[("input", &COMPLEXES)], |call| measure(call, Unary::Real))
    .with_gradient(|backward, _| backward.grad().cast_like(&backward.input(0)));

pub static IMAG: Op = measuring("Imag", &[("input", &COMPLEXES)], |call| measure(call, Unary::Imag))
    .with_gradient(|backward, _| backward.grad().scalar(0.0).binary(&COMPLEX, backward.grad()));

pub static COMPLEX_ABS: Op = measuring("ComplexAbs", &[("x", &COMPLEXES)], |call| measure(call, Unary::Abs))
    .with_gradient(|backward, _| {
        let x = backward.input(0);
        (backward.grad().cast_like(&x) * x.clone()).div_no_nan(backward.output(0).cast_like(&x))
    });

static ANGLE: Op = measuring("Angle", &[("input", &COMPLEXES)], |call| {
    combine(&measure(call, Unary::Imag)?, &measure(call, Unary::Real)?, Binary::Atan2)
})
.with_gradient(|backward, _| {
    let z = backward.input(0);
    -backward.grad().cast_like(&z) * z.clone().unary(&IMAG).binary(&COMPLEX, z.real()).reciprocal()
});

pub static CONJ: Op = Op::mapping("Conj", &[("input", &COMPLEXES)], |call| map(call, Unary::Conj))
    .with_gradient(|backward, _| backward.grad().conj());

impl Term {
    pub fn is_complex(&self) -> bool {
        self.get().is_ok_and(|tensor| tensor.dtype().is_complex())
    }

    /// Leaves a real term as it is, as does [`real`](Self::real).
    pub fn conj(self) -> Term {
        if self.is_complex() { self.unary(&CONJ) } else { self }
    }

    pub fn real(self) -> Term {
        if self.is_complex() { self.unary(&REAL) } else { self }
    }
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::tensor::Result;
    use crate::testing::{check, check_inferred};

    #[test]
    fn results_and_errors() {
        check("complex", &[("1, 2", "TypeError: have incorrect types")]);
        check("math.real", &[("[1, 2]", "int32 [1, 2]"), ("[1+2j]", "float64 [1.0]")]);
        check("math.imag", &[("[1, 2]", "int32 [0, 0]"), ("[1+2j]", "float64 [2.0]")]);
        check("math.conj", &[("'a'", "TypeError: Expected numeric or variant tensor")]);
    }

    #[test]
    fn a_graph_infers_what_it_can() {
        check_inferred("complex", &[("[None, 1]", "[1.0, 2.0]", "(None, 2)")]);
    }

    #[test]
    fn gradients_pass_through_a_complex_number() -> Result<()> {
        // Of the conjugate of x + xi, at x = 2.
        for (part, expected) in [("math.real", 1.0), ("math.imag", -1.0), ("abs", std::f64::consts::SQRT_2)] {
            let (tape, x) = (call("GradientTape", &[])?, call("constant", &[2.0.into()])?);
            call("GradientTape.enter", std::slice::from_ref(&tape))?;
            call("GradientTape.watch", &[tape.clone(), x.clone()])?;
            let conjugate = call("math.conj", &[call("complex", &[x.clone(), x.clone()])?])?;
            let slope = call("GradientTape.gradient", &[tape, call(part, &[conjugate])?, x])?;
            assert!((slope.float("")? - expected).abs() < 1e-6, "{part}");
        }
        Ok(())
    }
}
