//! What the classes of tables share.

use super::ops::{EXPORT, FIND, HASH_TABLE, MUTABLE_HASH_TABLE, SIZE};
use super::store::Layout;
use crate::api::prelude::*;
use crate::families::graphs::operations::last_operation;
use crate::runtime::apply_all;

pub struct Table {
    pub handle: Tensor,
    pub layout: Layout,
    pub default: Tensor,
}

impl Table {
    /// An empty table. One that is made in a `tf.function` outlives the call.
    pub fn new(key_dtype: DType, default: Tensor, is_mutable: bool, name: &str) -> Result<Table> {
        let Some(value_shape) = default.shape().full().map(<[i64]>::to_vec) else {
            bail!(
                Value,
                "A table's default value needs a known shape, but has {}.",
                default.shape().python()
            );
        };
        let layout = Layout { key_dtype, value_dtype: default.dtype(), value_shape, is_mutable };
        let _outside = context().leave_traces();
        let handle =
            apply(if is_mutable { &MUTABLE_HASH_TABLE } else { &HASH_TABLE }, &[], layout.clone(), name)?;
        Ok(Table { handle, layout, default })
    }

    /// The name of its node. An eager table has none.
    pub fn name(&self) -> Option<&str> {
        self.handle.symbol()?.name.trim_end_matches(":0").rsplit('/').next()
    }

    /// Applies an op to the handle and `operands`, in a scope that is named after the table unless it has a `name`.
    fn applied(
        &self,
        op: &'static Op<Layout>,
        operands: &[&Tensor],
        name: &str,
        purpose: &str,
    ) -> Result<Vec<Tensor>> {
        let _scope = name_scope(name, &format!("{}_{purpose}", self.name().unwrap_or("None")))?;
        apply_all(op, &[&[&self.handle], operands].concat(), self.layout.clone(), "")
    }

    /// Applies an op that changes the table, and gives its operation in a graph.
    pub fn changed(
        &self,
        op: &'static Op<Layout>,
        operands: &[&Tensor],
        name: &str,
        purpose: &str,
    ) -> Result<Value> {
        self.applied(op, operands, name, purpose)?;
        Ok(last_operation())
    }

    pub fn find(&self, keys: &Tensor, default: &Tensor, name: &str) -> Result<Tensor> {
        let purpose = if self.layout.is_mutable { "lookup_table_find" } else { "Lookup" };
        Ok(self.applied(&FIND, &[keys, default], name, purpose)?.remove(0))
    }

    pub fn size(&self, name: &str) -> Result<Tensor> {
        Ok(self.applied(&SIZE, &[], name, "Size")?.remove(0))
    }

    pub fn export(&self, name: &str) -> Result<Value> {
        let purpose = if self.layout.is_mutable { "lookup_table_export_values" } else { "Export" };
        Ok(Value::Tuple(self.applied(&EXPORT, &[], name, purpose)?.into_iter().map(Value::from).collect()))
    }
}

/// Keys that must have this dtype already, unless they are plain values.
pub fn keys_of(keys: &Value, expected: DType) -> Result<Tensor> {
    match keys.tensor_dtype() {
        Some(actual) if actual != expected => {
            let error = error!(
                Type,
                "Dtype of argument `keys` must be <dtype: '{expected}'>, received: <dtype: '{actual}'>"
            );
            Err(error.at(Fault::DTypeMismatch { expected, actual }))
        }
        _ => keys.tensor_as(expected, "keys"),
    }
}

/// Looks up keys, which may be the values of a ragged or a sparse tensor. The result is then of that kind.
pub fn looked_up(keys: &Value, dtype: DType, find: &dyn Fn(Tensor) -> Result<Tensor>) -> Result<Value> {
    let Some(composite) = keys.as_composite() else { return Ok(find(keys_of(keys, dtype)?)?.into()) };
    let named = || composite.fields().iter().position(|&(name, _)| name == "values");
    let (mut tensors, at) = (composite.tensors(), composite.differentiated().or_else(named).unwrap_or(0));
    tensors[at] = find(keys_of(&tensors[at].clone().into(), dtype)?)?;
    Ok(composite.rebuilt(&tensors))
}
