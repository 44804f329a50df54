//! Element-wise functions of two operands, with broadcasting.

mod loops;
mod zip;

use crate::cast::{CHUNK, cast, with_chunks};
use crate::walk::Walk;
use crate::{Buffer, Element, Failure, View, broadcast};
pub(crate) use zip::Operand;
use zip::{Loop, Zip};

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
    Atan2,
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

/// Below this many elements, a run costs more to start than to compute.
const SHORT_RUN: usize = 24;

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
    let kernel = Kernel::new(op, element)?;
    if out.is_empty() {
        return Ok(());
    }
    check_right_operand(op, element, right.bytes)?;
    let width = element.width();
    let full_bytes = out.len() / op.output(element).width() * width;
    match [left, right].map(|view| flat(view.bytes, width, full_bytes)) {
        [Some(left), Some(right)] => kernel.run([left, right], out),
        _ => broadcasting(&kernel, [left, right], out_shape, full_bytes, out)?,
    }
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

fn broadcasting(
    kernel: &Kernel,
    views: [View; 2],
    shape: &[i64],
    full_bytes: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    let width = kernel.element.width();
    let mut walk = Walk::broadcasting(views.map(|view| view.shape), shape);
    let run = walk.take(0);
    if run.length < SHORT_RUN && full_bytes > 4 * run.length * width {
        return spelled_out(kernel, views, shape, full_bytes, out);
    }
    let mut outs = out.chunks_exact_mut(run.length * kernel.op.output(kernel.element).width());
    walk.for_each([0, 0], &mut |offsets| {
        let operand = |side: usize| {
            let bytes = &views[side].bytes[offsets[side] * width..];
            if run.strides[side] == 0 {
                Operand::Same(&bytes[..width])
            } else {
                Operand::Each(&bytes[..run.length * width])
            }
        };
        kernel.run([operand(0), operand(1)], outs.next().unwrap_or_default());
    });
    Ok(())
}

/// Makes one long run of many short ones by repeating the operands first, in the output where it fits.
fn spelled_out(
    kernel: &Kernel,
    views: [View; 2],
    shape: &[i64],
    full_bytes: usize,
    out: &mut [u8],
) -> Result<(), Failure> {
    let width = kernel.element.width();
    let mut is_output_free = out.len() == full_bytes;
    let mut copies = [None, None];
    let mut operands = [Operand::Output; 2];
    for (side, copy) in copies.iter_mut().enumerate() {
        let view = views[side];
        if view.bytes.len() == full_bytes {
            operands[side] = Operand::Each(view.bytes);
        } else if std::mem::take(&mut is_output_free) {
            broadcast(width, view, shape, out);
        } else {
            let copy = copy.insert(Buffer::scratch(full_bytes, 1)?);
            broadcast(width, view, shape, copy);
            operands[side] = Operand::Each(copy);
        }
    }
    kernel.run(operands, out);
    Ok(())
}

/// The loop for a function and an element, which may be that of a wider element.
pub(crate) struct Kernel {
    op: Binary,
    element: Element,
    computed_as: Element,
    inner: Loop,
    swaps: bool,
}

impl Kernel {
    pub fn new(op: Binary, element: Element) -> Result<Kernel, Failure> {
        let (op, swaps) = match op {
            Binary::Greater => (Binary::Less, true),
            Binary::GreaterEqual => (Binary::LessEqual, true),
            _ => (op, false),
        };
        let (computed_as, inner) = element.narrowest_with(|element| loops::find(op, element))?;
        Ok(Kernel { op, element, computed_as, inner, swaps })
    }

    pub fn run(&self, [left, right]: [Operand; 2], out: &mut [u8]) {
        let operands = if self.swaps { [right, left] } else { [left, right] };
        if self.computed_as == self.element {
            Zip::run(self.inner, operands, out);
        } else {
            self.run_widened(operands, out);
        }
    }

    #[inline(never)]
    fn run_widened(&self, operands: [Operand; 2], out: &mut [u8]) {
        let (narrow, wide) = (self.element, self.computed_as);
        let (result, wide_result) = (self.op.output(narrow), self.op.output(wide));
        with_chunks(out.len() / result.width(), |[left, right, results]| {
            for (index, out) in out.chunks_mut(CHUNK * result.width()).enumerate() {
                let count = out.len() / result.width();
                let mut widened = [Operand::Output; 2];
                for (side, room) in [&mut *left, &mut *right].into_iter().enumerate() {
                    let source = match operands[side] {
                        Operand::Each(bytes) => {
                            &bytes[index * CHUNK * narrow.width()..][..count * narrow.width()]
                        }
                        Operand::Same(element) => element,
                        Operand::Output => out,
                    };
                    let room = &mut room[..source.len() / narrow.width() * wide.width()];
                    cast(narrow, source, wide, room);
                    widened[side] =
                        if room.len() == wide.width() { Operand::Same(room) } else { Operand::Each(room) };
                }
                let results = &mut results[..count * wide_result.width()];
                self.run_chunk(widened, results);
                cast(wide_result, results, result, out);
            }
        });
    }

    /// TensorFlow rounds a half-precision quotient or difference before it goes on, and so does this.
    fn run_chunk(&self, operands: [Operand; 2], out: &mut [u8]) {
        let first_step = match self.op {
            Binary::FloorDiv => Binary::Div,
            Binary::SquaredDifference => Binary::Sub,
            _ => return Zip::run(self.inner, operands, out),
        };
        let Some(first_step) =
            loops::find(first_step, self.computed_as).filter(|_| self.computed_as == Element::F32)
        else {
            return Zip::run(self.inner, operands, out);
        };
        Zip::run(first_step, operands, out);
        let halves = &mut [0; 2 * CHUNK][..out.len() / 2];
        cast(Element::F32, out, self.element, halves);
        cast(self.element, halves, Element::F32, out);
        let neutral = if self.op == Binary::FloorDiv { 1f32 } else { 0f32 };
        Zip::run(self.inner, [Operand::Output, Operand::Same(&neutral.to_le_bytes())], out);
    }
}
