//! Finding where values belong in sorted rows.

use super::arguments::index_dtype;
use crate::api::prelude::*;
use crate::op::{Call, Gradient, Inputs, Term, Types, attributes};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Sorting: searchsorted];

kind! {
    /// On which side of its equals a value belongs.
    Side = Type::Choice(vec!["left", "right"])
}

/// The index at which each value would keep a sorted row in order.
///
/// ```python
/// tf.searchsorted([10, 20, 30], [20, 25])  # [1, 2]
/// tf.searchsorted([10, 20, 30], [20, 25], side="right")  # [2, 2]
/// ```
#[function]
fn searchsorted(
    #[start("[10, 20, 30]")] sorted_sequence: TensorLike,
    #[start("[20, 25]")] values: TensorLike,
    #[default("left")] side: Side,
    #[default(DType::Int32)] out_type: Option<DType>,
    name: Name,
) -> Result<Tensor> {
    static POSITIONS: Types = Types::index("out_type");
    let sequence = term(&sorted_sequence.tensor_beside(&values, "")?);
    let values = term(&values.tensor_beside(&sorted_sequence, "")?);
    let rows =
        |all: &Term| all.clone().reshape(all.ints(&[-1]).concat(&[all.shape().at(-1).expand_dims(0)], 0));
    let inputs = [&rows(&sequence).tensor()?, &rows(&values).tensor()?];
    let op = match side.as_text() {
        Some("left") => &LOWER_BOUND,
        Some("right") => &UPPER_BOUND,
        _ => bail!(
            Value,
            "Argument `side` must be either 'right' or 'left'. Received: `side` = '{}'.",
            side.str()
        ),
    };
    let attrs = Search { out_type: index_dtype(op, out_type, &POSITIONS)? };
    term(&apply(op, &inputs, attrs, &name)?).reshape(values.shape()).tensor()
}

attributes! { Search { out_type: DType } }

static ORDERED: Types = Types::any("T")
    .without_kernel("bool, string, complex64, complex128, qint8, quint8, qint32, qint16, quint16, resource");

static INPUTS: Inputs = &[("sorted_inputs", &ORDERED), ("values", &ORDERED)];

static LOWER_BOUND: Op<Search> =
    Op::pure("LowerBound", INPUTS, infer, |call| search(call, false)).gradient(Gradient::Unregistered);

static UPPER_BOUND: Op<Search> =
    Op::pure("UpperBound", INPUTS, infer, |call| search(call, true)).gradient(Gradient::Unregistered);

fn infer(call: &Call<Search>) -> Result<Spec> {
    Ok(Spec::new(call.attrs.out_type, call.shape(1)))
}

/// Both inputs are matrices.
fn search(call: &Call<Search>, passes_equals: bool) -> Result<Array> {
    if call.shape(0).dim(0) != call.shape(1).dim(0) {
        bail!(InvalidArgument, "Leading dim_size of both tensors must match.");
    }
    let (wide, less): (_, fn(u64, u64) -> bool) = match call.dtype(0) {
        dtype if dtype.is_floating() => (DType::Float64, |a, b| f64::from_bits(a) < f64::from_bits(b)),
        DType::UInt64 => (DType::UInt64, |a, b| a < b),
        _ => (DType::Int64, |a, b| (a as i64) < b as i64),
    };
    let (sequences, values) = (call.array(0).cast(wide)?, call.array(1).cast(wide)?);
    let [length, count] = [0, 1].map(|input| call.shape(input).dim(1) as usize);
    let found = Array::build(DType::Int32, values.shape().to_vec(), |out| {
        let out: &mut [i32] = bytemuck::cast_slice_mut(out);
        for (index, (out, &value)) in out.iter_mut().zip(values.elements::<u64>()).enumerate() {
            let row = &sequences.elements::<u64>()[index / count * length..][..length];
            // This halves as C++ does, so even a row that is not sorted gives TensorFlow's answer.
            let (mut first, mut end) = (0, length);
            while first < end {
                let middle = first + (end - first) / 2;
                let passes = if passes_equals { !less(value, row[middle]) } else { less(row[middle], value) };
                if passes { first = middle + 1 } else { end = middle }
            }
            *out = first as i32;
        }
        Ok(())
    })?;
    found.cast(call.attrs.out_type)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "searchsorted",
            &[
                ("[[-1, 1, 1], [0, 5, 9]], [[1], [10]]", "int32 [[1], [3]]"),
                ("[-1.0, 1.0, 1.0], [1.0, -2.0], 'right', 'int64'", "int64 [3, 0]"),
                ("[[1], [2]], [1]", "InvalidArgumentError: Leading dim_size"),
            ],
        );
    }
}
