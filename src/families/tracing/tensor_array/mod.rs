//! `tf.TensorArray`, the list of tensors that a graph's loop can write to.

mod eager;
mod flowing;
mod kind;
mod list;
mod list_gradients;
mod list_reads;
mod list_writes;
mod slots;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use eager::Eager;
use flowing::Flowing;
use kind::{Kind, Settings, Written};

use crate::api::call::{Composite, Object, address_repr};
use crate::api::prelude::*;
use crate::families::graphs::dependencies::group;
use crate::runtime::Graph;
use crate::runtime::builtin::identity::IDENTITY;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![
    Joining: tensor_array, write, read, stack, unstack, gather, scatter, concat, split, size, identity, close,
    dtype, element_shape, dynamic_size, flow
];

/// A list of tensors of one dtype, which a loop can write to and then stack.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.write(0, 5.0).write(1, 7.0).stack()  # [5.0, 7.0]
/// ```
#[function("TensorArray", constructor, step = "array")]
fn tensor_array(
    #[start("float32")] dtype: DType,
    #[start("2")] size: Option<Integer>,
    dynamic_size: Option<bool>,
    clear_after_read: Option<bool>,
    _tensor_array_name: Name,
    _handle: Refused,
    flow: Option<TensorLike>,
    #[default(true)] infer_shape: bool,
    element_shape: Option<PartialShape>,
    #[default(true)] _colocate_with_first_write_call: bool,
    name: Name,
) -> Result<Rc<TensorArray>> {
    let flow = flow.map(|flow| flow.tensor("flow")).transpose()?;
    let is_eager = context().is_eager() && flow.as_ref().is_none_or(|flow| flow.dtype() != DType::Resource);
    let has_shape = element_shape.is_some();
    let element_shape = Rc::new(element_shape.unwrap_or_default().into());
    let dynamic_size = dynamic_size.or(is_eager.then_some(false));
    let settings = Settings { dtype, dynamic_size, infers_shape: infer_shape, element_shape };
    Ok(Rc::new(TensorArray(match (size, flow) {
        (None, _) if is_eager => {
            bail!(Value, "Size must be declared for TensorArrays when eager execution is enabled.")
        }
        (Some(size), _) if is_eager => {
            Box::new(Eager::new(settings, &size, clear_after_read.unwrap_or(true))?)
        }
        (_, Some(flow)) if flow.dtype() != DType::Resource => {
            bail!(
                Type,
                "Expected `flow` to be a TensorArray's flow, but received `{}` instead.",
                flow.dtype()
            )
        }
        (None, None) => bail!(Value, "Argument `size` must be provided if argument `flow` is not provided."),
        (Some(_), Some(_)) => {
            bail!(Value, "Cannot provide both `flow` and `size` arguments at the same time.")
        }
        (None, Some(_)) if has_shape => {
            bail!(Value, "Cannot provide both `flow` and `element_shape` arguments at the same time.")
        }
        (None, Some(flow)) => Box::new(Flowing::over(settings, flow)),
        (Some(size), None) => Box::new(Flowing::reserve(settings, &size, &name)?),
    })))
}

/// The array with `value` at an index.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.write(1, 7.0).stack()  # [0.0, 7.0]
/// ```
#[function("TensorArray.write", method)]
fn write(
    this: Rc<TensorArray>,
    #[start("0")] index: Integer,
    #[start("[1.0, 2.0]")] value: TensorLike,
    name: Name,
) -> Result<Rc<TensorArray>> {
    this.after(this.0.write(&index, &value, &name))
}

/// The element at an index. Eagerly it can be read only once, unless `clear_after_read` is off.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2).unstack([[1.0, 2.0], [3.0, 4.0]])
/// array.read(1)  # [3.0, 4.0]
/// ```
#[function("TensorArray.read", method)]
fn read(this: Rc<TensorArray>, #[start("0")] index: Integer, name: Name) -> Result<Tensor> {
    this.0.read(&index, &name)
}

/// All of the elements, along a new first axis.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2).unstack([[1.0, 2.0], [3.0, 4.0]])
/// array.stack()  # [[1.0, 2.0], [3.0, 4.0]]
/// ```
#[function("TensorArray.stack", method)]
fn stack(this: Rc<TensorArray>, name: Name) -> Result<Tensor> {
    this.0.stack(&name)
}

/// The array with the rows of `value` as its elements.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.unstack([5.0, 7.0]).read(0)  # 5.0
/// ```
#[function("TensorArray.unstack", method)]
fn unstack(
    this: Rc<TensorArray>,
    #[start("[[1.0, 2.0], [3.0, 4.0]]")] value: TensorLike,
    name: Name,
) -> Result<Rc<TensorArray>> {
    this.after(this.0.unstack(&value, &name))
}

/// The elements at some indices, along a new first axis.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2).unstack([[1.0, 2.0], [3.0, 4.0]])
/// array.gather([1, 1])  # [[3.0, 4.0], [3.0, 4.0]]
/// ```
#[function("TensorArray.gather", method)]
fn gather(this: Rc<TensorArray>, #[start("[0]")] indices: Indices, name: Name) -> Result<Tensor> {
    this.0.gather(&indices, &name)
}

/// The array with the rows of `value` at some indices.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.scatter([1, 0], [5.0, 7.0]).stack()  # [7.0, 5.0]
/// ```
#[function("TensorArray.scatter", method)]
fn scatter(
    this: Rc<TensorArray>,
    #[start("[1, 0]")] indices: Indices,
    #[start("[[1.0, 2.0], [3.0, 4.0]]")] value: TensorLike,
    name: Name,
) -> Result<Rc<TensorArray>> {
    this.after(this.0.scatter(&indices, &value, &name))
}

/// All of the elements, joined along their first axis.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2).unstack([[1.0, 2.0], [3.0, 4.0]])
/// array.concat()  # [1.0, 2.0, 3.0, 4.0]
/// ```
#[function("TensorArray.concat", method)]
fn concat(this: Rc<TensorArray>, name: Name) -> Result<Tensor> {
    this.0.concat(&name)
}

/// The array with pieces of `value`, of these lengths, as its elements.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.split([5.0, 6.0, 7.0], [1, 2]).read(1)  # [6.0, 7.0]
/// ```
#[function("TensorArray.split", method)]
fn split(
    this: Rc<TensorArray>,
    #[start("[1.0, 2.0, 3.0, 4.0]")] value: TensorLike,
    #[start("[2, 2]")] lengths: Indices,
    name: Name,
) -> Result<Rc<TensorArray>> {
    this.after(this.0.split(&value, &lengths, &name))
}

/// How many elements it has.
///
/// ```python
/// tf.TensorArray(tf.float32, size=2).size()  # 2
/// ```
#[function("TensorArray.size", method)]
fn size(this: Rc<TensorArray>, name: Name) -> Result<Tensor> {
    this.0.size(&name)
}

/// An array with the same elements.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2).unstack([[1.0, 2.0], [3.0, 4.0]])
/// array.identity().read(0)  # [1.0, 2.0]
/// ```
#[function("TensorArray.identity", method)]
fn identity(this: Rc<TensorArray>) -> Result<Rc<TensorArray>> {
    let flow = this.0.flow().map(|flow| apply(&IDENTITY, &[flow], (), ""));
    this.after(Ok(flow.transpose()?.map(|flow| this.0.rebuilt(&[flow]))))
}

/// Lets go of an eager array's elements.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.close()
/// array.size()  # 0
/// ```
#[function("TensorArray.close", method)]
fn close(this: Rc<TensorArray>, name: Name) -> Result<Value> {
    this.0.close();
    group(&Value::List(Vec::new()), &name)
}

/// The type of the elements.
///
/// ```python
/// tf.TensorArray(tf.float32, size=2).dtype  # "float32"
/// ```
#[function("TensorArray.dtype", property)]
fn dtype(this: Rc<TensorArray>) -> DType {
    this.0.settings().dtype
}

/// What is known of each element's shape.
///
/// ```python
/// array = tf.TensorArray(tf.float32, size=2)
/// array.write(0, [1.0, 2.0, 3.0]).element_shape  # [3]
/// ```
#[function("TensorArray.element_shape", property)]
fn element_shape(this: Rc<TensorArray>) -> PartialShape {
    this.0.settings().element_shape()
}

/// Whether a write past its end makes it longer.
///
/// ```python
/// tf.TensorArray(tf.float32, size=0, dynamic_size=True).dynamic_size  # True
/// ```
#[function("TensorArray.dynamic_size", property)]
fn dynamic_size(this: Rc<TensorArray>) -> Option<bool> {
    this.0.settings().dynamic_size
}

/// The tensor that carries the elements through a graph. Eagerly it is 0.
///
/// ```python
/// tf.TensorArray(tf.float32, size=2).flow  # 0
/// ```
#[function("TensorArray.flow", property)]
fn flow(this: Rc<TensorArray>) -> Result<Tensor> {
    this.0.flow().cloned().map_or_else(|| Value::Int(0).tensor(""), Ok)
}

struct TensorArray(Box<dyn Kind>);

impl TensorArray {
    fn after(self: &Rc<Self>, written: Written) -> Result<Rc<TensorArray>> {
        Ok(written?.map_or_else(|| self.clone(), |version| Rc::new(TensorArray(version))))
    }
}

impl OfClass for TensorArray {
    const CLASS: Class = Class::TensorArray;
}

impl Object for TensorArray {
    fn repr(&self) -> String {
        address_repr("tensorflow.python.ops.tensor_array_ops.TensorArray", std::ptr::from_ref(self).addr())
    }

    /// Every write asks this, so it must not look at each element.
    fn graph(&self) -> Option<Rc<Graph>> {
        Graph::of(self.0.flow()?)
    }

    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

impl Composite for TensorArray {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        self.0.tensors().into_iter().map(|tensor| ("flow", Some(tensor))).collect()
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        Value::of_object(TensorArray(self.0.rebuilt(tensors)))
    }

    fn shape(&self) -> PartialShape {
        PartialShape::UNKNOWN_RANK
    }

    fn shapes_within(&self, _: &PartialShape) -> Vec<PartialShape> {
        self.0.tensors().iter().map(Tensor::shape).collect()
    }

    fn printed_spec(&self) -> String {
        let settings = self.0.settings();
        let (shape, dtype) = (settings.element_shape().into(), settings.dtype.into());
        let fields = vec![shape, dtype, settings.dynamic_size.into(), settings.infers_shape.into()];
        format!("TensorArraySpec{}", Value::Tuple(fields).repr())
    }
}
