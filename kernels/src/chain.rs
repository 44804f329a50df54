//! Several element-wise functions of float32 in one pass over memory. Each runs its own loop, on a piece that stays
//! in cache, so the result has the bits that they would give one after another.

use crate::Element::F32;
use crate::binary::{Kernel, Operand};
use crate::{Binary, Buffer, Failure, Unary, fill, unary};

const PIECE_BYTES: usize = 4096;

/// One step of a chain, which is written in postfix order.
#[derive(Clone, Copy)]
pub enum Link {
    /// Takes the next [`Leaf`].
    Leaf,
    Map(Unary),
    Zip(Binary),
}

#[derive(Clone, Copy)]
pub enum Leaf<'a> {
    /// As many elements as the output has, or else one, or one of its rows, which repeats. Only the left or the right
    /// operand of a `Zip` may be shorter than the output.
    Elements(&'a [u8]),
    /// The output, before it is overwritten. The chain must then end in a `Zip`.
    Output,
}

/// What a piece's stack holds.
enum Held<'a, 'r> {
    Given(Operand<'a>),
    Computed(&'r mut [u8]),
}

/// Evaluates a chain. After a failure `out` is as it was, provided that each function is defined for float32.
///
/// ```
/// use tensorpad_kernels::{Binary, Leaf, Link, Unary, chain};
/// let (squares, mut out) = ([9f32, 16.0], [1f32, 1.0]);
/// let links = [Link::Leaf, Link::Leaf, Link::Map(Unary::Sqrt), Link::Zip(Binary::Sub)];
/// let leaves = [Leaf::Output, Leaf::Elements(bytemuck::cast_slice(&squares))];
/// chain(&links, &leaves, bytemuck::cast_slice_mut(&mut out)).unwrap();
/// assert_eq!(out, [-2.0, -3.0]);
/// ```
pub fn chain(links: &[Link], leaves: &[Leaf], out: &mut [u8]) -> Result<(), Failure> {
    let total = out.len();
    let row_of = |leaf: &Leaf<'_>| match *leaf {
        Leaf::Elements(bytes) if (F32.width() + 1..total).contains(&bytes.len()) => Some(bytes.len()),
        _ => None,
    };
    let piece_bytes = PIECE_BYTES.next_multiple_of(leaves.iter().find_map(row_of).unwrap_or(1));
    // A leaf needs room for its repeated row, and for a result that waits on the stack.
    let mut room = Buffer::scratch(leaves.iter().filter_map(row_of).count() + leaves.len() + 1, piece_bytes)?;
    let mut spares: Vec<&mut [u8]> = room.chunks_exact_mut(piece_bytes).collect();
    let mut tiled = leaves.to_vec();
    for leaf in tiled.iter_mut().filter(|leaf| row_of(leaf).is_some()) {
        if let (Leaf::Elements(row), Some(tile)) = (*leaf, spares.pop()) {
            fill(tile, row);
            *leaf = Leaf::Elements(tile);
        }
    }

    let mut stack = Vec::with_capacity(leaves.len());
    for (index, out) in out.chunks_mut(piece_bytes).enumerate() {
        let length = out.len();
        let mut operands = leaves.iter().zip(&tiled).map(|(leaf, tiled)| match *tiled {
            Leaf::Output => Operand::Output,
            Leaf::Elements(tile) if row_of(leaf).is_some() => Operand::Each(&tile[..length]),
            Leaf::Elements(bytes) if bytes.len() < total => Operand::Same(bytes),
            Leaf::Elements(bytes) => Operand::Each(&bytes[index * piece_bytes..][..length]),
        });
        for (place, &link) in links.iter().enumerate() {
            let arity = match link {
                Link::Leaf => {
                    stack.extend(operands.next().map(Held::Given));
                    continue;
                }
                Link::Map(_) => 1,
                Link::Zip(_) => 2,
            };
            let first = stack.len() - arity;
            let inputs = [first, stack.len() - 1].map(|at| match &stack[at] {
                Held::Given(operand) => *operand,
                Held::Computed(bytes) => Operand::Each(&bytes[..length]),
            });
            let result = if place + 1 == links.len() {
                run(link, inputs, out)?;
                None
            } else {
                let spare = spares.pop().expect("there is one more than the stack can hold");
                let read = |input| if let Operand::Output = input { Operand::Each(out) } else { input };
                run(link, inputs.map(read), &mut spare[..length])?;
                Some(Held::Computed(spare))
            };
            for used in stack.drain(first..) {
                if let Held::Computed(bytes) = used {
                    spares.push(bytes);
                }
            }
            stack.extend(result);
        }
    }
    Ok(())
}

fn run(link: Link, inputs: [Operand; 2], out: &mut [u8]) -> Result<(), Failure> {
    match (link, inputs) {
        (Link::Zip(op), _) => Kernel::new(op, F32).map(|kernel| kernel.run(inputs, out)),
        (Link::Map(op), [Operand::Each(source), _]) => unary(op, F32, source, out),
        _ => Err(Failure::Unsupported),
    }
}
