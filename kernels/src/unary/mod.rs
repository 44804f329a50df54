//! Element-wise functions of one operand.

mod loops;

use crate::cast::cast;
use crate::remainder::padded;
use crate::room::{CHUNK, with_chunks};
use crate::{Element, Failure};

/// A function of one element. Integers wrap around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Neg,
    /// Real for a complex number.
    Abs,
    /// NaN for NaN. For a complex number, its direction.
    Sign,
    Square,
    Sqrt,
    Rsqrt,
    Reciprocal,
    Exp,
    Expm1,
    Log,
    Log1p,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Asinh,
    Acosh,
    Atanh,
    Erf,
    Erfc,
    Lgamma,
    Digamma,
    Sigmoid,
    Floor,
    Ceil,
    /// Ties go to even.
    Round,
    /// NaN for NaN.
    Relu,
    Softplus,
    /// For complex numbers only, as are `Real` and `Imag`.
    Conj,
    Real,
    Imag,
    IsNan,
    IsInf,
    IsFinite,
    /// For booleans only.
    Not,
}

impl Unary {
    /// The element of the result.
    pub const fn output(self, element: Element) -> Element {
        match (self, element) {
            (Unary::IsNan | Unary::IsInf | Unary::IsFinite, _) => Element::Bool,
            (Unary::Abs | Unary::Real | Unary::Imag, Element::C64) => Element::F32,
            (Unary::Abs | Unary::Real | Unary::Imag, Element::C128) => Element::F64,
            _ => element,
        }
    }
}

/// Applies `op` to each element of `source`. The result has the element that [`Unary::output`] names.
///
/// Fails when `op` is not defined for `element`.
///
/// ```
/// use tensorpad_kernels::{Element, Unary, unary};
/// let mut out = [0f32; 2];
/// unary(Unary::Sqrt, Element::F32, bytemuck::cast_slice(&[4f32, 9.0]), bytemuck::cast_slice_mut(&mut out)).unwrap();
/// assert_eq!(out, [2.0, 3.0]);
/// ```
pub fn unary(op: Unary, element: Element, source: &[u8], out: &mut [u8]) -> Result<(), Failure> {
    let (wide, (kernel, lanes)) = element.narrowest_with(|wide| loops::find(op, wide, wide != element))?;
    let (result, wide_result) = (op.output(element), op.output(wide));
    let run = |source: &[u8], out: &mut [u8]| {
        padded(kernel, source, lanes * wide.width(), out, lanes * wide_result.width())
    };
    if wide == element {
        run(source, out);
        return Ok(());
    }
    with_chunks(source.len() / element.width(), |[operands, results, _]| {
        for (source, out) in
            source.chunks(CHUNK * element.width()).zip(out.chunks_mut(CHUNK * result.width()))
        {
            let count = source.len() / element.width();
            let (operands, results) =
                (&mut operands[..count * wide.width()], &mut results[..count * wide_result.width()]);
            cast(element, source, wide, operands);
            run(operands, results);
            cast(wide_result, results, result, out);
        }
    });
    Ok(())
}
