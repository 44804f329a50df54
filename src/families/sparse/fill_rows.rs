//! Giving an entry to each row that has none.

use super::entries::{Entries, INT64, indices_from, put, sparse_specs};
use super::reorder::MOVABLE;
use super::tensor::{SPARSE, SparseLike, SparseTensor};
use crate::api::prelude::*;
use crate::families::array::rows::room_for;
use crate::op::elementwise::filled;
use crate::op::{Backward, Call, Compute, Effect, Gradient, Term, shape_argument};
use crate::runtime::apply_all;
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Sparse: fill_empty_rows];

/// Puts `default_value` at the start of each empty row. It also tells which rows those were.
///
/// ```python
/// tf.sparse.fill_empty_rows(tf.sparse.from_dense([[0, 7], [0, 0]]), -1)[0].values  # [7, -1]
/// ```
#[function(
    "sparse.fill_empty_rows",
    "compat.v1.sparse_fill_empty_rows",
    returns = Type::Tuple(vec![SPARSE, Type::TENSOR]),
    step = "filled"
)]
fn fill_empty_rows(
    sp_input: SparseLike,
    #[start("-1")] default_value: TensorLike,
    name: Name,
) -> Result<Value> {
    let (sparse, _scope) = (SparseTensor::of(&sp_input)?, name_scope(&name, FILL_EMPTY_ROWS.name)?);
    let default = default_value.tensor_as(sparse.values.dtype(), "")?;
    let outputs = apply_all(&FILL_EMPTY_ROWS, &[&sparse.parts()[..], &[&default]].concat(), (), "")?;
    let full = SparseTensor::new(outputs[0].clone(), outputs[1].clone(), sparse.dense_shape.clone())?;
    Ok(Value::Tuple(vec![full.into(), outputs[2].clone().into()]))
}

/// Its last output tells where each entry went.
static FILL_EMPTY_ROWS: Op = Op {
    name: "SparseFillEmptyRows",
    inputs: &[
        ("indices", &INT64),
        ("values", &MOVABLE),
        ("dense_shape", &INT64),
        ("default_value", &MOVABLE),
    ],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Together(gradients),
};

fn infer(call: &Call) -> Result<Vec<Spec>> {
    call.shape(3).with_rank(0)?;
    let mut specs = sparse_specs(call.dtype(1), call.shape(2).dim(0));
    specs[2] = Spec::new(DType::Bool, vec![shape_argument(call, 2)?.dim(0)]);
    specs.push(Spec::new(DType::Int64, vec![call.shape(0).dim(0)]));
    Ok(specs)
}

fn kernel(call: &Call) -> Result<Vec<Array>> {
    let Entries { indices, values, dims } = Entries::read(call, [0, 1, 2])?;
    call.check_rank(3, 0, Some(0), "default_value must be a scalar, saw: {shape}")?;
    let &[rows @ 0..=i64::MAX, ..] = dims else { bail!(InvalidArgument, "Dense shape cannot be empty.") };
    if rows == 0 && indices.count > 0 {
        let count = indices.count;
        bail!(
            InvalidArgument,
            "Received SparseTensor with dense_shape[0] = 0 but indices.shape[0] = {count}"
        );
    }
    let row_of = |entry: usize| indices.at(entry)[0];
    if let Some(entry) = (0..indices.count).find(|&entry| !(0..rows).contains(&row_of(entry))) {
        bail!(InvalidArgument, "indices({entry}, 0) is invalid: {} >= {rows}", row_of(entry));
    }
    let is_empty = Array::build(DType::Bool, vec![rows], |out| {
        out.fill(1);
        (0..indices.count).for_each(|entry| out[row_of(entry) as usize] = 0);
        Ok(())
    })?;
    let count = indices.count + is_empty.bytes().iter().filter(|&&flag| flag == 1).count();
    let (mut waiting, mut places, mut row) =
        (indices.order(&[0])?.into_iter().peekable(), room_for(indices.count)?, 0);
    places.resize(indices.count, 0);
    let all = indices_from(count, dims.len(), &mut |place, out| {
        match waiting.next_if(|&entry| row_of(entry as usize) <= row) {
            Some(entry) => {
                places[entry as usize] = place as u32;
                out.copy_from_slice(indices.at(entry as usize));
            }
            None => {
                out.fill(0);
                out[0] = row;
            }
        }
        row = out[0] + 1;
    })?;
    let values = put(filled(vec![count as i64], call.array(3))?, &places, values, None)?;
    let places = Array::from_elements(
        DType::Int64,
        vec![places.len() as i64],
        DType::UInt32.element(),
        bytemuck::cast_slice(&places),
    )?;
    Ok(vec![all, values, is_empty, places])
}

fn gradients(backward: &Backward) -> Result<Vec<Term>> {
    let grad = backward.grad_of(1);
    let of_values = grad.clone().gather(backward.output(3), 0, 0);
    backward.each(&|input| match input {
        1 => of_values.clone(),
        3 => grad.clone().sum(grad.int(0), false) - of_values.clone().sum(grad.int(0), false),
        _ => backward.nothing(),
    })
}
