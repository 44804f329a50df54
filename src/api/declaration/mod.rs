//! How a function of the API table is declared: its entry, and the types of its parameters and its result.

mod arguments;
mod binding;
mod dispatch;
mod family;
mod function;
mod kinds;
mod results;
mod types;

pub use arguments::{Argument, Fallback, Name, Refused, Unchecked};
pub use binding::one_each;
pub use dispatch::Ordinary;
pub use family::Family;
pub use function::{Form, Function, Functions, Nature, Parameter};
pub use kinds::*;
pub(crate) use results::named_tuple;
pub use results::{Returned, Structure};
pub use tensorpad_macros::{function, functions};
pub use types::{Type, Typed};
