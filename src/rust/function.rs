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

/// Calls `f` on these arguments with a gradient of its own, as a function under `tf.custom_gradient` is called.
///
/// `f` is a [`Value::function`] that returns a list of its result and its gradient function. That takes the gradient
/// of each result, and gives that of each argument. If `f` reads variables, it also takes their list, and gives a
/// list of two: the arguments' gradients and the variables'.
///
/// ```
/// use tensorpad::{Value, call, custom_gradient};
///
/// let reversed = Value::function(|x| {
///     Ok(Value::from(vec![x[0].clone(), Value::function(|dy| call("negative", (&dy[0],)))]))
/// });
/// let (x, tape) = (call("Variable", (4.0,))?, call("GradientTape", ())?);
/// let y = tape.with(|| custom_gradient(&reversed, &[x.clone()]))?;
/// assert_eq!(tape.call("gradient", (&y, &x))?.to_vec::<f32>()?, [-1.0]);
/// # Ok::<(), tensorpad::Error>(())
/// ```
///
/// # Errors
///
/// Fails if `f` does, or if it returns anything else.
pub fn custom_gradient(f: &Value, arguments: &[Value]) -> Result<Value> {
    let arguments = Inner::List(arguments.iter().map(|argument| argument.0.clone()).collect());
    let function = crate::table::functions()[crate::table::find("core.custom_gradient")?].1;
    let reply = function.call(vec![Some(f.0.clone()), Some(arguments)], Vec::new())?;
    Ok(Value(reply.items().and_then(<[Inner]>::first).cloned().unwrap_or_default()))
}
