//! A table that never changes once it is filled.

use std::rc::Rc;

use super::initializer::Pairs;
use super::table::{Table, looked_up};
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::runtime::Graph;

pub static FUNCTIONS: Functions = functions![Tables:
    static_hash_table, lookup, size, export, key_dtype, value_dtype, default_value, initializer, empty_table, fill_table,
];

pub struct StaticTable {
    pub table: Table,
    /// The operation that fills it, in a graph.
    pub filling: Value,
}

/// A table that gives `default_value` for a key that it lacks.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.lookup(tf.constant(["milk", "coffee"]))  # [1.5, -0.5]
/// ```
#[function("lookup.StaticHashTable", "compat.v1.lookup.StaticHashTable", constructor, step = "table")]
pub fn static_hash_table(
    initializer: Rc<Pairs>,
    #[start("-1")] default_value: TensorLike,
    name: Name,
    #[default(false)] _experimental_is_anonymous: bool,
) -> Result<Rc<StaticTable>> {
    let table = unfilled(initializer.keys.dtype(), initializer.values.dtype(), &default_value, name)?;
    Ok(Rc::new(StaticTable { filling: initializer.fill(&table)?, table }))
}

fn unfilled(key_dtype: DType, value_dtype: DType, default: &Value, name: Name) -> Result<Table> {
    let default = default.tensor_as(value_dtype, "")?;
    if default.rank().is_some_and(|rank| rank > 0) {
        bail!(Value, "Shapes {} and () are not compatible", default.shape().python());
    }
    Table::new(key_dtype, default, false, name.or("hash_table"))
}

/// For an initializer whose class the user wrote.
#[function("core.empty_table", internal, python)]
fn empty_table(
    key_dtype: DType,
    value_dtype: DType,
    default_value: TensorLike,
    name: Name,
) -> Result<Rc<StaticTable>> {
    Ok(Rc::new(StaticTable {
        table: unfilled(key_dtype, value_dtype, &default_value, name)?,
        filling: Value::None,
    }))
}

#[function("core.fill_table", internal, python)]
fn fill_table(initializer: Rc<Pairs>, table: Rc<StaticTable>) -> Result<Value> {
    initializer.fill(&table.table)
}

/// The value of each key.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.lookup(tf.constant(["tea"]))  # [2.5]
/// ```
#[function("StaticHashTable.lookup", method, returns = Type::TENSOR, step = "found")]
fn lookup(
    this: Rc<StaticTable>,
    #[start("[\"milk\", \"coffee\"]")] keys: TensorLike,
    name: Name,
) -> Result<Value> {
    let table = &this.table;
    looked_up(&keys, table.layout.key_dtype, &|keys| table.find(&keys, &table.default, &name))
}

/// The number of keys.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.size()  # 2
/// ```
#[function("StaticHashTable.size", method)]
fn size(this: Rc<StaticTable>, name: Name) -> Result<Tensor> {
    this.table.size(&name)
}

/// All the keys, and their values.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// tf.reduce_sum(table.export()[1])  # 4.0
/// ```
#[function("StaticHashTable.export", method, returns = Type::Tuple(vec![Type::TENSOR; 2]), step = "entries")]
fn export(this: Rc<StaticTable>, name: Name) -> Result<Value> {
    this.table.export(&name)
}

/// The dtype of the keys.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.key_dtype  # "string"
/// ```
#[function("StaticHashTable.key_dtype", property)]
fn key_dtype(this: Rc<StaticTable>) -> DType {
    this.table.layout.key_dtype
}

/// The dtype of the values.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.value_dtype  # "float32"
/// ```
#[function("StaticHashTable.value_dtype", property)]
fn value_dtype(this: Rc<StaticTable>) -> DType {
    this.table.layout.value_dtype
}

/// The value of a key that the table lacks.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.default_value  # -0.5
/// ```
#[function("StaticHashTable.default_value", property)]
fn default_value(this: Rc<StaticTable>) -> Tensor {
    this.table.default.clone()
}

/// The operation that fills the table, in a graph.
///
/// ```python
/// with tf.Graph().as_default():
///     pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
///     tf.compat.v1.lookup.StaticHashTable(pairs, -0.5).initializer.type  # "LookupTableImportV2"
/// ```
#[function("StaticHashTable.initializer", property, nature = Nature::NeedsGraph, returns = Type::Object("Operation"))]
fn initializer(this: Rc<StaticTable>) -> Value {
    this.filling.clone()
}

impl OfClass for StaticTable {
    const CLASS: Class = Class::StaticHashTable;
}

impl Object for StaticTable {
    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.table.handle)
    }
}
