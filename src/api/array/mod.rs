//! Functions that arrange, pick and place elements.

pub mod axes;
pub mod indexing;
pub mod joining;
pub mod sequences;
