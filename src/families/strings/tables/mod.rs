//! Lookup tables, which map keys to values.

mod ops;
mod store;
mod table;

pub mod initializer;
pub mod mutable_table;
pub mod static_table;
pub mod vocabulary_table;
