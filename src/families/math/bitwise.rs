//! Operations on the bits of integers.

use tensorpad_kernels::Binary;

use crate::api::prelude::*;
use crate::op::elementwise::{combine, pair, zip};
use crate::op::{Call, Types};

pub static FUNCTIONS: Functions =
    functions![Arithmetic: bitwise_and, bitwise_or, bitwise_xor, invert, left_shift, right_shift];

/// The bits that are set in both integers.
///
/// ```python
/// tf.bitwise.bitwise_and([5, 12], 6)  # [4, 4]
/// ```
#[function("bitwise.bitwise_and", nature = Nature::Broadcasts)]
fn bitwise_and(#[start("[5, 12]")] x: Indices, #[start("3")] y: Indices, name: Name) -> Result<Tensor> {
    call_op(&BITWISE_AND, &[&x, &y], (), &name)
}

/// The bits that are set in either integer.
///
/// ```python
/// tf.bitwise.bitwise_or([5, 12], 6)  # [7, 14]
/// ```
#[function("bitwise.bitwise_or", nature = Nature::Broadcasts)]
fn bitwise_or(#[start("[5, 12]")] x: Indices, #[start("3")] y: Indices, name: Name) -> Result<Tensor> {
    call_op(&BITWISE_OR, &[&x, &y], (), &name)
}

/// The bits that are set in just one of two integers.
///
/// ```python
/// tf.bitwise.bitwise_xor([5, 12], 6)  # [3, 10]
/// ```
#[function("bitwise.bitwise_xor", nature = Nature::Broadcasts)]
fn bitwise_xor(#[start("[5, 12]")] x: Indices, #[start("3")] y: Indices, name: Name) -> Result<Tensor> {
    call_op(&BITWISE_XOR, &[&x, &y], (), &name)
}

/// Flips every bit of each integer.
///
/// ```python
/// tf.bitwise.invert([0, 5])  # [-1, -6]
/// ```
#[function("bitwise.invert")]
fn invert(#[start("[5, 12]")] x: Indices, name: Name) -> Result<Tensor> {
    call_op(&INVERT, &[&x], (), &name)
}

/// Moves the bits of x up by y places, which multiplies by a power of two.
///
/// ```python
/// tf.bitwise.left_shift([5, 12], 2)  # [20, 48]
/// ```
#[function("bitwise.left_shift", nature = Nature::Broadcasts)]
fn left_shift(#[start("[5, 12]")] x: Indices, #[start("1")] y: Indices, name: Name) -> Result<Tensor> {
    call_op(&LEFT_SHIFT, &[&x, &y], (), &name)
}

/// Moves the bits of x down by y places, and keeps its sign.
///
/// ```python
/// tf.bitwise.right_shift([5, -12], 2)  # [1, -3]
/// ```
#[function("bitwise.right_shift", nature = Nature::Broadcasts)]
fn right_shift(#[start("[5, 12]")] x: Indices, #[start("1")] y: Indices, name: Name) -> Result<Tensor> {
    call_op(&RIGHT_SHIFT, &[&x, &y], (), &name)
}

static INTEGERS: Types = Types::of("T", "int8, int16, int32, int64, uint8, uint16, uint32, uint64");

pub static BITWISE_AND: Op =
    Op::zipping("BitwiseAnd", &pair(&INTEGERS), |call| zip(call, Binary::And)).without_gradient();

pub static BITWISE_OR: Op =
    Op::zipping("BitwiseOr", &pair(&INTEGERS), |call| zip(call, Binary::Or)).without_gradient();

pub static BITWISE_XOR: Op =
    Op::zipping("BitwiseXor", &pair(&INTEGERS), |call| zip(call, Binary::Xor)).without_gradient();

pub static INVERT: Op = Op::mapping("Invert", &[("x", &INTEGERS)], |call| {
    combine(call.array(0), &Array::from_ints(call.dtype(0), Vec::new(), &[-1])?, Binary::Xor)
})
.without_gradient();

static LEFT_SHIFT: Op =
    Op::zipping("LeftShift", &pair(&INTEGERS), |call| shift(call, Binary::ShiftLeft)).without_gradient();

static RIGHT_SHIFT: Op =
    Op::zipping("RightShift", &pair(&INTEGERS), |call| shift(call, Binary::ShiftRight)).without_gradient();

/// TensorFlow shifts by no places at least, and by one fewer than the width at most.
fn shift(call: &Call, direction: Binary) -> Result<Array> {
    let places = |count: usize| Array::number(call.dtype(0), count as f64);
    let capped = combine(call.array(1), &places(8 * call.dtype(0).width() - 1)?, Binary::Minimum)?;
    combine(call.array(0), &combine(&capped, &places(0)?, Binary::Maximum)?, direction)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn shifts_are_clamped() {
        check("bitwise.left_shift", &[("[1, 1, -1], [-1, 40, 1]", "int32 [1, -2147483648, -2]")]);
        check("bitwise.right_shift", &[("[-8, 8, 8], [40, -1, 40]", "int32 [-1, 8, 0]")]);
    }
}
