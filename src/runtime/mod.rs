//! Eager and graph execution, and the state that goes with them.

mod apply;
mod backprop;
pub mod builtin;
mod chain;
mod context;
pub mod control_flow;
mod dtype_check;
pub mod execute;
pub mod framing;
mod graph;
pub mod journal;
mod known;
mod names;
mod placeholder;
pub mod recording;
mod schedule;
mod seeds;
mod session;
mod sum;
mod tape;
mod trace;
mod variable;

pub use apply::{
    all_outputs, apply, apply_all, check_leading_inputs, constant, first_output, is_unobserved, run_node,
    term,
};
pub use backprop::backpropagate;
pub use context::{Frame, Guard, context, swap};
pub use dtype_check::check_dtype_attr;
pub use graph::{Graph, Node};
pub use names::{enter_name_scope, name_scope};
pub use placeholder::placeholder_of;
pub use seeds::{Seed, Seeds, seeding, set_global_seed};
pub use session::Session;
pub use sum::dense;
pub use tape::{Record, Tape};
pub use trace::Trace;
pub use variable::{Variable, VariableNodes, VariableOptions, value_of};
