//! A binary function on one run of any element, through a wider one where it has no loop of its own.

use super::zip::{Loop, Operand, Zip};
use super::{Binary, loops};
use crate::cast::cast;
use crate::room::{CHUNK, with_chunks};
use crate::{Element, Failure};

/// The loop for a function and an element, which may be that of a wider element.
pub struct Kernel {
    pub op: Binary,
    pub element: Element,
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
