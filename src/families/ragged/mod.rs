//! Ragged tensors, whose rows differ in length, and their own versions of TensorFlow's functions.

mod broadcast;
pub mod checks;
mod composite;
mod constant;
mod dynamic_shape;
mod elementwise;
mod factories;
mod from_tensor;
mod gather;
mod index;
mod join;
mod mask;
mod members;
mod nested_factories;
pub mod partition;
mod range;
mod reduce;
mod segment_join;
mod segments;
mod shapes;
pub mod sparse;
mod split;
pub mod tensor;
mod text;
mod to_tensor;

use serde::Serialize;

use crate::api::call::elementwise_operands;
use crate::api::declaration::{Function, Functions, Type};

pub static FILES: &[&Functions] = &[
    &constant::FUNCTIONS,
    &range::FUNCTIONS,
    &join::FUNCTIONS,
    &mask::FUNCTIONS,
    &elementwise::FUNCTIONS,
    &factories::FUNCTIONS,
    &nested_factories::FUNCTIONS,
    &from_tensor::FUNCTIONS,
    &members::FUNCTIONS,
    &to_tensor::FUNCTIONS,
    &shapes::FUNCTIONS,
    &sparse::FUNCTIONS,
    &dynamic_shape::FUNCTIONS,
    &composite::FUNCTIONS,
];

/// What answers other families' functions, besides the one rule for those that work element by element.
static VERSIONS: &[&Functions] = &[
    &elementwise::VERSIONS,
    &index::VERSIONS,
    &reduce::VERSIONS,
    &join::VERSIONS,
    &gather::VERSIONS,
    &mask::VERSIONS,
    &shapes::VERSIONS,
    &dynamic_shape::VERSIONS,
    &text::VERSIONS,
    &split::VERSIONS,
    &segments::VERSIONS,
];

/// How a function of another family takes ragged tensors, as `docs/boundary.md` describes it.
#[derive(Serialize)]
pub struct Overload {
    operands: Vec<&'static str>,
    result: Type,
}

pub fn overload_of(function: &Function) -> Option<Overload> {
    let names = function.parameters.iter().map(|parameter| parameter.name);
    if let Some(count) = elementwise_operands(function.names) {
        return Some(Overload { operands: names.take(count).collect(), result: Type::RAGGED });
    }
    let version = Function::version_of(function.names, VERSIONS)?;
    let takes_ragged = |&(position, name): &(usize, &str)| {
        let own = version.parameters.iter().find(|own| position == 0 || own.name == name);
        own.is_some_and(|own| (own.declared)().admits_ragged())
    };
    let operands: Vec<_> = names.enumerate().filter(takes_ragged).map(|(_, name)| name).collect();
    (!operands.is_empty()).then(|| Overload { operands, result: (version.returns)() })
}
