//! What the page asks in order to show and explain a result.

pub mod changes;
pub mod journal;
pub mod limits;
pub mod no_gradient;
pub mod window;
