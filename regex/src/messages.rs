//! What the core asks, and what it is told.

use serde::{Deserialize, Serialize};
pub use serde_bytes::Bytes;

/// The most that the replaced strings of one request may hold together.
pub const MOST_BYTES: usize = 256 << 20;

#[derive(Serialize, Deserialize)]
pub struct Request<'a> {
    pub pattern: &'a Bytes,
    pub task: Task<'a>,
    #[serde(borrow)]
    pub strings: Vec<&'a Bytes>,
}

#[derive(Serialize, Deserialize)]
pub enum Task<'a> {
    FullMatch,
    Replace {
        #[serde(borrow)]
        rewrite: &'a Bytes,
        is_global: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub enum Reply<'a> {
    /// 1 for each string that matches, and 0 for the others.
    Matches(&'a Bytes),
    Replaced(Vec<&'a Bytes>),
    /// RE2's words for what is wrong with the pattern.
    Invalid(&'a str),
    /// The results would pass [`MOST_BYTES`].
    TooLong,
}
