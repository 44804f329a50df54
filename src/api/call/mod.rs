//! The dynamic values that a call is made of.

mod arguments;
mod callable;
mod class;
mod composite;
mod object;
mod printed;
mod request;
mod scope;
mod structure;
mod value;

pub use callable::Callable;
pub use class::{Class, Role};
pub use composite::{Composite, CompositeSpec};
pub use object::{Object, OfClass, address_repr};
pub use request::{Request, elementwise_operands};
pub use scope::Scope;
pub use value::{Origin, Value};
