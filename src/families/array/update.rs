//! Changing part of a variable. Every check comes before the first write.

use tensorpad_kernels::Binary;

use super::UNQUANTIZED;
use super::gather::rows_within;
use super::gather_nd::Policy;
use super::rows::{modify, put_rows};
use super::scatter_nd::{ADDED, COMPARED, INDICES, scatter_nd};
use super::scatter_shapes::check_static;
use super::slice::{INDEX, SLICED};
use super::subscript::{Masks, Selection};
use crate::op::elementwise::{NUMBER_DTYPES, QUANTIZED, filled, stretched};

use crate::op::slots::change_in_place;
use crate::op::{Call, Compute, Effect, Gradient, Inputs, Op, Types, attributes};
use crate::runtime::builtin::variables::{RESOURCE, declared_shape};
use crate::tensor::shape::{bracketed, broadcast};
use crate::tensor::{Array, DType, PartialShape, Result, Spec, bail, error};

pub static STRIDED_SLICE_ASSIGN: Op<Masks> = Op {
    name: "ResourceStridedSliceAssign",
    inputs: &[
        ("ref", &RESOURCE),
        ("begin", &INDEX),
        ("end", &INDEX),
        ("strides", &INDEX),
        ("value", &SLICED),
    ],
    compute: Compute::Many {
        infer: |_| Ok(Vec::new()),
        kernel: |call| change_in_place(call, 4, &mut |target| assign_slice(call, target)),
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn assign_slice(call: &Call<Masks>, target: &mut Array) -> Result<()> {
    let (Selection { window, dims }, value) =
        (Selection::of(call, *call.attrs, target.shape())?, call.array(4));
    if dims.contains(&0) {
        return Ok(());
    }
    let mut own = value.shape();
    while own.len() > dims.len() && own[0] == 1 {
        own = &own[1..];
    }
    let fit = broadcast(own, &dims);
    if !fit.as_ref().is_ok_and(|both| *both == dims) {
        let (from, to) = (call.shape(4), PartialShape::from(dims));
        let error = error!(InvalidArgument, "Cannot broadcast input shape {from} into final shape {to}");
        return Err(from.blame(&to, error));
    }
    let full = stretched(&value.reshaped(own.to_vec()), &dims)?;
    modify(target, &full, &mut |out, full| {
        window.write(out, full);
        Ok(())
    })
}

attributes! {
    Update {
        /// How a scatter combines a variable with its updates. With None they replace its values.
        combine: Option<Binary>,
    }
}

static REPLACING: Inputs = &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &UNQUANTIZED)];
static COMPUTING: Inputs = &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &ADDED)];
static COMPARING: Inputs = &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPARED)];

static COMPUTED_ROWS: Types = Types::of("dtype", NUMBER_DTYPES).without_kernel(QUANTIZED);
static COMPARED_ROWS: Types = Types::of("dtype", NUMBER_DTYPES)
    .without_kernel("complex64, qint8, quint8, qint32, qint16, quint16, complex128");
static COMPUTING_ROWS: Inputs =
    &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPUTED_ROWS)];
static COMPARING_ROWS: Inputs =
    &[("resource", &RESOURCE), ("indices", &INDICES), ("updates", &COMPARED_ROWS)];

const fn by_rows(name: &'static str, inputs: Inputs) -> Op<Update> {
    let kernel = |call: &Call<Update>| change_in_place(call, 2, &mut |target| scatter_rows(call, target));
    Op {
        name,
        inputs,
        compute: Compute::Many { infer: infer_rows, kernel },
        effect: Effect::Stateful,
        gradient: Gradient::NoneFlows,
    }
}

const fn by_coordinates(name: &'static str, inputs: Inputs) -> Op<Update> {
    let infer = |call: &Call<Update>| {
        check_static(call, &declared_shape(call, call.dtype(2))?, 1, 1).map(|()| Vec::new())
    };
    let kernel = |call: &Call<Update>| {
        change_in_place(call, 2, &mut |target| scatter_nd(call, target, 1, call.attrs.combine, Policy::Unset))
    };
    Op { compute: Compute::Many { infer, kernel }, ..by_rows(name, inputs) }
}

pub static SCATTER_UPDATE: Op<Update> = by_rows("ResourceScatterUpdate", REPLACING);
pub static SCATTER_ADD: Op<Update> = by_rows("ResourceScatterAdd", COMPUTING_ROWS);
pub static SCATTER_SUB: Op<Update> = by_rows("ResourceScatterSub", COMPUTING_ROWS);
pub static SCATTER_MUL: Op<Update> = by_rows("ResourceScatterMul", COMPUTING_ROWS);
pub static SCATTER_DIV: Op<Update> = by_rows("ResourceScatterDiv", COMPUTING_ROWS);
pub static SCATTER_MIN: Op<Update> = by_rows("ResourceScatterMin", COMPARING_ROWS);
pub static SCATTER_MAX: Op<Update> = by_rows("ResourceScatterMax", COMPARING_ROWS);
pub static SCATTER_ND_UPDATE: Op<Update> = by_coordinates("ResourceScatterNdUpdate", REPLACING);
pub static SCATTER_ND_ADD: Op<Update> = by_coordinates("ResourceScatterNdAdd", COMPUTING);
pub static SCATTER_ND_SUB: Op<Update> = by_coordinates("ResourceScatterNdSub", COMPUTING);
pub static SCATTER_ND_MIN: Op<Update> = by_coordinates("ResourceScatterNdMin", COMPARING);
pub static SCATTER_ND_MAX: Op<Update> = by_coordinates("ResourceScatterNdMax", COMPARING);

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
