//! What an op is, and what its rules are written with. Nothing here names a particular op.

mod attributes;
mod call;
mod configured;
mod definition;
mod gradient;
mod state;
mod term;
mod types;

pub mod checks;
pub mod elementwise;
pub mod modules;
pub mod slots;
pub mod streams;

pub use attributes::{Attributes, Setting, Word};
pub(crate) use attributes::{attributes, words};
pub use call::{Call, Operands, like_input, shape_argument};
pub use configured::{Configured, Outputs, Signature};
pub use definition::{Compute, Effect, Forward, Inputs, Kernel, Lanewise, Op};
pub use gradient::{Applied, Backward, Gradient, pass_through};
pub use state::State;
pub use term::{Apply, Flow, IndexedSlices, Term};
pub use types::{ANY, Types};
