//! What the page asks in order to show and explain a result.

pub mod backward;
pub mod changes;
mod combination;
pub mod journal;
pub mod limits;
pub mod no_gradient;
pub mod terms;
pub mod window;
