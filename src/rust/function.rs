//! Rust's closures as arguments.

use std::rc::Rc;

use super::{Result, Value};
use crate::api::call::{Callable, Value as Inner};

impl Value {
    /// A function for a parameter that takes one, such as an optimizer's loss or a variable's constraint.
    /// An error that it returns comes out of the call that ran it.
    ///
    /// ```
    /// use tensorpad::{Value, call};
    ///
    /// let weight = call("Variable", (4.0,))?;
    /// let held = weight.clone();
    /// let loss = Value::function(move |_| call("square", (&held,)));
    /// call("compat.v1.train.GradientDescentOptimizer", (0.25,))?.call("minimize", (loss,))?;
    /// assert_eq!(weight.to_vec::<f32>()?, [2.0]);
    /// # Ok::<(), tensorpad::Error>(())
    /// ```
    pub fn function(function: impl Fn(&[Value]) -> Result<Value> + 'static) -> Value {
        let run = move |arguments: &[Inner]| {
            let arguments: Vec<Value> = arguments.iter().cloned().map(Value).collect();
            function(&arguments).map(|result| result.0).map_err(|error| error.0)
        };
        Value(Inner::Callable(Rc::new(Callable {
            type_name: "function".into(),
            printed: "<function>".into(),
            original: Inner::None,
            run: Box::new(run),
        })))
    }
}
