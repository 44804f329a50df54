//! Strings, and conversions between them and numbers.

mod common;
mod encodings;
mod ngrams;
mod rows;
mod split;
mod unicode;

pub mod as_string;
pub mod case;
pub mod decode_csv;
pub mod decode_raw;
pub mod format;
pub mod hash_buckets;
pub mod join;
pub mod length;
pub mod reduce_join;
pub mod regex;
pub mod strip;
pub mod substr;
pub mod tables;
pub mod to_number;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] = &[
    &to_number::FUNCTIONS,
    &as_string::FUNCTIONS,
    &join::FUNCTIONS,
    &length::FUNCTIONS,
    &case::FUNCTIONS,
    &substr::FUNCTIONS,
    &strip::FUNCTIONS,
    &format::FUNCTIONS,
    &reduce_join::FUNCTIONS,
    &hash_buckets::FUNCTIONS,
    &decode_raw::FUNCTIONS,
    &decode_csv::FUNCTIONS,
    &tables::initializer::FUNCTIONS,
    &tables::static_table::FUNCTIONS,
    &tables::vocabulary_table::FUNCTIONS,
    &tables::mutable_table::FUNCTIONS,
    &regex::FUNCTIONS,
    &split::FUNCTIONS,
    &unicode::FUNCTIONS,
    &ngrams::FUNCTIONS,
];
