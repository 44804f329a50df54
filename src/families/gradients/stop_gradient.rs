//! Keeping gradients out of a part of a computation.

use crate::api::prelude::*;
use crate::runtime::builtin::identity::STOP_GRADIENT;

pub static FUNCTIONS: Functions = functions![Gradients: stop_gradient];

/// The same values, through which no gradient flows.
///
/// ```python
/// x = tf.Variable(3.0)
/// with tf.GradientTape() as tape:
///     y = tf.multiply(x, tf.stop_gradient(x))
/// tape.gradient(y, x)  # 3.0
/// ```
#[function]
fn stop_gradient(input: TensorLike, name: Name) -> Result<Tensor> {
    call_op(&STOP_GRADIENT, &[&input], (), &name)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn values_and_shapes_pass_through() {
        check("stop_gradient", &[("[1, 2]", "int32 [1, 2]")]);
        check_inferred("stop_gradient", &[("[None, 3]", "", "(None, 3)")]);
    }
}
