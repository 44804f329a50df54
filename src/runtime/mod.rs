//! Eager and graph execution, and the state that goes with them.

mod apply;
pub mod backprop;
mod context;
pub mod control_flow;
mod dtype_check;
pub mod execute;
pub mod framing;
mod graph;
mod known;
mod names;
mod session;
mod tape;
mod trace;
mod variable;

pub use apply::{apply, apply_all, constant, run_node, term};
pub use context::{Context, Frame, Guard, context, swap};
pub use graph::{Graph, Node};
pub use names::{NameScope, enter_name_scope, name_scope};
pub use session::Session;
pub use tape::{Record, Tape};
pub use trace::Trace;
pub use variable::{Variable, VariableNodes, VariableOptions};
