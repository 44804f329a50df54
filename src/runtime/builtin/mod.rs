//! The few ops that the runtime and the conversion of arguments need themselves.

pub mod identity;
pub mod pack;
pub mod variables;
