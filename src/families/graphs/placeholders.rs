//! Tensors whose values are fed.

use crate::api::prelude::*;
use crate::runtime::builtin::identity::{PLACEHOLDER_WITH_DEFAULT, WithDefault};
use crate::runtime::placeholder_of;
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Graphs: placeholder, placeholder_with_default];

/// A tensor whose value is fed when a session runs the graph.
///
/// ```python
/// with tf.Graph().as_default():
///     x = tf.compat.v1.placeholder(tf.float32, [None])
///     with tf.compat.v1.Session() as session:
///         session.run(tf.square(x), feed_dict={x: [2, 3]})  # [4.0, 9.0]
/// ```
#[function("compat.v1.placeholder", nature = Nature::NeedsGraph, step = "p")]
fn placeholder(
    #[start("float32")] dtype: Unchecked<DType>,
    #[start("[3, 4]")] shape: Unchecked<Option<PartialShape>>,
    name: Name,
) -> Result<Tensor> {
    if context().is_eager() {
        return Err(error!(Runtime, "tf.placeholder() is not compatible with eager execution.")
            .at(Fault::NeedsGraph)
            .hint(
                "A placeholder needs a graph. Make it within a Graph's as_default block (asDefault in \
                 JavaScript), or disable eager execution.",
            ));
    }
    placeholder_of(&Spec::new(dtype_attr(&dtype)?, shape_attr(&shape)?), &name)
}

/// A placeholder that has a value when it is not fed.
///
/// ```python
/// with tf.Graph().as_default():
///     rate = tf.compat.v1.placeholder_with_default(0.5, [])
///     with tf.compat.v1.Session() as session:
///         session.run(rate)  # 0.5
/// ```
#[function("compat.v1.placeholder_with_default")]
fn placeholder_with_default(input: TensorLike, shape: Unchecked<PartialShape>, name: Name) -> Result<Tensor> {
    call_op(&PLACEHOLDER_WITH_DEFAULT, &[&input], WithDefault { shape: shape_attr(&shape)? }, &name)
}

/// An op's `shape` attribute.
pub fn shape_attr(shape: &Value) -> Result<PartialShape> {
    shape.partial_shape().map_err(|mut error| {
        error.message = format!("Error converting shape to a TensorShape: {}.", error.message);
        error.hint("A dimension is a whole number from 0 up, or None where it is not known.")
    })
}

/// An op's `dtype` attribute.
pub fn dtype_attr(dtype: &Value) -> Result<DType> {
    dtype.dtype().map_err(|_| error!(Type, "Expected DataType for argument 'dtype' not {}.", dtype.repr()))
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn a_placeholder_needs_a_graph() {
        check("compat.v1.placeholder", &[("'float32'", "RuntimeError: not compatible with eager execution")]);
    }

    #[test]
    fn a_default_takes_the_declared_shape() {
        let name = "compat.v1.placeholder_with_default";
        check(name, &[("[1, 2], [None]", "int32 [1, 2]"), ("1, [-2]", "ValueError: Error converting shape")]);
        check_inferred(name, &[("[2, 3]", "[None, 3]", "(None, 3)")]);
    }
}
