//! What a call is made of: dynamic values, the table of functions, and binding one to the other.

mod arguments;
mod callable;
mod function;
mod object;
mod printed;
mod scope;
mod structure;
mod value;

pub use callable::Callable;
pub use function::{Args, Function, define};
pub use object::{Class, Object, OfClass, address_repr};
pub use scope::Scope;
pub use value::{Origin, Value};
