//! The ops that make a table and use its handle. Their callers see to it that the dtypes are the table's.

use std::cell::RefCell;
use std::rc::Rc;

use super::store::{Entries, Layout, Row, Store, from_rows, row};
use crate::api::prelude::*;
use crate::format::summarize;
use crate::op::{Call, Compute, Effect, Gradient, Inputs, Operands, Types};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::{PartialShape, Scalar, Spec};

const HANDLE: (&str, &Types) = ("table_handle", &RESOURCE);
const KEYS: (&str, &Types) = ("keys", &Types::any("Tin"));
static VALUES: Types = Types::any("Tout");

const fn stateful(name: &'static str, inputs: Inputs, compute: Compute<Layout>) -> Op<Layout> {
    Op { name, inputs, compute, effect: Effect::Stateful, gradient: Gradient::NoneFlows }
}

const CREATION: Compute<Layout> =
    Compute::One { infer: |_| Ok(Spec::new(DType::Resource, PartialShape::SCALAR)), kernel: create };

pub static HASH_TABLE: Op<Layout> = stateful("HashTableV2", &[], CREATION);
pub static MUTABLE_HASH_TABLE: Op<Layout> = stateful("MutableHashTableV2", &[], CREATION);

pub static FIND: Op<Layout> = stateful(
    "LookupTableFindV2",
    &[HANDLE, KEYS, ("default_value", &VALUES)],
    Compute::One { infer: infer_find, kernel: find },
);

pub static IMPORT: Op<Layout> = stateful(
    "LookupTableImportV2",
    &[HANDLE, KEYS, ("values", &VALUES)],
    Compute::Many { infer: infer_import, kernel: import },
);

pub static INSERT: Op<Layout> = stateful(
    "LookupTableInsertV2",
    &[HANDLE, KEYS, ("values", &VALUES)],
    Compute::Many { infer: |_| Ok(Vec::new()), kernel: insert },
);

pub static REMOVE: Op<Layout> = stateful(
    "LookupTableRemoveV2",
    &[HANDLE, KEYS],
    Compute::Many { infer: |_| Ok(Vec::new()), kernel: remove },
);

pub static SIZE: Op<Layout> = stateful(
    "LookupTableSizeV2",
    &[HANDLE],
    Compute::One {
        infer: |_| Ok(Spec::new(DType::Int64, PartialShape::SCALAR)),
        kernel: |call| Array::number(DType::Int64, store(call)?.entries.borrow().len() as f64),
    },
);

pub static EXPORT: Op<Layout> = stateful(
    "LookupTableExportV2",
    &[HANDLE],
    Compute::Many {
        infer: |call| {
            let dtypes = [call.attrs.key_dtype, call.attrs.value_dtype];
            Ok(dtypes.map(|dtype| Spec::new(dtype, PartialShape::UNKNOWN_RANK)).into())
        },
        kernel: |call| store(call)?.exported(),
    },
);

fn infer_find(call: &Call<Layout>) -> Result<Spec> {
    let dims = call.shape(1).dims().map(|dims| [dims, &call.attrs.value_shape].concat());
    Ok(Spec::new(call.attrs.value_dtype, PartialShape(dims)))
}

/// Each session has one table for a graph's node. An eager table lives as long as its handle.
fn create(call: &Call<Layout>) -> Result<Array> {
    let Layout { key_dtype, value_dtype, value_shape, is_mutable } = call.attrs;
    let has_kernel = match (key_dtype, value_dtype) {
        (DType::Int32 | DType::Int64 | DType::String, DType::Float32 | DType::Float64 | DType::Int32)
        | (DType::Int64, DType::Int64 | DType::String)
        | (DType::String, DType::Int64 | DType::Bool) => true,
        (DType::Int32 | DType::String, DType::String) => !is_mutable,
        _ => false,
    };
    if !has_kernel {
        let error =
            error!(NotFound, "Could not find device for node: no table maps {key_dtype} to {value_dtype}");
        return Err(
            error.hint("Keys are int32, int64 or string. Most kinds of table take int64 keys or values.")
        );
    }
    if value_shape.len() > 1 {
        bail!(
            InvalidArgument,
            "Default value must be a vector, got shape {}",
            PartialShape::from(&value_shape[..])
        );
    }
    let handle = Array::resource(Rc::new(Store { layout: call.attrs.clone(), entries: RefCell::default() }))?;
    let Some(node) = call.node else { return Ok(handle) };
    let mut resources = call.state.resources.borrow_mut();
    let slot =
        resources.entry("lookup tables".into()).or_default().entry(node.to_string().into()).or_default();
    Ok(slot.borrow_mut().get_or_insert(handle).clone())
}

/// The table whose handle is input 0. A session can be fed any handle in place of the one that an op was made for.
fn store<'a>(call: &'a Call<Layout>) -> Result<&'a Store> {
    let types = |layout: &Layout| (layout.key_dtype, layout.value_dtype);
    let store = call.array(0).referent::<Store>().filter(|store| types(&store.layout) == types(call.attrs));
    store.ok_or_else(|| error!(InvalidArgument, "This resource is not the handle of a table of this type"))
}

fn find(call: &Call<Layout>) -> Result<Array> {
    let (store, keys, default) = (store(call)?, call.array(1), call.array(2));
    let (entries, size, shape) =
        (store.entries.borrow(), store.value_size(), store.values_shape(keys.shape()));
    let has_one_default = default.shape() == store.layout.value_shape;
    if !has_one_default && default.shape() != shape {
        let [one, all] = [&store.layout.value_shape[..], &shape].map(PartialShape::from);
        bail!(InvalidArgument, "Expected shape {one} or {all} for default value, got {}", call.shape(2));
    }
    if !store.layout.is_mutable && entries.len() == 0 {
        let error = error!(FailedPrecondition, "Table not initialized.");
        return Err(error.hint("In a graph, first run tf.compat.v1.tables_initializer()."));
    }
    from_rows(store.layout.value_dtype, shape, size, &|at| match entries.find(keys, at) {
        Some(entry) => entry.value.clone(),
        None => row(default, if has_one_default { 0 } else { at }, size),
    })
}

/// The keys and the values, if there is a value for each key.
fn pairs<'a>(call: &'a Operands, store: &Store) -> Result<(&'a Array, &'a Array)> {
    let (expected, actual) = (PartialShape::from(store.values_shape(call.array(1).shape())), call.shape(2));
    if expected != actual {
        let error = error!(InvalidArgument, "Expected shape {expected} for value, got {actual}");
        return Err(expected.blame(&actual, error));
    }
    Ok((call.array(1), call.array(2)))
}

fn infer_import(call: &Call<Layout>) -> Result<Vec<Spec>> {
    PartialShape::from(call.shape(1).with_rank(1)?).merged(&vec![call.shape(2).dim(0)].into())?;
    Ok(Vec::new())
}

/// Fills a static table, wholly or not at all. As in TensorFlow, a second time only compares the sizes.
fn import(call: &Call<Layout>) -> Result<Vec<Array>> {
    let store = store(call)?;
    let (keys, values) = pairs(call, store)?;
    let size = store.entries.borrow().len();
    match size {
        _ if keys.is_empty() => bail!(InvalidArgument, "keys and values cannot be empty tensors."),
        0 => {}
        _ if size == keys.len() => return Ok(Vec::new()),
        _ => bail!(FailedPrecondition, "Table was already initialized with different data."),
    }
    let mut entries = Entries::default();
    entries.make_room(keys, values)?;
    for at in 0..keys.len() {
        let value = row(values, at, 1);
        if let Some(earlier) = entries.find(keys, at).filter(|earlier| earlier.value != value) {
            bail!(
                FailedPrecondition,
                "HashTable has different value for same key. Key {} has {} and trying to add value {}",
                shown(keys.dtype(), &row(keys, at, 1))?,
                shown(values.dtype(), &earlier.value)?,
                shown(values.dtype(), &value)?
            );
        }
        entries.insert(keys, at, value);
    }
    store.entries.replace(entries);
    Ok(Vec::new())
}

fn shown(dtype: DType, element: &Row) -> Result<String> {
    let (array, mut text) = (from_rows(dtype, Vec::new(), 1, &|_| element.clone())?, Vec::new());
    match array.scalar(0) {
        Scalar::Bytes(string) => text.extend(&*string),
        _ => summarize(&array, 1, &mut text, usize::MAX),
    }
    Ok(String::from_utf8_lossy(&text).into())
}

fn insert(call: &Call<Layout>) -> Result<Vec<Array>> {
    let store = store(call)?;
    let ((keys, values), mut entries) = (pairs(call, store)?, store.entries.borrow_mut());
    entries.make_room(keys, values)?;
    for at in 0..keys.len() {
        entries.insert(keys, at, row(values, at, store.value_size()));
    }
    Ok(Vec::new())
}

fn remove(call: &Call<Layout>) -> Result<Vec<Array>> {
    let (keys, mut entries) = (call.array(1), store(call)?.entries.borrow_mut());
    (0..keys.len()).for_each(|at| entries.remove(keys, at));
    Ok(Vec::new())
}
