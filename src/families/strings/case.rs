//! Lower and upper case.

use super::common::{STRING, strings_like_input};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::{Call, Compute, Effect, Gradient, attributes};
use crate::tensor::Bytes;

pub static FUNCTIONS: Functions = functions![Strings: lower, upper];

/// Puts ASCII letters, or with 'utf-8' all letters, in lower case.
///
/// ```python
/// tf.strings.lower(["Tensor", "FLOW"])  # ["tensor", "flow"]
/// ```
#[function("strings.lower")]
fn lower(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[default("")] encoding: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    call_op(&STRING_LOWER, &[&input], ChangeCase { encoding: encoding.text_attr("encoding")? }, &name)
}

/// Puts ASCII letters, or with 'utf-8' all letters, in upper case.
///
/// ```python
/// tf.strings.upper("café")  # "CAFé"
/// tf.strings.upper("café", encoding="utf-8")  # "CAFÉ"
/// ```
#[function("strings.upper")]
fn upper(
    #[start("[\"Tensor\", \"Flow\"]")] input: TensorLike,
    #[default("")] encoding: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    call_op(&STRING_UPPER, &[&input], ChangeCase { encoding: encoding.text_attr("encoding")? }, &name)
}

attributes! {
    /// The encoding is any text, because only the kernel refuses one.
    ChangeCase { encoding: String }
}

pub static STRING_LOWER: Op<ChangeCase> = Op {
    name: "StringLower",
    inputs: &[("input", &STRING)],
    compute: Compute::One {
        infer: strings_like_input,
        kernel: |call| change_case(call, <[u8]>::to_ascii_lowercase, str::to_lowercase),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

pub static STRING_UPPER: Op<ChangeCase> = Op {
    name: "StringUpper",
    inputs: &[("input", &STRING)],
    compute: Compute::One {
        infer: strings_like_input,
        kernel: |call| change_case(call, <[u8]>::to_ascii_uppercase, str::to_uppercase),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

fn change_case(
    call: &Call<ChangeCase>,
    ascii: fn(&[u8]) -> Vec<u8>,
    unicode: fn(&str) -> String,
) -> Result<Array> {
    let (input, encoding) = (call.array(0), call.attrs.encoding.as_str());
    if !matches!(encoding, "" | "utf-8") {
        bail!(InvalidArgument, "only utf-8 or '' (no encoding) is supported, received {encoding}");
    }
    check_room(input.len(), &|index| input.string(index).len())?;
    Array::from_strings(input.shape().to_vec(), &mut |index| {
        let string = input.string(index);
        let changed = if encoding.is_empty() {
            ascii(&string)
        } else {
            unicode(&String::from_utf8_lossy(&string)).into()
        };
        Ok(Bytes::from(changed))
    })
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn only_letters_are_lowered() {
        check(
            "strings.lower",
            &[("'A1b'", "string b'a1b'"), ("'A', 'latin-1'", "InvalidArgumentError: only utf-8")],
        );
    }

    #[test]
    fn a_letter_may_become_two() {
        check("strings.upper", &[("'aß', 'utf-8'", "string b'ASS'")]);
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check("strings.lower", &[("['a']", "<tf.Tensor 'StringLower:0' shape=(1,) dtype=string>")]);
    }
}
