//! Putting tensors into a template, in the form in which `tf.print` shows them.

use super::common::MIXED;
use crate::api::prelude::*;
use crate::format::summarize;
use crate::op::{Call, Gradient, attributes};
use crate::tensor::{Error, PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Strings: format];

const MOST_BYTES: usize = 1 << 26;

/// Puts each tensor in the place of one placeholder of a template.
///
/// ```python
/// tf.strings.format("sizes: {}", [tf.range(3)])  # "sizes: [0 1 2]"
/// ```
#[function("strings.format")]
fn format(
    #[start("sizes: {}")] template: &str,
    #[start("[[1, 2, 3]]")] inputs: Inputs,
    #[default("{}")] placeholder: &str,
    #[default(3)] summarize: Option<i64>,
    name: Name,
) -> Result<Tensor> {
    let Some(inputs) = inputs.items().or(inputs.is_tensor().then(|| std::slice::from_ref(inputs.0))) else {
        bail!(
            Type,
            "Expected a tensor or a list for 'inputs' argument to 'StringFormat' Op, not {}.",
            inputs.repr()
        );
    };
    let expected = template.matches(placeholder).count();
    if expected != inputs.len() {
        bail!(
            Value,
            "The template expects {expected} tensors, but the inputs only has {}. Please ensure the number of \
             placeholders in template matches inputs length.",
            inputs.len()
        );
    }
    let scope = name_scope(&name, STRING_FORMAT.name)?;
    let converted = |(index, input): (usize, &Value)| input.tensor(&format!("inputs_{index}"));
    let inputs = inputs.iter().enumerate().map(converted).collect::<Result<Vec<_>>>()?;
    let attrs = Format {
        template: template.into(),
        placeholder: placeholder.into(),
        summarize: summarize.unwrap_or(3),
    };
    apply(&STRING_FORMAT, &inputs.iter().collect::<Vec<_>>(), attrs, &scope.name)
}

kind!(Inputs = Type::TensorLike.list().or(Type::TENSOR).or(Type::VARIABLE));

attributes! { Format { template: String, placeholder: String, summarize: i64 } }

static STRING_FORMAT: Op<Format> = Op::pure(
    "StringFormat",
    &[("inputs*", &MIXED)],
    |_| Ok(Spec::new(DType::String, PartialShape::SCALAR)),
    kernel,
)
.gradient(Gradient::Unregistered);

fn kernel(call: &Call<Format>) -> Result<Array> {
    let (mut text, edge) = (Vec::new(), call.attrs.summarize.try_into().unwrap_or(usize::MAX));
    for (index, piece) in call.attrs.template.split(&call.attrs.placeholder).enumerate() {
        text.extend(piece.bytes());
        if index < call.inputs.len() {
            summarize(call.array(index), edge, &mut text, MOST_BYTES);
        }
        if text.len() >= MOST_BYTES {
            return Err(Error::out_of_memory(format_args!("a formatted string of more than 64 MB")));
        }
    }
    Array::from_strings(Vec::new(), &mut |_| Ok(text[..].into()))
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn each_placeholder_takes_a_tensor() {
        check(
            "strings.format",
            &[
                ("'% and %', [1.5, [1, 2, 3]], '%', 1", "string b'1.5 and [1 ... 3]'"),
                ("'{} {}', [1]", "ValueError: The template expects 2 tensors"),
            ],
        );
    }
}
