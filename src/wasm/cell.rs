//! The unit of a message: a tag and three words.

pub type Cell = [u32; 4];

pub const OMITTED: u32 = 0;
pub const NONE: u32 = 1;
pub const BOOL: u32 = 2;
pub const INT: u32 = 3;
pub const FLOAT: u32 = 4;
pub const NUMBER: u32 = 5;
pub const COMPLEX: u32 = 6;
pub const TEXT: u32 = 7;
pub const BYTES: u32 = 8;
pub const LIST: u32 = 9;
pub const TUPLE: u32 = 10;
pub const DICT: u32 = 11;
pub const ARRAY: u32 = 12;
pub const DTYPE: u32 = 13;
pub const SHAPE: u32 = 14;
pub const SLICE: u32 = 15;
pub const ELLIPSIS: u32 = 16;
pub const FOREIGN: u32 = 17;
pub const SOURCE: u32 = 18;
pub const KEYWORDS: u32 = 19;
pub const ERROR: u32 = 20;
pub const RECORD: u32 = 21;
pub const SUBSCRIPT: u32 = 22;
pub const CALLABLE: u32 = 23;
pub const HOST: u32 = 24;
