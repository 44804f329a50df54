//! The keys and values that fill a static table.

use std::rc::Rc;

use super::ops::IMPORT;
use super::table::Table;
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::graphs::collections::{added_to, collections_of};
use crate::families::graphs::dependencies::group;
use crate::runtime::Graph;

pub static FUNCTIONS: Functions =
    functions![Tables: key_value_initializer, key_dtype, value_dtype, tables_initializer];

const COLLECTION: &str = "table_initializer";

pub struct Pairs {
    pub keys: Tensor,
    pub values: Tensor,
    name: String,
}

/// The keys of a table, and a value for each.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// table = tf.lookup.StaticHashTable(pairs, -0.5)
/// table.lookup(tf.constant("tea"))  # 2.5
/// ```
#[function("lookup.KeyValueTensorInitializer", constructor, step = "pairs")]
fn key_value_initializer(
    #[start("[\"tea\", \"milk\"]")] keys: TensorLike,
    #[start("[0, 1]")] values: TensorLike,
    key_dtype: Option<DType>,
    #[start("int64")] value_dtype: Option<DType>,
    name: Name,
) -> Result<Rc<Pairs>> {
    let keys = keys.convert(key_dtype.map_or(Want::Any, Want::Exactly), "keys")?;
    let values = values.convert(value_dtype.map_or(Want::Any, Want::Exactly), "values")?;
    Ok(Rc::new(Pairs { keys, values, name: name.or("key_value_init").into() }))
}

/// The dtype of the keys.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// pairs.key_dtype  # "string"
/// ```
#[function("KeyValueTensorInitializer.key_dtype", property)]
fn key_dtype(this: Rc<Pairs>) -> DType {
    this.keys.dtype()
}

/// The dtype of the values.
///
/// ```python
/// pairs = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [2.5, 1.5])
/// pairs.value_dtype  # "float32"
/// ```
#[function("KeyValueTensorInitializer.value_dtype", property)]
fn value_dtype(this: Rc<Pairs>) -> DType {
    this.values.dtype()
}

/// An operation that fills the graph's tables.
///
/// ```python
/// with tf.Graph().as_default():
///     tf.compat.v1.tables_initializer().name  # "init_all_tables"
/// ```
#[function(
    "compat.v1.tables_initializer",
    "compat.v1.initializers.tables_initializer",
    nature = Nature::NeedsGraph,
    returns = Type::Object("Operation")
)]
fn tables_initializer(#[default("init_all_tables")] name: Name) -> Result<Value> {
    group(&Value::List(added_to(&context().default_graph(), COLLECTION)), &name)
}

impl Pairs {
    /// Fills a table. In a graph, it gives the operation that does so.
    pub fn fill(&self, table: &Table) -> Result<Value> {
        let layout = &table.layout;
        for (what, expected, given) in
            [("key", layout.key_dtype, &self.keys), ("value", layout.value_dtype, &self.values)]
        {
            let actual = given.dtype();
            if actual != expected {
                bail!(
                    Type,
                    "Invalid {what} dtype for table, expected <dtype: '{expected}'> but got <dtype: '{actual}'>."
                );
            }
        }
        let operation = table.changed(&IMPORT, &[&self.keys, &self.values], &self.name, "")?;
        if let Some(graph) = context().building() {
            collections_of(&graph).borrow_mut().push((COLLECTION.into(), operation.clone()));
        }
        Ok(operation)
    }
}

impl OfClass for Pairs {
    const CLASS: Class = Class::KeyValueTensorInitializer;
}

impl Object for Pairs {
    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(&self.keys)
    }
}
