//! Mirroring and turning images. Axes are counted from the end, so one formula serves an image and a batch.

use super::checks::{require_three_or_four_axes, with_pixels};
use crate::api::prelude::*;
use crate::families::array::transpose::TRANSPOSE;
use crate::families::math::division::FLOOR_MOD;
use crate::op::Term;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::UNKNOWN;

pub static FUNCTIONS: Functions = functions![Images: flip_left_right, flip_up_down, rot90, transpose];

pub(super) const HEIGHT: i64 = -3;
pub(super) const WIDTH: i64 = -2;

/// Mirrors an image, or each of a batch, from left to right.
///
/// ```python
/// tf.image.flip_left_right([[[1], [2]], [[3], [4]]])  # [[[2], [1]], [[4], [3]]]
/// ```
#[function("image.flip_left_right", nature = Nature::Moves, step = "flipped")]
fn flip_left_right(image: TensorLike) -> Result<Tensor> {
    flip(&image, WIDTH, "flip_left_right")
}

/// Turns an image, or each of a batch, upside down.
///
/// ```python
/// tf.image.flip_up_down([[[1], [2]], [[3], [4]]])  # [[[3], [4]], [[1], [2]]]
/// ```
#[function("image.flip_up_down", nature = Nature::Moves, step = "flipped")]
fn flip_up_down(image: TensorLike) -> Result<Tensor> {
    flip(&image, HEIGHT, "flip_up_down")
}

/// Turns an image anticlockwise by `k` quarters of a circle.
///
/// ```python
/// tf.image.rot90([[[1], [2]], [[3], [4]]])  # [[[2], [4]], [[1], [3]]]
/// ```
#[function("image.rot90", nature = Nature::Moves, step = "turned")]
fn rot90(
    image: TensorLike,
    #[default(1)]
    #[start("1")]
    k: Integer,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "rot90")?;
    let image = with_pixels(&image.tensor("image")?)?;
    let k = k.tensor_as(DType::Int32, "k")?;
    if k.rank().is_some_and(|rank| rank > 0) {
        bail!(Value, "Shape {} must have rank 0", k.shape().python());
    }
    require_three_or_four_axes(&image, " ")?;
    // A turn is some mirroring, and for an odd `k` a transposition. A graph may not know `k`, so ops choose.
    let k = term(&k);
    let quarters = k.clone().binary(&FLOOR_MOD, k.int(4)).reshape(k.ints(&[1]));
    let by_quarters = |table: [i64; 4]| k.ints(&table).gather(quarters.clone(), 0, 0);
    let mirrored = k.ints(&[HEIGHT, WIDTH]).slice(by_quarters([0, 1, 0, 0]), by_quarters([0, 1, 2, 1]));
    let is_odd = by_quarters([0, 1, 0, 1]).equal(k.int(1));
    let order = permutation(&image, is_odd.select(k.ints(&[1, 0, 2]), k.ints(&[0, 1, 2])));
    let turned = term(&image)
        .reverse(mirrored)
        .transpose(order)
        .apply_as("cond/Identity", &IDENTITY, &[], ())
        .tensor()?;
    // TensorFlow's graphs forget sides that differ, even where they know `k`.
    if let Some(symbol) = turned.symbol() {
        let mut shape = image.shape();
        if shape.dim(HEIGHT) != shape.dim(WIDTH) {
            shape.0.iter_mut().flatten().rev().skip(1).take(2).for_each(|side| *side = UNKNOWN);
        }
        symbol.shape.replace(shape);
    }
    Ok(turned)
}

/// Swaps an image's rows and columns.
///
/// ```python
/// tf.image.transpose([[[1], [2]], [[3], [4]]])  # [[[1], [3]], [[2], [4]]]
/// ```
#[function("image.transpose", "compat.v1.image.transpose_image", nature = Nature::Moves, step = "transposed")]
fn transpose(image: TensorLike, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, "transpose")?;
    let image = with_pixels(&image.tensor("image")?)?;
    require_three_or_four_axes(&image, " ")?;
    let order = permutation(&image, term(&image).ints(&[1, 0, 2]));
    named_as_branch(term(&image).apply_as(name.or("transpose"), &TRANSPOSE, &[order], ()), &image)
}

fn flip(image: &Value, axis: i64, name: &str) -> Result<Tensor> {
    let _scope = name_scope("", name)?;
    let image = with_pixels(&image.tensor("image")?)?;
    require_three_or_four_axes(&image, "")?;
    named_as_branch(term(&image).reverse(term(&image).ints(&[axis])), &image)
}

/// TensorFlow branches on a rank that is not known, and the result has the branch's name.
pub(super) fn named_as_branch(result: Term, image: &Tensor) -> Result<Tensor> {
    if image.rank().is_some() { result } else { result.apply_as("cond/Identity", &IDENTITY, &[], ()) }
        .tensor()
}

/// All of the image's axes, with the last three in this order.
fn permutation(image: &Tensor, order: Term) -> Term {
    let leading = match image.rank() {
        Some(rank) => order.int(rank as i64 - 3),
        None => term(image).shape().size() - order.int(3),
    };
    leading.clone().range().concat(&[order + leading], 0)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_gradient, check_inferred};

    #[test]
    fn every_count_of_quarters() {
        check(
            "image.rot90",
            &[
                ("[[[1], [2]]], 4", "int32 [[[1], [2]]]"),
                ("[[[1], [2]]], 1", "int32 [[[2]], [[1]]]"),
                ("[[[1], [2]]], 2", "int32 [[[2], [1]]]"),
                ("[[[1], [2]]], -1", "int32 [[[1]], [[2]]]"),
                ("[[1, 2]]", "ValueError: must be at least three-dimensional"),
            ],
        );
        check_inferred("image.rot90", &[("[5, 2, 4, 3]", "1", "(5, None, None, 3)")]);
        check_gradient("image.rot90", "[[[1.0], [2.0]], [[3.0], [4.0]]], 3");
    }
}
