//! Sorting strings into buckets by a hash that never changes.

use siphasher::sip::SipHasher24;

use super::common::STRING;
use crate::api::prelude::*;
use crate::op::{Call, Forward, Kernel, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Strings: to_hash_bucket_fast, to_hash_bucket_strong];

/// The bucket of each string, by its FarmHash fingerprint.
///
/// ```python
/// tf.strings.to_hash_bucket_fast(["Hello", "TensorFlow", "2.x"], 3)  # [0, 2, 2]
/// ```
#[function("strings.to_hash_bucket_fast", "compat.v1.string_to_hash_bucket_fast", step = "buckets")]
fn to_hash_bucket_fast(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[start("10")] num_buckets: i64,
    name: Name,
) -> Result<Tensor> {
    fast_buckets(&input, num_buckets, &name)
}

/// The bucket of each string, by its SipHash under a key of two integers.
///
/// ```python
/// tf.strings.to_hash_bucket_strong(["Hello", "TF"], 3, [1, 2])  # [2, 0]
/// ```
#[function("strings.to_hash_bucket_strong", "compat.v1.string_to_hash_bucket_strong", step = "buckets")]
fn to_hash_bucket_strong(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[start("10")] num_buckets: i64,
    #[start("[1, 2]")] key: Integers,
    name: Name,
) -> Result<Tensor> {
    if key.items().is_none() {
        bail!(
            Type,
            "Expected list for 'key' argument to 'string_to_hash_bucket_strong' Op, not {}.",
            key.repr()
        );
    }
    bucketed(&STRONG, &input, Buckets { num_buckets, key: key.ints("key")? }, &name)
}

pub fn fast_buckets(input: &Value, num_buckets: i64, name: &str) -> Result<Tensor> {
    bucketed(&FAST, input, Buckets { num_buckets, key: Vec::new() }, name)
}

fn bucketed(op: &'static Op<Buckets>, input: &Value, attrs: Buckets, name: &str) -> Result<Tensor> {
    match attrs.num_buckets {
        1.. => call_op(op, &[input], attrs, name),
        count if context().is_eager() => {
            bail!(InvalidArgument, "Value for attr 'num_buckets' of {count} must be at least minimum 1")
        }
        count => bail!(Value, "Attr 'num_buckets' of '{}' Op passed {count} less than minimum 1.", op.name),
    }
}

attributes! { Buckets { num_buckets: i64, key: Vec<i64> } }

const fn hashing(name: &'static str, kernel: Kernel<Buckets>) -> Forward<Buckets> {
    static INPUTS: crate::op::Inputs = &[("input", &STRING)];
    Op::pure(name, INPUTS, |call| Ok(Spec::new(DType::Int64, call.shape(0))), kernel)
}

static FAST: Op<Buckets> =
    hashing("StringToHashBucketFast", |call| buckets(call, &farmhash2::fingerprint64)).without_gradient();

static STRONG: Op<Buckets> = hashing("StringToHashBucketStrong", |call| {
    let [first, second] = call.attrs.key[..] else { bail!(InvalidArgument, "Key must have 2 elements") };
    buckets(call, &|string| SipHasher24::new_with_keys(first as u64, second as u64).hash(string))
})
.without_gradient();

fn buckets(call: &Call<Buckets>, hash: &dyn Fn(&[u8]) -> u64) -> Result<Array> {
    let input = call.array(0);
    Array::build(DType::Int64, input.shape().to_vec(), |out| {
        for (index, out) in bytemuck::cast_slice_mut::<u8, u64>(out).iter_mut().enumerate() {
            *out = hash(&input.string(index)) % call.attrs.num_buckets as u64;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn needs_a_bucket_and_a_whole_key() {
        check(
            "strings.to_hash_bucket_strong",
            &[
                ("['Hello', 'TF'], 3, [1, 2]", "int64 [2, 0]"),
                ("'a', 0, [1, 2]", "InvalidArgumentError: must be at least minimum 1"),
                ("'a', 3, [1]", "InvalidArgumentError: Key must have 2 elements"),
            ],
        );
    }
}
