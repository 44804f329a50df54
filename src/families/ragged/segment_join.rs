//! Joining the strings that share a segment.

use super::checks::room;
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::{Call, Types, attributes};
use crate::tensor::shape::{element_count, product};
use crate::tensor::{PartialShape, Spec, UNKNOWN};

attributes! { Separator { separator: String } }

/// `segment_ids` is a vector.
pub static SEGMENT_JOIN: Op<Separator> = Op::pure(
    "UnsortedSegmentJoin",
    &[
        ("inputs", &Types::exactly(DType::String)),
        ("segment_ids", &Types::index("Tindices")),
        ("num_segments", &Types::index("Tnumsegments")),
    ],
    infer,
    kernel,
)
.without_gradient();

fn infer(call: &Call<Separator>) -> Result<Spec> {
    let count = call.static_int(2).unwrap_or(UNKNOWN).max(UNKNOWN);
    let dims = call.shape(0).0.map(|dims| [count].into_iter().chain(dims.into_iter().skip(1)).collect());
    Ok(Spec::new(DType::String, PartialShape(dims)))
}

fn kernel(call: &Call<Separator>) -> Result<Array> {
    let (inputs, ids, separator) = (call.array(0), call.array(1).ints()?, call.attrs.separator.as_bytes());
    let count = call.scalar_int(2, "num_segments must be a scalar")?;
    if inputs.shape().first() != Some(&(ids.len() as i64)) || ids.iter().any(|id| !(0..count).contains(id)) {
        bail!(
            InvalidArgument,
            "segment_ids must hold one of the {count} segments for each row of the inputs"
        );
    }
    let dims = [&[count], &inputs.shape()[1..]].concat();
    let (width, size) = (product(&dims[1..]), element_count(&dims)?);
    check_room(inputs.len(), &|index| inputs.string(index).len() + separator.len())?;
    let mut joined: Vec<Option<Vec<u8>>> = room(size)?;
    joined.resize(size as usize, None);
    for index in 0..inputs.len() {
        let place = &mut joined[ids[index / width] as usize * width + index % width];
        let gap = if place.is_some() { separator } else { &[] };
        place.get_or_insert_default().extend(gap.iter().chain(inputs.string(index).iter()));
    }
    Array::from_strings(dims, &mut |index| Ok(joined[index].take().unwrap_or_default().into()))
}
