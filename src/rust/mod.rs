//! The crate's public face. Like the other faces it only translates, and the wasm build uses none of it.

mod arguments;
mod arrays;
mod element;
mod error;
mod function;
mod philox;
mod value;

pub use arguments::{Argument, Arguments, named};
pub use element::{Element, Number};
pub use error::{Error, Result};
pub use function::custom_gradient;
pub use philox::Philox;
pub use value::Value;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::api::declaration::Function;
use crate::table;

/// Calls a function or a constructor by TensorFlow's name for it, without the `tf.`.
///
/// The arguments are a tuple in TensorFlow's order, in which [`named`] makes a keyword argument.
///
/// ```
/// use tensorpad::{call, named};
///
/// let ones = call("ones", ([2, 3],))?;
/// let sums = call("reduce_sum", (&ones, named("axis", 1)))?;
/// assert_eq!(sums.to_string(), "tf.Tensor([3. 3.], shape=(2,), dtype=float32)");
/// # Ok::<(), tensorpad::Error>(())
/// ```
///
/// # Errors
///
/// Fails where TensorFlow does, and with [`Attribute`](crate::ErrorClass::Attribute) for an unknown name.
pub fn call(name: &str, arguments: impl Arguments) -> Result<Value> {
    invoke(name, arguments.into_list())
}

fn invoke(name: &str, arguments: Vec<Argument>) -> Result<Value> {
    let (mut positional, mut keywords) = (Vec::new(), Vec::new());
    for Argument { name, value } in arguments {
        match name {
            Some(name) => keywords.push((name.into(), value.0)),
            None => positional.push(Some(value.0)),
        }
    }
    Ok(Value(function(name)?.call(positional, keywords)?))
}

/// Finding a function takes longer than a small op, so it is done once.
fn function(name: &str) -> Result<&'static Function> {
    thread_local!(static KNOWN: RefCell<FxHashMap<String, &'static Function>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        if !known.contains_key(name) {
            known.insert(name.into(), table::functions()[table::find(name)?].1);
        }
        Ok(known[name])
    })
}

/// Returns this thread to the state of a program that has just started: eager, unseeded and with an empty
/// default graph. Tensors and variables stay valid.
pub fn reset() {
    crate::runtime::context().reset();
}
