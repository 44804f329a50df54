//! Changing rows of a variable. Every check comes before the first write.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::accepted::UNQUANTIZED;
use super::gather::rows_within;
use super::rows::put_rows;
use super::scatter_nd::INDICES;
use crate::api::prelude::*;
use crate::op::elementwise::{NUMBER_DTYPES, QUANTIZED, filled};
use crate::op::slots::change_in_place;
use crate::op::{Call, Compute, Effect, Gradient, IndexedSlices, Inputs, Types, attributes};
use crate::runtime::Variable;
use crate::runtime::builtin::variables::{RESOURCE, declared_shape};
use crate::tensor::Spec;
use crate::tensor::shape::bracketed;

pub static FUNCTIONS: Functions = functions![
    Variables: scatter_update, scatter_add, scatter_sub, scatter_mul, scatter_div, scatter_min, scatter_max
];

/// Replaces some rows.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_update(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [2.0, 6.0, 8.0]
/// ```
#[function("Variable.scatter_update", method)]
fn scatter_update(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_UPDATE, None, this, &sparse_delta, name)
}

/// Adds to some rows.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_add(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [8.0, 6.0, 14.0]
/// ```
#[function("Variable.scatter_add", method)]
fn scatter_add(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_ADD, Some(Binary::Add), this, &sparse_delta, name)
}

/// Subtracts from some rows.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_sub(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [4.0, 6.0, -2.0]
/// ```
#[function("Variable.scatter_sub", method)]
fn scatter_sub(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_SUB, Some(Binary::Sub), this, &sparse_delta, name)
}

/// Multiplies some rows.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_mul(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [12.0, 6.0, 48.0]
/// ```
#[function("Variable.scatter_mul", method)]
fn scatter_mul(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_MUL, Some(Binary::Mul), this, &sparse_delta, name)
}

/// Divides some rows.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_div(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [3.0, 6.0, 0.75]
/// ```
#[function("Variable.scatter_div", method)]
fn scatter_div(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_DIV, Some(Binary::Div), this, &sparse_delta, name)
}

/// Lowers some rows to the given values.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_min(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [2.0, 6.0, 6.0]
/// ```
#[function("Variable.scatter_min", method)]
fn scatter_min(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_MIN, Some(Binary::Minimum), this, &sparse_delta, name)
}

/// Raises some rows to the given values.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_max(tf.IndexedSlices([2.0, 8.0], [0, 2]))  # [6.0, 6.0, 8.0]
/// ```
#[function("Variable.scatter_max", method)]
fn scatter_max(
    this: Rc<Variable>,
    sparse_delta: Unchecked<Rc<IndexedSlices>>,
    #[default(false)] _use_locking: bool,
    name: Name,
) -> Result<Rc<Variable>> {
    change_rows(&SCATTER_MAX, Some(Binary::Maximum), this, &sparse_delta, name)
}

fn change_rows(
    op: &'static Op<Update>,
    combine: Option<Binary>,
    variable: Rc<Variable>,
    delta: &Value,
    name: Name,
) -> Result<Rc<Variable>> {
    let Some(slices) = delta.as_object::<IndexedSlices>() else {
        bail!(Type, "Argument `sparse_delta` must be a `tf.IndexedSlices`. Received arg: {}", delta.str());
    };
    change(op, combine, variable, &slices.indices.clone().into(), &slices.values.clone().into(), name)
}

pub(super) fn change(
    op: &'static Op<Update>,
    combine: Option<Binary>,
    variable: Rc<Variable>,
    indices: &Value,
    updates: &Value,
    name: Name,
) -> Result<Rc<Variable>> {
    let operands = [&indices.tensor("indices")?, &updates.tensor_as(variable.spec().dtype, "")?];
    variable.change(&op.with(Update { combine }), &operands, &name)
}

attributes! {
    Update {
        /// How a scatter combines a variable with its updates. With None they replace its values.
        combine: Option<Binary>,
    }
}

pub(super) static REPLACING: Inputs =
    &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &UNQUANTIZED)];

static COMPUTED_ROWS: Types = Types::of("dtype", NUMBER_DTYPES).without_kernel(QUANTIZED);
static COMPARED_ROWS: Types = Types::of("dtype", NUMBER_DTYPES)
    .without_kernel("complex64, qint8, quint8, qint32, qint16, quint16, complex128");
static COMPUTING_ROWS: Inputs =
    &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPUTED_ROWS)];
static COMPARING_ROWS: Inputs =
    &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPARED_ROWS)];

pub(super) const fn by_rows(name: &'static str, inputs: Inputs) -> Op<Update> {
    let kernel = |call: &Call<Update>| change_in_place(call, 2, &mut |target| scatter_rows(call, target));
    Op {
        name,
        inputs,
        compute: Compute::Many { infer: infer_rows, kernel },
        effect: Effect::Stateful,
        gradient: Gradient::NoneFlows,
    }
}

pub static SCATTER_UPDATE: Op<Update> = by_rows("ResourceScatterUpdate", REPLACING);
pub static SCATTER_ADD: Op<Update> = by_rows("ResourceScatterAdd", COMPUTING_ROWS);
pub static SCATTER_SUB: Op<Update> = by_rows("ResourceScatterSub", COMPUTING_ROWS);
pub static SCATTER_MUL: Op<Update> = by_rows("ResourceScatterMul", COMPUTING_ROWS);
pub static SCATTER_DIV: Op<Update> = by_rows("ResourceScatterDiv", COMPUTING_ROWS);
pub static SCATTER_MIN: Op<Update> = by_rows("ResourceScatterMin", COMPARING_ROWS);
pub static SCATTER_MAX: Op<Update> = by_rows("ResourceScatterMax", COMPARING_ROWS);

fn infer_rows(call: &Call<Update>) -> Result<Vec<Spec>> {
    let (target, updates) = (declared_shape(call, call.dtype(2))?, call.shape(2));
    if let (Some(dims), Some(indices), false) =
        (target.dims(), call.shape(1).dims(), updates.rank() == Some(0))
    {
        updates.merged(&[indices, dims.get(1..).unwrap_or_default()].concat().into())?;
    }
    Ok(Vec::new())
}

fn scatter_rows(call: &Call<Update>, target: &mut Array) -> Result<()> {
    let (indices, mut updates) = (call.array(1), call.array(2).clone());
    let wanted = [indices.shape(), target.shape().get(1..).unwrap_or_default()].concat();
    if target.rank() == 0 || updates.rank() > 0 && updates.shape() != wanted {
        let (index_shape, given, params) = (call.shape(1), call.shape(2), bracketed(target.shape()));
        let error = if target.rank() > 0
            && updates.rank() == wanted.len()
            && !updates.shape().starts_with(indices.shape())
        {
            error!(
                InvalidArgument,
                "The shape of indices ({index_shape}) must be a prefix of the shape of updates ({given})"
            )
        } else {
            error!(
                InvalidArgument,
                "Must have updates.shape = indices.shape + params.shape[1:] or updates.shape = [], got updates.shape \
                 {given}, indices.shape {index_shape}, params.shape {params}"
            )
        };
        return Err(given.blame(&wanted.into(), error));
    }
    if call.attrs.combine == Some(Binary::Div) {
        let divisors = updates.cast(DType::Complex128)?;
        if divisors.elements::<[f64; 2]>().contains(&[0.0; 2]) {
            bail!(InvalidArgument, "updates must not contain 0");
        }
    }
    let rows = rows_within(indices, target.shape(), 0)?;
    if updates.rank() == 0 {
        updates = filled(wanted, &updates)?;
    }
    if updates.is_empty() { Ok(()) } else { put_rows(target, &rows, &updates, call.attrs.combine) }
}

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;

    #[test]
    fn each_update_counts_unless_one_is_outside() {
        let given = |text| parse(text).unwrap();
        let cases =
            [("update", 3), ("add", 17), ("sub", 7), ("mul", 72), ("div", 2), ("min", 2), ("max", 12)];
        for (method, first) in cases {
            let variable = call("Variable", &[given("[12, 1]")]).unwrap();
            let scatter = |indices| {
                let delta = call("IndexedSlices", &[given("[2, 3]"), given(indices)])?;
                call(&format!("Variable.scatter_{method}"), &[variable.clone(), delta])
            };
            scatter("[0, 0]").unwrap();
            assert!(scatter("[1, 2]").is_err_and(|error| error.message.contains("is not in [0, 2)")));
            assert_eq!(variable.tensor("").unwrap().array().unwrap().ints().unwrap(), [first, 1], "{method}");
        }
    }
}
