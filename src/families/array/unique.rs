//! The distinct elements of a vector, in the order in which they first appear.

use rustc_hash::FxHashMap;
use tensorpad_kernels::Element;

use super::arguments::index_dtype;
use super::rows::{room_for, take};
use crate::api::convert::call_op_all;
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::tensor::{Bytes, Scalar, Spec, UNKNOWN};

pub static FUNCTIONS: Functions = functions![Sorting: unique, unique_with_counts];

named_tuple!(Unique { y: Tensor, idx: Tensor });

/// A vector's distinct elements `y`, and the index `idx` of each element among them.
///
/// ```python
/// found = tf.unique([7, 5, 7, 9])
/// found.y  # [7, 5, 9]
/// found.idx  # [0, 1, 0, 2]
/// ```
#[function]
fn unique(
    #[start("[1, 2, 2, 3]")] x: TensorLike,
    #[default(DType::Int32)] out_idx: Option<DType>,
    name: Name,
) -> Result<Unique> {
    let attrs = OutIndex { out_idx: index_dtype(&UNIQUE, out_idx, &GROUPS)? };
    let outputs = call_op_all(&UNIQUE, &[&x], attrs, &name)?;
    Ok(Unique { y: outputs[0].clone(), idx: outputs[1].clone() })
}

named_tuple!(UniqueWithCounts { y: Tensor, idx: Tensor, count: Tensor });

/// What unique gives, and the `count` of each distinct element.
///
/// ```python
/// found = tf.unique_with_counts([7, 5, 7, 9])
/// found.y  # [7, 5, 9]
/// found.count  # [2, 1, 1]
/// ```
#[function]
fn unique_with_counts(
    #[start("[1, 2, 2, 3]")] x: TensorLike,
    #[default(DType::Int32)] out_idx: Option<DType>,
    name: Name,
) -> Result<UniqueWithCounts> {
    let attrs = OutIndex { out_idx: index_dtype(&WITH_COUNTS, out_idx, &GROUPS)? };
    let outputs = call_op_all(&WITH_COUNTS, &[&x], attrs, &name)?;
    Ok(UniqueWithCounts { y: outputs[0].clone(), idx: outputs[1].clone(), count: outputs[2].clone() })
}

static GROUPS: Types = Types::index("out_idx");

attributes! { OutIndex { out_idx: DType } }

static COMPARABLE: Types =
    Types::any("T").without_kernel("complex64, qint8, quint8, qint32, qint16, quint16, complex128, resource");

pub static UNIQUE: Op<OutIndex> = Op {
    name: "Unique",
    inputs: &[("x", &COMPARABLE)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

static WITH_COUNTS: Op<OutIndex> = Op {
    name: "UniqueWithCounts",
    compute: Compute::Many {
        infer: |call| {
            let distinct = |dtype| Spec::new(dtype, vec![UNKNOWN]);
            let dtype = call.attrs.out_idx;
            Ok(vec![distinct(call.dtype(0)), Spec::new(dtype, call.shape(0)), distinct(dtype)])
        },
        kernel: with_counts,
    },
    ..UNIQUE
};

fn with_counts(call: &Call<OutIndex>) -> Result<Vec<Array>> {
    let mut outputs = kernel(call)?;
    let counts = Array::build(DType::Int32, outputs[0].shape().to_vec(), |out| {
        let counts: &mut [i32] = bytemuck::cast_slice_mut(out);
        counts.fill(0);
        outputs[1].ints()?.into_iter().for_each(|group| counts[group as usize] += 1);
        Ok(())
    })?;
    outputs.push(counts.cast(call.attrs.out_idx)?);
    Ok(outputs)
}

fn infer(call: &Call<OutIndex>) -> Result<Vec<Spec>> {
    call.shape(0).with_rank(1)?;
    Ok(vec![Spec::new(call.dtype(0), vec![UNKNOWN]), Spec::new(call.attrs.out_idx, call.shape(0))])
}

/// Equal for equal elements of one dtype.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Number(u64),
    Text(Bytes),
}

/// None for NaN, which equals nothing.
fn key(element: Scalar) -> Option<Key> {
    Some(match element {
        Scalar::Float(value) if value.is_nan() => return None,
        // Adding zero makes −0 positive.
        Scalar::Float(value) => Key::Number((value + 0.0).to_bits()),
        Scalar::Bool(value) => Key::Number(value.into()),
        Scalar::Int(value) => Key::Number(value as u64),
        Scalar::UInt(value) => Key::Number(value),
        Scalar::Bytes(bytes) => Key::Text(bytes),
        Scalar::Complex(..) => unreachable!("the op refuses complex numbers"),
    })
}

fn kernel(call: &Call<OutIndex>) -> Result<Vec<Array>> {
    call.check_rank(0, 1, Some(1), "unique expects a 1D vector.")?;
    let x = call.array(0);
    let (mut firsts, mut groups) = (room_for(x.len())?, room_for(x.len())?);
    let mut seen = FxHashMap::default();
    for position in 0..x.len() {
        let new_group = firsts.len() as u32;
        // Running out of memory must be an error, and `entry` would abort.
        seen.try_reserve(1)?;
        let group = key(x.scalar(position)).map_or(new_group, |key| *seen.entry(key).or_insert(new_group));
        if group == new_group {
            firsts.push(position as u32);
        }
        groups.push(group);
    }
    let distinct = take(x, 0, firsts.len() as i64, &mut |group| firsts[group as usize].into())?;
    let (dtype, groups) = (call.attrs.out_idx, bytemuck::cast_slice(&groups));
    Ok(vec![distinct, Array::from_elements(dtype, x.shape().to_vec(), Element::U32, groups)?])
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn zeros_are_equal_and_nans_are_not() {
        check(
            "unique",
            &[
                ("[0.0, -0.0, nan, nan]", "float32 [0.0, nan, nan]; int32 [0, 0, 1, 2]"),
                ("[2, -1, 2], 'int64'", "int32 [2, -1]; int64 [0, 1, 0]"),
                ("['b', 'a', 'b']", "string [b'b', b'a']; int32 [0, 1, 0]"),
                ("[[1]]", "InvalidArgumentError: expects a 1D vector"),
            ],
        );
    }

    #[test]
    fn the_count_is_unknown() {
        check_inferred("unique", &[("[4]", "None", "(None,); (4,)")]);
    }
}
