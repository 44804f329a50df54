//! A table that can gain and lose keys.

use std::rc::Rc;

use super::ops::{INSERT, REMOVE};
use super::table::{Table, keys_of};
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::runtime::Graph;

pub static FUNCTIONS: Functions =
    functions![Tables: mutable_hash_table, insert, lookup, remove, size, export, key_dtype, value_dtype];

struct MutableTable(Table);

/// A table that starts empty. Its values have the shape of `default_value`, which is a scalar or a vector.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// table.lookup(["milk", "coffee"])  # [4, -1]
/// ```
#[function("lookup.experimental.MutableHashTable", constructor, step = "table")]
fn mutable_hash_table(
    #[start("string")] key_dtype: DType,
    #[start("int64")] value_dtype: DType,
    #[start("-1")] default_value: TensorLike,
    #[default("MutableHashTable")] name: Name,
    #[default(true)] _checkpoint: bool,
    #[default(false)] _experimental_is_anonymous: bool,
) -> Result<Rc<MutableTable>> {
    Ok(Rc::new(MutableTable(Table::new(key_dtype, default_value.tensor_as(value_dtype, "")?, true, &name)?)))
}

/// Gives each key a value, in place of any that it had.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// table.size()  # 2
/// ```
#[function("MutableHashTable.insert", method, step = "", returns = Type::Object("Operation"))]
fn insert(
    this: Rc<MutableTable>,
    #[start("[\"tea\", \"milk\"]")] keys: TensorLike,
    #[start("[3, 4]")] values: TensorLike,
    name: Name,
) -> Result<Value> {
    let keys = keys.tensor_as(this.0.layout.key_dtype, "keys")?;
    let values = values.tensor_as(this.0.layout.value_dtype, "values")?;
    this.0.changed(&INSERT, &[&keys, &values], &name, "lookup_table_insert")
}

/// The value of each key. `dynamic_default_values` is one default for this call, or one for each key.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// table.lookup(["tea", "coffee"], tf.constant(0, tf.int64))  # [3, 0]
/// ```
#[function("MutableHashTable.lookup", method, step = "found")]
fn lookup(
    this: Rc<MutableTable>,
    #[start("[\"milk\", \"coffee\"]")] keys: TensorLike,
    dynamic_default_values: Option<TensorLike>,
    name: Name,
) -> Result<Tensor> {
    let keys = keys.tensor_as(this.0.layout.key_dtype, "keys")?;
    let default =
        dynamic_default_values.map(|given| given.tensor_as(this.0.layout.value_dtype, "default_value"));
    this.0.find(&keys, default.transpose()?.as_ref().unwrap_or(&this.0.default), &name)
}

/// Removes those of these keys that the table has.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// table.remove(tf.constant(["tea", "coffee"]))
/// table.size()  # 1
/// ```
#[function("MutableHashTable.remove", method, step = "", returns = Type::Object("Operation"))]
fn remove(this: Rc<MutableTable>, #[start("[\"tea\"]")] keys: TensorLike, name: Name) -> Result<Value> {
    this.0.changed(&REMOVE, &[&keys_of(&keys, this.0.layout.key_dtype)?], &name, "lookup_table_remove")
}

/// The number of keys.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// table.size()  # 2
/// ```
#[function("MutableHashTable.size", method)]
fn size(this: Rc<MutableTable>, name: Name) -> Result<Tensor> {
    this.0.size(&name)
}

/// All the keys, and their values.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.insert(["tea", "milk"], [3, 4])
/// tf.reduce_sum(table.export()[1])  # 7
/// ```
#[function("MutableHashTable.export", method, returns = Type::Tuple(vec![Type::TENSOR; 2]), step = "entries")]
fn export(this: Rc<MutableTable>, name: Name) -> Result<Value> {
    this.0.export(&name)
}

/// The dtype of the keys.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.key_dtype  # "string"
/// ```
#[function("MutableHashTable.key_dtype", property)]
fn key_dtype(this: Rc<MutableTable>) -> DType {
    this.0.layout.key_dtype
}

/// The dtype of the values.
///
/// ```python
/// table = tf.lookup.experimental.MutableHashTable(tf.string, tf.int64, -1)
/// table.value_dtype  # "int64"
/// ```
#[function("MutableHashTable.value_dtype", property)]
fn value_dtype(this: Rc<MutableTable>) -> DType {
    this.0.layout.value_dtype
}

impl OfClass for MutableTable {
    const CLASS: Class = Class::MutableHashTable;
}

impl Object for MutableTable {
    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.0.handle)
    }
}
