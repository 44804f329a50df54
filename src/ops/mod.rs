//! One definition per op, in files by family. Nothing here knows whether it runs eagerly.

pub mod arithmetic;
pub mod array;
pub mod bitcast;
pub mod broadcast;
pub mod cast;
pub mod complex;
pub mod fill;
pub mod linalg;
pub mod logic;
pub mod quantize;
pub mod random;
pub mod reduce;
pub mod reshape;
pub mod scan;
pub mod shape_of;
pub mod softmax;
pub mod strings;
pub mod unary;
