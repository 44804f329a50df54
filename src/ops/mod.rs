//! One definition per op, in files by family. Nothing here knows whether it runs eagerly.

mod attributes;
mod call;
mod checks;
mod configured;
mod definition;
mod gradient;
mod slots;
mod state;
mod term;
mod types;

pub mod arithmetic;
pub mod array;
pub mod bitcast;
pub mod broadcast;
pub mod cast;
pub mod complex;
pub mod elementwise;
pub mod fill;
pub mod identity;
pub mod linalg;
pub mod logic;
pub mod pack;
pub mod quantize;
pub mod random;
pub mod reduce;
pub mod reshape;
pub mod scan;
pub mod shape_of;
pub mod softmax;
pub mod strings;
pub mod unary;
pub mod variables;

pub use attributes::{Attributes, Setting, Word};
pub(crate) use attributes::{attributes, words};
pub use call::{Call, Operands, like_input, shape_argument};
pub use checks::check_room;
pub use configured::{Configured, Outputs, Signature};
pub use definition::{Compute, Effect, Forward, Inputs, Kernel, Op};
pub use gradient::{Applied, Backward, Gradient, pass_through};
pub use state::State;
pub use term::{Apply, Flow, IndexedSlices, Term};
pub use types::{ANY, Types};
