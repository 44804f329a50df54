//! Removing the white space around strings.

use super::common::{STRING, trimmed};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::{Call, Gradient};

pub static FUNCTIONS: Functions = functions![Strings: strip];

/// Removes the white space at both ends of each string.
///
/// ```python
/// tf.strings.strip(["  Tensor ", "Flow"])  # ["Tensor", "Flow"]
/// ```
#[function("strings.strip", "compat.v1.string_strip")]
fn strip(#[start("[\"  Tensor \", \"Flow\"]")] input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&STRING_STRIP, &[&input], (), &name)
}

static STRING_STRIP: Op =
    Op::mapping("StringStrip", &[("input", &STRING)], kernel).gradient(Gradient::Unregistered);

fn kernel(call: &Call) -> Result<Array> {
    let input = call.array(0);
    check_room(input.len(), &|index| input.string(index).len())?;
    Array::from_strings(input.shape().to_vec(), &mut |index| Ok(trimmed(&input.string(index)).into()))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn keeps_the_spaces_within() {
        check("strings.strip", &[("[' a b  ', '  ']", "string [b'a b', b'']")]);
    }
}
