//! Changing a variable at some coordinates. Every check comes before the first write.

use std::rc::Rc;

use tensorpad_kernels::Binary;

use super::coordinates::Policy;
use super::scatter_nd::{ADDED, COMPARED, INDICES, scatter_into};
use super::scatter_shapes::check_static;
use super::update::{REPLACING, Update, by_rows, change};
use crate::api::prelude::*;
use crate::op::slots::change_in_place;
use crate::op::{Call, Compute, Inputs};
use crate::runtime::Variable;
use crate::runtime::builtin::variables::{RESOURCE, declared_shape};

pub static FUNCTIONS: Functions =
    functions![Variables: scatter_nd_update, scatter_nd_add, scatter_nd_sub, scatter_nd_min, scatter_nd_max];

/// Replaces the elements or slices at these coordinates.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_nd_update([[0], [2]], [2.0, 8.0])  # [2.0, 6.0, 8.0]
/// ```
#[function("Variable.scatter_nd_update", method)]
fn scatter_nd_update(
    this: Rc<Variable>,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Rc<Variable>> {
    change(&SCATTER_ND_UPDATE, None, this, &indices, &updates, name)
}

/// Adds at these coordinates.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_nd_add([[0], [2]], [2.0, 8.0])  # [8.0, 6.0, 14.0]
/// ```
#[function("Variable.scatter_nd_add", method)]
fn scatter_nd_add(
    this: Rc<Variable>,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Rc<Variable>> {
    change(&SCATTER_ND_ADD, Some(Binary::Add), this, &indices, &updates, name)
}

/// Subtracts at these coordinates.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_nd_sub([[0], [2]], [2.0, 8.0])  # [4.0, 6.0, -2.0]
/// ```
#[function("Variable.scatter_nd_sub", method)]
fn scatter_nd_sub(
    this: Rc<Variable>,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Rc<Variable>> {
    change(&SCATTER_ND_SUB, Some(Binary::Sub), this, &indices, &updates, name)
}

/// Keeps the smaller value at these coordinates.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_nd_min([[0], [2]], [2.0, 8.0])  # [2.0, 6.0, 6.0]
/// ```
#[function("Variable.scatter_nd_min", method)]
fn scatter_nd_min(
    this: Rc<Variable>,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Rc<Variable>> {
    change(&SCATTER_ND_MIN, Some(Binary::Minimum), this, &indices, &updates, name)
}

/// Keeps the larger value at these coordinates.
///
/// ```python
/// v = tf.Variable([6.0, 6.0, 6.0])
/// v.scatter_nd_max([[0], [2]], [2.0, 8.0])  # [6.0, 6.0, 8.0]
/// ```
#[function("Variable.scatter_nd_max", method)]
fn scatter_nd_max(
    this: Rc<Variable>,
    indices: Indices,
    updates: TensorLike,
    name: Name,
) -> Result<Rc<Variable>> {
    change(&SCATTER_ND_MAX, Some(Binary::Maximum), this, &indices, &updates, name)
}

static COMPUTING: Inputs = &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &ADDED)];
static COMPARING: Inputs = &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPARED)];

const fn by_coordinates(name: &'static str, inputs: Inputs) -> Op<Update> {
    let infer = |call: &Call<Update>| {
        check_static(call, &declared_shape(call, call.dtype(2))?, 1, 1).map(|()| Vec::new())
    };
    let kernel = |call: &Call<Update>| {
        change_in_place(call, 2, &mut |target| {
            scatter_into(call, target, 1, call.attrs.combine, Policy::Unset)
        })
    };
    Op { compute: Compute::Many { infer, kernel }, ..by_rows(name, inputs) }
}

static SCATTER_ND_UPDATE: Op<Update> = by_coordinates("ResourceScatterNdUpdate", REPLACING);
static SCATTER_ND_ADD: Op<Update> = by_coordinates("ResourceScatterNdAdd", COMPUTING);
static SCATTER_ND_SUB: Op<Update> = by_coordinates("ResourceScatterNdSub", COMPUTING);
static SCATTER_ND_MIN: Op<Update> = by_coordinates("ResourceScatterNdMin", COMPARING);
static SCATTER_ND_MAX: Op<Update> = by_coordinates("ResourceScatterNdMax", COMPARING);

#[cfg(test)]
mod tests {
    use crate::api::typed_text::parse;
    use crate::table::call;

    #[test]
    fn each_update_counts_unless_one_is_outside() {
        let given = |text| parse(text).unwrap();
        for (method, first) in [("update", 3), ("add", 15), ("sub", -3), ("min", 3), ("max", 6)] {
            let variable = call("Variable", &[given("[6, 1]")]).unwrap();
            let scatter = |indices| {
                call(
                    &format!("Variable.scatter_nd_{method}"),
                    &[variable.clone(), given(indices), given("[6, 3]")],
                )
            };
            scatter("[[0], [0]]").unwrap();
            assert!(scatter("[[1], [2]]").is_err_and(|error| error.message.contains("does not index into")));
            assert_eq!(variable.tensor("").unwrap().array().unwrap().ints().unwrap(), [first, 1], "{method}");
        }
    }
}
