//! `tf.debugging`: assertions, which raise at once eagerly and are nodes in a graph.

pub mod assertion;
mod check;
mod comparisons;
mod numerics;
mod shape_checks;
mod shapes;

use crate::api::declaration::Functions;

pub static FILES: &[&Functions] =
    &[&assertion::FUNCTIONS, &comparisons::FUNCTIONS, &shapes::FUNCTIONS, &numerics::FUNCTIONS];
