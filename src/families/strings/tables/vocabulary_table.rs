//! A table of ids that hashes the keys that it lacks into further buckets.

use std::rc::Rc;

use super::initializer::Pairs;
use super::static_table::{StaticTable, static_hash_table};
use super::table::looked_up;
use crate::api::call::Object;
use crate::api::prelude::*;
use crate::families::strings::as_string::{AS_STRING, AsString};
use crate::families::strings::hash_buckets::fast_buckets;
use crate::runtime::Graph;

pub static FUNCTIONS: Functions =
    functions![Tables: static_vocabulary_table, lookup, size, key_dtype, value_dtype];

struct Vocabulary {
    known: Option<Rc<StaticTable>>,
    buckets: i64,
    key_dtype: DType,
    name: String,
}

/// A table of ids. A key that it lacks is hashed to one of `num_oov_buckets` further ids.
///
/// ```python
/// ids = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [0, 1], value_dtype=tf.int64)
/// table = tf.lookup.StaticVocabularyTable(ids, 1)
/// table.lookup(tf.constant(["milk", "coffee"]))  # [1, 2]
/// ```
#[function("lookup.StaticVocabularyTable", constructor, step = "vocabulary")]
fn static_vocabulary_table(
    #[required] initializer: Option<Rc<Pairs>>,
    #[start("3")] num_oov_buckets: i64,
    lookup_key_dtype: Option<DType>,
    name: Name,
    #[default(false)] experimental_is_anonymous: bool,
) -> Result<Rc<Vocabulary>> {
    if num_oov_buckets <= 0 {
        bail!(Value, "`num_oov_buckets` must be > 0; use StaticHashTable.");
    }
    let (mut key_dtype, mut known) = (DType::String, None);
    if let Some(pairs) = initializer {
        key_dtype = lookup_key_dtype.unwrap_or(pairs.keys.dtype());
        check_dtypes(&pairs, key_dtype)?;
        known =
            Some(static_hash_table(pairs, TensorLike(&Value::Int(-1)), Name(""), experimental_is_anonymous)?);
    }
    let usual = known.as_ref().map_or("hash_bucket", |known| known.table.name().unwrap_or("None"));
    let name = name.or(usual).trim_end_matches('/').rsplit('/').next().unwrap_or_default().into();
    Ok(Rc::new(Vocabulary { known, buckets: num_oov_buckets, key_dtype, name }))
}

fn check_dtypes(pairs: &Pairs, looked_up: DType) -> Result<()> {
    match (pairs.keys.dtype(), pairs.values.dtype()) {
        (keys, _) if !matches!(keys, DType::Int64 | DType::String) => {
            bail!(
                Type,
                "Invalid `key_dtype`, expected one of (tf.int64, tf.string), but got <dtype: '{keys}'>."
            )
        }
        (keys, _) if keys.is_integer() != looked_up.is_integer() => {
            let expected = if looked_up.is_integer() { "integer" } else { "non-integer" };
            bail!(Type, "Invalid `key_dtype`, expected {expected} but got <dtype: '{keys}'>.")
        }
        (_, values) if values != DType::Int64 => {
            bail!(Type, "Invalid `value_dtype`, expected <dtype: 'int64'> but got <dtype: '{values}'>.")
        }
        _ if !looked_up.is_integer() && looked_up != DType::String => {
            bail!(Type, "Invalid `key_dtype`, expected integer or string, got <dtype: '{looked_up}'>")
        }
        _ => Ok(()),
    }
}

/// The id of each key.
///
/// ```python
/// ids = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [0, 1], value_dtype=tf.int64)
/// table = tf.lookup.StaticVocabularyTable(ids, 1)
/// table.lookup(tf.constant(["tea"]))  # [0]
/// ```
#[function("StaticVocabularyTable.lookup", method, returns = Type::TENSOR, step = "ids")]
fn lookup(
    this: Rc<Vocabulary>,
    #[start("[\"milk\", \"coffee\"]")] keys: TensorLike,
    name: Name,
) -> Result<Value> {
    looked_up(&keys, this.key_dtype, &|mut keys| {
        let mut text = keys.clone();
        if keys.dtype().is_integer() {
            keys = term(&keys).cast(DType::Int64).tensor()?;
            let plain = AsString {
                precision: -1,
                scientific: false,
                shortest: false,
                width: -1,
                fill: String::new(),
            };
            text = apply(&AS_STRING, &[&keys], plain, "")?;
        }
        let _scope = name_scope(&name, &format!("{}_Lookup", this.name))?;
        let buckets = fast_buckets(&text.into(), this.buckets, "hash_bucket")?;
        let Some(StaticTable { table, .. }) = this.known.as_deref() else { return Ok(buckets) };
        let ids = term(&table.find(&keys, &table.default, "")?);
        let beyond = term(&buckets) + term(&table.size("")?);
        ids.clone().not_equal(term(&table.default)).select(ids, beyond).tensor()
    })
}

/// The number of ids, with those of the buckets.
///
/// ```python
/// ids = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [0, 1], value_dtype=tf.int64)
/// table = tf.lookup.StaticVocabularyTable(ids, 1)
/// table.size()  # 3
/// ```
#[function("StaticVocabularyTable.size", method)]
fn size(this: Rc<Vocabulary>, name: Name) -> Result<Tensor> {
    let _scope = name_scope(&name, &format!("{}_Size", this.name))?;
    let buckets = Value::Int(this.buckets).tensor_as(DType::Int64, "")?;
    match &this.known {
        Some(known) => (term(&known.table.size("")?) + term(&buckets)).tensor(),
        None => Ok(buckets),
    }
}

/// The dtype of the keys.
///
/// ```python
/// ids = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [0, 1], value_dtype=tf.int64)
/// table = tf.lookup.StaticVocabularyTable(ids, 1)
/// table.key_dtype  # "string"
/// ```
#[function("StaticVocabularyTable.key_dtype", property)]
fn key_dtype(this: Rc<Vocabulary>) -> DType {
    this.key_dtype
}

/// The dtype of the values.
///
/// ```python
/// ids = tf.lookup.KeyValueTensorInitializer(["tea", "milk"], [0, 1], value_dtype=tf.int64)
/// table = tf.lookup.StaticVocabularyTable(ids, 1)
/// table.value_dtype  # "int64"
/// ```
#[function("StaticVocabularyTable.value_dtype", property)]
fn value_dtype(this: Rc<Vocabulary>) -> DType {
    this.known.as_ref().map_or(DType::Int64, |known| known.table.layout.value_dtype)
}

impl OfClass for Vocabulary {
    const CLASS: Class = Class::StaticVocabularyTable;
}

impl Object for Vocabulary {
    fn graph(&self) -> Option<Rc<Graph>> {
        self.known.as_ref()?.graph()
    }
}
