//! The distinct elements of a vector, in the order in which they first appear.

use tensorpad_kernels::Element;

use super::rows::{room_for, take};
use crate::op::{Call, Compute, Effect, Gradient, Op, Types, attributes};
use crate::tensor::{Array, DType, Result, Scalar, Spec, UNKNOWN};

attributes! { Unique { out_idx: DType } }

static COMPARABLE: Types =
    Types::any("T").without_kernel("complex64, qint8, quint8, qint32, qint16, quint16, complex128, resource");

pub static UNIQUE: Op<Unique> = Op {
    name: "Unique",
    inputs: &[("x", &COMPARABLE)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

fn infer(call: &Call<Unique>) -> Result<Vec<Spec>> {
    call.shape(0).with_rank(1)?;
    Ok(vec![Spec::new(call.dtype(0), vec![UNKNOWN]), Spec::new(call.attrs.out_idx, call.shape(0))])
}

/// Equal for equal elements. None for NaN, which equals nothing.
fn hash(element: &Scalar) -> Option<u32> {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = match element {
        Scalar::Float(value) if value.is_nan() => return None,
        // Adding zero makes −0 positive.
        Scalar::Float(value) | Scalar::Complex(value, _) => (value + 0.0).to_bits(),
        Scalar::Bool(value) => u64::from(*value),
        Scalar::Int(value) => *value as u64,
        Scalar::UInt(value) => *value,
        Scalar::Bytes(bytes) => bytes.iter().fold(0, |hash, &byte| mix(hash, byte.into())),
    };
    Some((mix(0, word) >> 32) as u32)
}

fn kernel(call: &Call<Unique>) -> Result<Vec<Array>> {
    const VACANT: u32 = u32::MAX;
    call.check_rank(0, 1, Some(1), "unique expects a 1D vector.")?;
    let x = call.array(0);
    let (mut firsts, mut groups) = (room_for(x.len())?, room_for(x.len())?);
    // An open-addressed table of groups, at most half full. It is far smaller in code than a `HashMap`.
    let slots = x.len().saturating_mul(2);
    let mut table = room_for(slots)?;
    table.resize(slots, VACANT);
    for position in 0..x.len() {
        let (element, mut group) = (x.scalar(position), firsts.len() as u32);
        if let Some(hash) = hash(&element) {
            let mut slot = ((u64::from(hash) * slots as u64) >> 32) as usize;
            while table[slot] != VACANT && x.scalar(firsts[table[slot] as usize] as usize) != element {
                slot = (slot + 1) % slots;
            }
            group = group.min(table[slot]);
            table[slot] = group;
        }
        if group as usize == firsts.len() {
            firsts.push(position as u32);
        }
        groups.push(group);
    }
    let distinct = take(x, 0, firsts.len() as i64, &mut |group| firsts[group as usize].into())?;
    let (dtype, groups) = (call.attrs.out_idx, bytemuck::cast_slice(&groups));
    Ok(vec![distinct, Array::from_elements(dtype, x.shape().to_vec(), Element::U32, groups)?])
}
