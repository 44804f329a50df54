//! Stating a tensor's shape, so that it is checked.

use crate::api::prelude::*;
use crate::runtime::Graph;
use crate::runtime::builtin::identity::{ENSURE_SHAPE, EnsureShape, Placeholder};
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Shapes: ensure_shape];

/// States a shape, and checks it when the values are there.
///
/// ```python
/// tf.ensure_shape([[1, 2, 3]], [None, 3])  # [[1, 2, 3]]
/// ```
#[function]
fn ensure_shape(x: TensorLike, shape: PartialShape, name: Name) -> Result<Tensor> {
    let producer = if let Value::Tensor(tensor) = x.0 { Graph::producer(tensor) } else { None };
    // TensorFlow's message names the input as its runtime does, which renames a fed placeholder.
    let input_name = match producer {
        Some(node) if node.record.configured.attributes_as::<Placeholder>().is_some() => {
            format!("_arg_{}_0_0", node.name)
        }
        Some(node) => node.name.clone(),
        None => "input".into(),
    };
    let attrs = EnsureShape { shape, input_name };
    call_op(&ENSURE_SHAPE, &[&x], attrs, &name)
}

#[cfg(test)]
mod tests {
    use crate::testing::{check, check_inferred};

    #[test]
    fn another_shape_is_refused() {
        check(
            "ensure_shape",
            &[
                ("[1, 2], [None]", "int32 [1, 2]"),
                ("[1, 2], [3]", "InvalidArgumentError: is not compatible with expected shape"),
            ],
        );
    }

    #[test]
    fn the_stated_shape_adds_to_the_known() {
        check_inferred("ensure_shape", &[("[None, 3]", "[2, None]", "(2, 3)")]);
    }
}
