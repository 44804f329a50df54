//! Reading and changing part of a variable.

use tensorpad_kernels::Binary;

use super::gathering::{gather_nd, gather_rows};
use super::indexing::Subscript;
use crate::api::prelude::*;
use crate::families::array::update::*;
use crate::op::IndexedSlices;

pub static FUNCTIONS: &[Function] = &[
    define(
        "internal core.assign_index(variable: Variable, index: index, value, name=None) -> Variable",
        "",
        assign_index,
    ),
    define(
        "method Variable.sparse_read(self, indices: indices, name=None)",
        "The rows at these indices.",
        |args| gather_rows(&args[0], &args[1], args[2].name()?),
    ),
    define(
        "method Variable.gather_nd(self, indices: indices, name=None)",
        "The elements or slices at these coordinates.",
        |args| gather_nd(&args[0], &args[1], 0, &"".into(), args[2].name()?),
    ),
    define(
        "method Variable.scatter_update(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Replaces some rows.",
        |args| scatter(&SCATTER_UPDATE, None, args),
    ),
    define(
        "method Variable.scatter_add(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Adds to some rows.",
        |args| scatter(&SCATTER_ADD, Some(Binary::Add), args),
    ),
    define(
        "method Variable.scatter_sub(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Subtracts from some rows.",
        |args| scatter(&SCATTER_SUB, Some(Binary::Sub), args),
    ),
    define(
        "method Variable.scatter_mul(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Multiplies some rows.",
        |args| scatter(&SCATTER_MUL, Some(Binary::Mul), args),
    ),
    define(
        "method Variable.scatter_div(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Divides some rows.",
        |args| scatter(&SCATTER_DIV, Some(Binary::Div), args),
    ),
    define(
        "method Variable.scatter_min(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Lowers some rows to the given values.",
        |args| scatter(&SCATTER_MIN, Some(Binary::Minimum), args),
    ),
    define(
        "method Variable.scatter_max(self, sparse_delta: IndexedSlices, use_locking: bool = False, name=None) \
         -> Variable",
        "Raises some rows to the given values.",
        |args| scatter(&SCATTER_MAX, Some(Binary::Maximum), args),
    ),
    define(
        "method Variable.scatter_nd_update(self, indices: indices, updates, name=None) -> Variable",
        "Replaces the elements or slices at these coordinates.",
        |args| scatter_at(&SCATTER_ND_UPDATE, None, args.take()),
    ),
    define(
        "method Variable.scatter_nd_add(self, indices: indices, updates, name=None) -> Variable",
        "Adds at these coordinates.",
        |args| scatter_at(&SCATTER_ND_ADD, Some(Binary::Add), args.take()),
    ),
    define(
        "method Variable.scatter_nd_sub(self, indices: indices, updates, name=None) -> Variable",
        "Subtracts at these coordinates.",
        |args| scatter_at(&SCATTER_ND_SUB, Some(Binary::Sub), args.take()),
    ),
    define(
        "method Variable.scatter_nd_min(self, indices: indices, updates, name=None) -> Variable",
        "Keeps the smaller value at these coordinates.",
        |args| scatter_at(&SCATTER_ND_MIN, Some(Binary::Minimum), args.take()),
    ),
    define(
        "method Variable.scatter_nd_max(self, indices: indices, updates, name=None) -> Variable",
        "Keeps the larger value at these coordinates.",
        |args| scatter_at(&SCATTER_ND_MAX, Some(Binary::Maximum), args.take()),
    ),
];

fn assign_index(args: &Args) -> Result<Value> {
    let [variable, index, value, name] = args.take();
    let variable = variable.variable()?;
    let Subscript { bounds, masks } = Subscript::read(index)?;
    let value = value.tensor_as(variable.spec().dtype, "")?;
    let operands = [bounds[0].get()?, bounds[1].get()?, bounds[2].get()?, &value];
    Ok(variable.change(&STRIDED_SLICE_ASSIGN.with(masks), &operands, name.name()?)?.into())
}

fn scatter(op: &'static Op<Update>, combine: Option<Binary>, args: &Args) -> Result<Value> {
    let [variable, delta, _, name] = args.take();
    let Some(slices) = delta.as_object::<IndexedSlices>() else {
        bail!(Type, "Argument `sparse_delta` must be a `tf.IndexedSlices`. Received arg: {}", delta.str());
    };
    scatter_at(
        op,
        combine,
        &[variable.clone(), slices.indices.clone().into(), slices.values.clone().into(), name.clone()],
    )
}

fn scatter_at(
    op: &'static Op<Update>,
    combine: Option<Binary>,
    [variable, indices, updates, name]: &[Value; 4],
) -> Result<Value> {
    let variable = variable.variable()?;
    let operands = [&indices.tensor("indices")?, &updates.tensor_as(variable.spec().dtype, "")?];

    Ok(variable.change(&op.with(Update { combine }), &operands, name.name()?)?.into())
}
