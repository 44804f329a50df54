//! What a call is made of: dynamic values, the table of functions, and binding one to the other.

mod arguments;
mod callable;
mod class;
mod composite;
mod function;
mod object;
mod printed;
mod scope;
mod structure;
mod value;

pub use callable::Callable;
pub use class::{Class, Role};
pub use composite::{Composite, CompositeSpec};
pub use function::{Args, Function, define};
pub use object::{Object, OfClass, address_repr};
pub use scope::Scope;
pub use value::{Origin, Value};
