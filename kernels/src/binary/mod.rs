//! Element-wise functions of two operands, with broadcasting.

mod division;
mod kernel;
mod loops;
mod power;
mod runs;
mod zip;

pub(crate) use kernel::Kernel;
pub(crate) use zip::Operand;

use crate::{Element, Failure, View};

/// A function of two elements of one type. Integers wrap around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    /// Integers round towards zero.
    Div,
    /// For floats, the floor of the rounded quotient.
    FloorDiv,
    /// The remainder with the divisor's sign.
    FloorMod,
    Pow,
    /// NaN if either operand is.
    Maximum,
    /// NaN if either operand is.
    Minimum,
    /// For complex numbers, the squared magnitude of the difference.
    SquaredDifference,
    /// Zero wherever the right operand is.
    DivNoNan,
    /// The left operand times one where the right is positive, and times zero elsewhere.
    MulStep,
    /// The left operand, and zero wherever the right is.
    Mask,
    Atan2,
    /// The digamma function's derivative of the order on the left.
    Polygamma,
    /// By fewer bits than the element has, as is `ShiftRight`.
    ShiftLeft,
    ShiftRight,
    Equal,
    NotEqual,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    /// Logical for booleans and bitwise for integers, as are `Or` and `Xor`.
    And,
    Or,
    Xor,
}

impl Binary {
    /// The element of the result: `Bool` for comparisons, and otherwise the operands' own.
    pub const fn output(self, element: Element) -> Element {
        use Binary::*;
        match self {
            Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual => Element::Bool,
            _ => element,
        }
    }
}

/// Applies `op` to `left` and `right`, which broadcast to `out_shape`. The result has the element that
/// [`Binary::output`] names.
///
/// Fails when an integer is divided by zero or raised to a negative power, and when `op` is not defined
/// for `element`.
///
/// ```
/// use tensorpad_kernels::{Binary, Element, View, binary};
/// let (column, row) = (View { bytes: &[10, 20], shape: &[2, 1] }, View { bytes: &[1, 2], shape: &[2] });
/// let mut out = [0; 4];
/// binary(Binary::Add, Element::U8, column, row, &[2, 2], &mut out).unwrap();
/// assert_eq!(out, [11, 12, 21, 22]);
/// ```
pub fn binary(
    op: Binary,
    element: Element,
    left: View,
    right: View,
    out_shape: &[i64],
    out: &mut [u8],
) -> Result<(), Failure> {
    let is_square = op == Binary::Pow && element == Element::F32 && right.bytes == 2f32.to_le_bytes();
    let (op, right) = if is_square { (Binary::Mul, left) } else { (op, right) };
    let kernel = Kernel::new(op, element)?;
    if out.is_empty() {
        return Ok(());
    }
    check_right_operand(op, element, right.bytes)?;
    let width = element.width();
    let full_bytes = out.len() / op.output(element).width() * width;
    match [left, right].map(|view| flat(view.bytes, width, full_bytes)) {
        [Some(left), Some(right)] => kernel.run([left, right], out),
        _ => runs::broadcasting(&kernel, [left, right], out_shape, full_bytes, out),
    }
    Ok(())
}

/// [`binary`] for operands of one length.
pub fn pairwise(
    op: Binary,
    element: Element,
    [left, right]: [&[u8]; 2],
    out: &mut [u8],
) -> Result<(), Failure> {
    check_right_operand(op, element, right)?;
    Kernel::new(op, element)?.run([Operand::Each(left), Operand::Each(right)], out);
    Ok(())
}

/// Replaces `target` by `op(target, operand)`, where `operand` has as many elements, or one. After a
/// failure `target` is as it was. Comparisons are unsupported, as they change the element.
///
/// ```
/// use tensorpad_kernels::{Binary, Element, binary_assign};
/// let mut target = [1, 255];
/// binary_assign(Binary::Add, Element::U8, &mut target, &[2, 2]).unwrap();
/// assert_eq!(target, [3, 1]);
/// ```
pub fn binary_assign(op: Binary, element: Element, target: &mut [u8], operand: &[u8]) -> Result<(), Failure> {
    let kernel = Kernel::new(op, element)?;
    let right = flat(operand, element.width(), target.len()).filter(|_| op.output(element) == element);
    let right = right.ok_or(Failure::Unsupported)?;
    check_right_operand(op, element, operand)?;
    kernel.run([Operand::Output, right], target);
    Ok(())
}

/// The operand as one run, if it is a scalar or is not broadcast at all.
fn flat(bytes: &[u8], width: usize, full_bytes: usize) -> Option<Operand<'_>> {
    if bytes.len() == full_bytes {
        Some(Operand::Each(bytes))
    } else {
        (bytes.len() == width).then_some(Operand::Same(bytes))
    }
}

fn check_right_operand(op: Binary, element: Element, bytes: &[u8]) -> Result<(), Failure> {
    let any = |test: fn(&[u8]) -> bool| bytes.chunks_exact(element.width()).any(test);
    match op {
        Binary::Div | Binary::FloorDiv | Binary::FloorMod
            if element.is_integer() && any(|divisor| divisor.iter().all(|&byte| byte == 0)) =>
        {
            Err(Failure::DivisionByZero)
        }
        Binary::Pow if element.is_signed_integer() && any(|exponent| exponent.last() >= Some(&0x80)) => {
            Err(Failure::NegativePower)
        }
        _ => Ok(()),
    }
}
