//! The lengths of strings.

use super::common::STRING;
use crate::api::prelude::*;
use crate::op::{Call, Compute, Effect, Gradient, attributes, words};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Strings: length];

/// Counts each string's bytes or characters.
///
/// ```python
/// tf.strings.length(["tea", "café"])  # [3, 5]
/// tf.strings.length("café", unit="UTF8_CHAR")  # 4
/// ```
#[function("strings.length")]
fn length(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[default("BYTE")] unit: Unchecked<Unit>,
    name: Name,
) -> Result<Tensor> {
    let unit = unit.choice(STRING_LENGTH.name, "unit", Unit::Byte)?;
    call_op(&STRING_LENGTH, &[&input], Length { unit }, &name)
}

words! { Unit { Byte = "BYTE", Utf8Char = "UTF8_CHAR" } }

attributes! { Length { unit: Unit } }

pub static STRING_LENGTH: Op<Length> = Op {
    name: "StringLength",
    inputs: &[("input", &STRING)],
    compute: Compute::One { infer: |call| Ok(Spec::new(DType::Int32, call.shape(0))), kernel },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn kernel(call: &Call<Length>) -> Result<Array> {
    let (input, counts_bytes) = (call.array(0), call.attrs.unit == Unit::Byte);
    Array::build(DType::Int32, input.shape().to_vec(), |out| {
        for (index, out) in bytemuck::cast_slice_mut::<u8, i32>(out).iter_mut().enumerate() {
            let string = input.string(index);
            let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
            let uncounted = if counts_bytes { 0 } else { string.iter().filter(is_continuation).count() };
            *out = (string.len() - uncounted) as i32;
        }
        Ok(())
    })
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn counts_in_either_unit() {
        check(
            "strings.length",
            &[
                ("['', 'é']", "int32 [0, 2]"),
                ("'é', 'UTF8_CHAR'", "int32 1"),
                ("'a', 'WORD'", "InvalidArgumentError: not in the list of allowed values"),
            ],
        );
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check("strings.length", &[("[['a', 'b']]", "<tf.Tensor 'StringLength:0' shape=(1, 2) dtype=int32>")]);
    }
}
