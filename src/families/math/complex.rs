//! Making complex numbers, and taking them apart.

use tensorpad_kernels::{self as kernels, Unary, View};

use crate::families::math::unary::ABS;
use crate::op::elementwise::{infer_zip, map, map_to, stretched_pair};
use crate::op::{Call, Forward, Inputs, Kernel, Op, Term, Types};
use crate::tensor::{Array, DType, Result, Spec};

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

    /// Real, also for a complex term.
    pub fn abs(self) -> Term {
        let op = if self.is_complex() { &COMPLEX_ABS } else { &ABS };
        self.unary(op)
    }
}
