//! Eager and graph execution, and the state that goes with them.

mod apply;
pub mod backprop;
mod context;
pub mod control_flow;
mod dtype_check;
pub mod execute;
pub mod framing;
mod graph;
pub mod journal;
mod known;
mod names;
mod seeds;
mod session;
mod tape;
mod trace;
mod variable;

pub use apply::{apply, apply_all, constant, run_node, term};
pub use context::{Frame, Guard, context, swap};
pub use dtype_check::check_dtype_attr;
pub use graph::{Graph, Node};
pub use names::{enter_name_scope, name_scope};
pub use seeds::{Seed, Seeds, seed_attrs, set_global_seed};
pub use session::Session;
pub use tape::{Record, Tape};
pub use trace::Trace;
pub use variable::{Variable, VariableNodes, VariableOptions};
