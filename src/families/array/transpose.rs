//! Reordering axes.

use tensorpad_kernels as kernels;

use super::accepted::UNQUANTIZED;
use super::range::RANGE;
use crate::api::prelude::*;
use crate::families::tensors::shape_of::RANK;
use crate::op::elementwise::map_to;
use crate::op::{Call, Compute, Effect, Gradient, Term, Types, like_input};
use crate::tensor::shape::{MAX_RANK, joined, resolve_axis};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Shapes: transpose, transpose_v1];

/// Reorders the axes. Without `perm`, reverses them.
///
/// ```python
/// tf.transpose([[1, 2, 3], [4, 5, 6]])  # [[1, 4], [2, 5], [3, 6]]
/// tf.transpose(tf.zeros([2, 3, 4]), [0, 2, 1]).shape  # [2, 4, 3]
/// ```
#[function(nature = Nature::Moves, step = "transposed")]
fn transpose(
    a: TensorLike,
    #[start("")] perm: Option<Indices>,
    #[default(false)] conjugate: bool,
    #[default("transpose")] name: Name,
) -> Result<Tensor> {
    let scope = name_scope(&name, "transpose")?;
    let a = term(&a.tensor("a")?);
    let op = if conjugate && a.get()?.dtype().is_complex() { &CONJUGATE_TRANSPOSE } else { &TRANSPOSE };
    let perm = match (perm, a.get()?.rank()) {
        (None, Some(rank)) => a.ints(&(0..rank as i64).rev().collect::<Vec<_>>()).tensor()?.into(),
        (None, None) => {
            (a.clone().unary(&RANK) - 1.0).apply(&RANGE, &[a.int(-1), a.int(-1)], ()).tensor()?.into()
        }
        (Some(perm), _) => perm.0.clone(),
    };
    call_op(op, &[&a.tensor()?.into(), &perm], (), &scope.name)
}

/// Reorders the axes.
///
/// ```python
/// tf.compat.v1.transpose([[1, 2]])  # [[1], [2]]
/// ```
#[function("compat.v1.transpose", python)]
fn transpose_v1(
    a: TensorLike,
    perm: Option<Indices>,
    #[default("transpose")] name: Name,
    #[default(false)] conjugate: bool,
) -> Result<Tensor> {
    transpose(a, perm, conjugate, name)
}

pub static TRANSPOSE: Op = Op {
    name: "Transpose",
    inputs: &[("x", &UNQUANTIZED), ("perm", &Types::index("Tperm"))],
    compute: Compute::One { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Each(|backward, _| {
        backward.grad().transpose(backward.input(1).unary(&INVERT_PERMUTATION))
    }),
};

/// For complex numbers only.
pub static CONJUGATE_TRANSPOSE: Op = Op {
    name: "ConjugateTranspose",
    compute: Compute::One { infer, kernel: conjugate },
    gradient: Gradient::Each(|backward, _| {
        backward.grad().binary(&CONJUGATE_TRANSPOSE, backward.input(1).unary(&INVERT_PERMUTATION))
    }),
    ..TRANSPOSE
};

impl Term {
    pub fn transpose(self, permutation: Term) -> Term {
        self.binary(&TRANSPOSE, permutation)
    }
}

fn infer(call: &Call) -> Result<Spec> {
    let (shape, length) = (call.shape(0), call.shape(1).with_rank(1)?[0]);
    let rank = match (shape.rank(), length) {
        (Some(rank), _) if length == UNKNOWN || length == rank as i64 => rank,
        (Some(rank), _) => {
            return Err(call.needs_entry_per_axis(error!(Value, "Dimension must be {rank} but is {length}")));
        }
        // TensorFlow takes a permutation of one axis to fit a scalar too.
        (None, 2..) if length <= MAX_RANK as i64 => length as usize,
        (None, _) => return Ok(Spec::new(call.dtype(0), PartialShape::UNKNOWN_RANK)),
    };
    let mut dims = vec![UNKNOWN; rank];
    for (dim, axis) in dims.iter_mut().zip(call.static_ints(1).unwrap_or_default()) {
        if resolve_axis(axis, rank).is_none() {
            return Err(call.no_axis(
                0,
                axis,
                error!(Value, "perm dim {axis} is out of range of input rank {rank}"),
            ));
        }
        *dim = shape.dim(axis);
    }
    Ok(Spec::new(call.dtype(0), dims))
}

/// The axes that an input lists, if it has each once.
fn permutation(call: &Call, input: usize) -> Result<Vec<usize>> {
    let mut listed = call.array(input).ints()?;
    let rank = listed.len() as i64;
    for axis in &mut listed {
        let given = *axis;
        *axis += if given < 0 { rank } else { 0 };
        if !(0..rank).contains(axis) {
            return Err(call.no_axis(
                0,
                given,
                error!(InvalidArgument, "{axis} is out of range [0 .. {rank})"),
            ));
        }
    }
    if let Some(missing) = (0..rank).find(|axis| !listed.contains(axis)) {
        bail!(InvalidArgument, "{missing} is missing from {{{}}}.", joined(&listed, ",", ""));
    }
    Ok(listed.into_iter().map(|axis| axis as usize).collect())
}

fn kernel(call: &Call) -> Result<Array> {
    call.check_rank(1, 1, Some(1), "perm must be rank 1, got shape {shape}")?;
    let input = call.array(0);
    let (rank, length) = (input.rank(), call.array(1).len());
    if rank != length {
        let error = error!(
            InvalidArgument,
            "transpose expects a vector of size {rank}. But input(1) is a vector of size {length}"
        );
        return Err(call.needs_entry_per_axis(error));
    }
    let axes = permutation(call, 1)?;
    let dims = axes.iter().map(|&axis| input.shape()[axis]).collect::<Vec<_>>();
    if axes.iter().filter(|&&axis| input.shape()[axis] != 1).is_sorted() {
        return Ok(input.reshaped(dims));
    }
    input.rearranged(dims, &mut |out| {
        kernels::transpose(input.dtype().width(), input.view(), &axes, out);
        Ok(())
    })
}

fn conjugate(call: &Call) -> Result<Array> {
    map_to(call.dtype(0), &kernel(call)?, kernels::Unary::Conj)
}

static INVERT_PERMUTATION: Op = Op {
    name: "InvertPermutation",
    inputs: &[("x", &Types::index("T"))],
    compute: Compute::One {
        infer: like_input,
        kernel: |call| {
            let axes = permutation(call, 0)?;
            let mut inverse = vec![0; axes.len()];
            axes.into_iter().zip(0..).for_each(|(axis, place)| inverse[axis] = place);
            Array::vector(call.dtype(0), &inverse)
        },
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn reorders_axes() {
        check(
            "transpose",
            &[
                ("[[[1, 2], [3, 4]]], [2, 0, 1]", "int32 [[[1, 3]], [[2, 4]]]"),
                ("[[1, 2]], [0, 0]", "InvalidArgumentError: 1 is missing from {0,0}"),
            ],
        );
    }

    #[test]
    fn unknown_dimensions_move_too() {
        check_inferred(
            "transpose",
            &[
                ("[None, 2, 3]", "[1, 2, 0]", "(2, 3, None)"),
                ("[2, 3]", "[0]", "ValueError: Dimension must be 2 but is 1"),
            ],
        );
    }

    #[test]
    fn gradients_match_differences() {
        check_gradient("transpose", "[[[1.0, 2.0], [3.0, 4.0]]], [2, 0, 1]");
    }
}
