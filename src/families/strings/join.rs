//! Joining strings, element by element.

use super::common::STRING;
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::elementwise::{pair, stretched_pair};
use crate::op::{Call, Compute, Effect, Gradient, Operands, Types, attributes};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Strings: join];

/// Joins several string tensors, element by element.
///
/// ```python
/// tf.strings.join([["a", "b"], ["1", "2"]], separator="-")  # ["a-1", "b-2"]
/// ```
#[function("strings.join", "compat.v1.string_join")]
fn join(
    #[start("[\"Tensor\", \"Flow\"]")] inputs: TensorsLike,
    #[default("")] separator: Unchecked<&str>,
    name: Name,
) -> Result<Tensor> {
    let attrs = Join { separator: separator.text_attr("separator")? };
    let inputs = match (inputs.items(), inputs.as_array()) {
        (Some(_), _) => inputs.0,
        // Eagerly, TensorFlow takes a tensor for the list of its rows.
        (_, Some(array)) if array.rank() > 0 && inputs.is_tensor() && context().is_eager() => {
            &Value::list(inputs.rows()?)
        }
        _ => bail!(Type, "Expected list for 'inputs' argument to 'string_join' Op, not {}.", inputs.repr()),
    };
    let rows = inputs.items().unwrap_or_default();
    for tensor in rows.iter().filter(|row| context().is_eager() && matches!(row, Value::Tensor(_))) {
        tensor.tensor_as(DType::String, "")?;
    }
    if rows.is_empty() {
        return apply(&STRING_JOIN, &[], attrs, &name);
    }
    call_op(&STRING_JOIN, &[inputs], attrs, &name)
}

attributes! { Join { separator: String } }

pub static STRING_JOIN: Op<Join> = Op {
    name: "StringJoin",
    inputs: &[("inputs*", &STRING)],
    compute: Compute::One { infer: infer_join, kernel: |call| concatenate(call, &call.attrs.separator) },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

pub static ADD_STRINGS: Op = Op::zipping("Add", &pair(&Types::of("T", "string")), |call| {
    let [left, right] = stretched_pair(call)?.map(Tensor::from);
    concatenate(&Operands { inputs: &[&left, &right], ..**call }, "")
})
.without_gradient();

/// Scalars repeat, and all other inputs have one shape.
fn infer_join(call: &Call<Join>) -> Result<Spec> {
    let mut shape = None;
    for input in call.inputs.iter().filter(|input| input.rank() != Some(0)) {
        shape = Some(shape.unwrap_or(PartialShape::UNKNOWN_RANK).merged(&input.shape())?);
    }
    Ok(Spec::new(DType::String, shape.unwrap_or(PartialShape::SCALAR)))
}

fn concatenate(call: &Operands, separator: &str) -> Result<Array> {
    let inputs = 0..call.inputs.len();
    let mut dims: &[i64] = &[];
    for part in inputs.clone().map(|input| call.array(input)).filter(|part| part.rank() > 0) {
        if !dims.is_empty() && dims != part.shape() {
            let (first, other) = (PartialShape::from(dims), part.spec().shape);
            return Err(first
                .blame(&other, error!(InvalidArgument, "Input shapes do not match: {first} vs. {other}")));
        }
        dims = part.shape();
    }
    let part = |input: usize, index: usize| {
        call.array(input).string(if call.array(input).rank() == 0 { 0 } else { index })
    };
    check_room(crate::tensor::shape::product(dims), &|index| {
        inputs
            .clone()
            .fold(0, |length, input| length.saturating_add(part(input, index).len() + separator.len()))
    })?;
    Array::from_strings(dims.to_vec(), &mut |index| {
        let mut joined = Vec::new();
        for input in inputs.clone() {
            joined.extend_from_slice(if input > 0 { separator.as_bytes() } else { &[] });
            joined.extend_from_slice(&part(input, index));
        }
        Ok(joined.into())
    })
}

#[cfg(test)]
mod tests {
    use crate::table::call;
    use crate::testing::check;

    #[test]
    fn only_scalars_repeat() {
        check(
            "strings.join",
            &[
                ("[['a', 'b'], 'c'], '+'", "string [b'a+c', b'b+c']"),
                ("[['a', 'b'], ['c']]", "InvalidArgumentError: Input shapes do not match"),
            ],
        );
    }

    #[test]
    fn adding_strings_broadcasts() {
        check("add", &[("['a', 'b'], ['c']", "string [b'ac', b'bc']")]);
    }

    #[test]
    fn a_graph_knows_the_result_shape() {
        call("compat.v1.disable_eager_execution", &[]).unwrap();
        check("strings.join", &[("['a', ['b', 'c']]", "<tf.Tensor 'StringJoin:0' shape=(2,) dtype=string>")]);
    }
}
