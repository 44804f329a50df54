//! Identity matrices.

use super::arguments::int32_tensor;
use super::one_hot::{ONE_HOT, OneHot};
use crate::api::prelude::*;
use crate::families::tensors::broadcast::BROADCAST_TO;
use crate::families::tensors::fill::{Filler, full};

pub static FUNCTIONS: Functions = functions![Constants: eye];

/// An identity matrix, or a batch of them.
///
/// ```python
/// tf.eye(2, 3)  # [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]
/// ```
#[function("eye", "linalg.eye")]
fn eye(
    #[start("3")] num_rows: Integer,
    num_columns: Option<Integer>,
    batch_shape: Option<ShapeLike>,
    #[default(DType::Float32)] dtype: DType,
    name: Name,
) -> Result<Tensor> {
    let _scope = name_scope(&name, "eye")?;
    let sides = [num_rows.0, num_columns.unwrap_or(num_rows).0];
    let has_tensor = sides.iter().any(|side| side.is_tensor());
    if !has_tensor && sides.iter().any(|side| side.as_int().is_none()) {
        let [rows, columns] = sides.map(Value::str);
        bail!(
            Type,
            "Arguments `num_rows` and `num_columns` must be positive integer values. Received: num_rows={rows}, \
             num_columns={columns}"
        );
    }
    let is_square = num_columns.is_none() || !has_tensor && sides[0].as_int() == sides[1].as_int();
    // This refuses a negative side in the words of `ones`.
    let least = sides.iter().filter_map(|side| side.as_int()).fold(0, i64::min);
    full(Filler::Ones, &Value::list([least]), dtype, "")?;
    let [one, zero] =
        [Filler::Ones, Filler::Zeros].map(|filler| full(filler, &Value::List(Vec::new()), dtype, ""));
    let (rows, columns) = (int32_tensor(sides[0], "num_rows")?, int32_tensor(sides[1], "num_columns")?);
    let name = if is_square { "diag" } else { "set_diag" };
    let rest = [columns, term(&one?), term(&zero?)];
    let spread = |name| rows.clone().range().apply_as(name, &ONE_HOT, &rest, OneHot { axis: -1 });
    let Some(batch_shape) = batch_shape else { return spread(name).tensor() };
    let matrix = spread("");
    let shape = term(&batch_shape.tensor_as(DType::Int32, "shape")?).concat(&[matrix.shape()], 0);
    matrix.apply_as(name, &BROADCAST_TO, &[shape], ()).tensor()
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn has_ones_on_the_diagonal() {
        check(
            "eye",
            &[
                ("2, None, [1], 'int32'", "int32 [[[1, 0], [0, 1]]]"),
                ("1.5", "TypeError: must be positive integer values"),
            ],
        );
    }
}
