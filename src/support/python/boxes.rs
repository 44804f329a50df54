//! Python's own objects inside graphs. A box is a resource tensor that refers to a function of the face's, so a
//! dataset or an iterator passes through traces, branches and loops as any tensor does.

use std::rc::Rc;

use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::families::tracing::tensor_spec::TensorSpec;
use crate::op::{Attributes, Call, Compute, Effect, Gradient, Types};
use crate::runtime::{Frame, Guard, apply_all, swap};
use crate::tensor::Spec;

pub static FUNCTIONS: Functions = functions![Internal: boxed, unboxed, deferred];

#[function("core.boxed", internal, python)]
fn boxed(content: &Value) -> Result<Tensor> {
    Ok(Array::resource(content.callable("content")?.clone())?.into())
}

/// None while the box is symbolic.
#[function("core.unboxed", internal, python)]
fn unboxed(tensor: TensorLike) -> Result<Option<Value>> {
    let tensor = tensor.tensor("")?;
    Ok(tensor.array().and_then(Array::referent::<Callable>).map(|content| content.original.clone()))
}

/// Adds an op that calls `function` with the values of `inputs`, and gives its tensors, which have these specs.
#[function("core.deferred", internal, python)]
fn deferred(function: &Value, inputs: &Value, specs: &Value, name: Name) -> Result<Vec<Tensor>> {
    let inputs = inputs.leaves().iter().map(|input| input.tensor("")).collect::<Result<Vec<_>>>()?;
    let specs = specs.items().unwrap_or_default().iter().map(|spec| Ok(TensorSpec::read(spec)?.spec));
    let attrs =
        Deferred { function: function.callable("function")?.clone(), specs: specs.collect::<Result<_>>()? };
    apply_all(&DEFERRED, &inputs.iter().collect::<Vec<_>>(), Rc::new(attrs), &name)
}

struct Deferred {
    function: Rc<Callable>,
    specs: Vec<Spec>,
}

impl Attributes for Rc<Deferred> {}

static DEFERRED: Op<Rc<Deferred>> = Op {
    name: "DatasetOp",
    inputs: &[("inputs*", &Types::any(""))],
    compute: Compute::Many { infer: |call| Ok(call.attrs.specs.clone()), kernel },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn kernel(call: &Call<Rc<Deferred>>) -> Result<Vec<Array>> {
    let _apart = apart();
    let inputs: Vec<Value> = call.inputs.iter().map(|&input| input.clone().into()).collect();
    let results = call.attrs.function.call(&inputs)?.leaves();
    let arrays: Vec<Array> = results.iter().filter_map(Value::as_array).cloned().collect();
    let fits = |(array, spec): (&Array, &Spec)| {
        array.dtype() == spec.dtype && spec.shape.is_compatible_with(&array.spec().shape)
    };
    if arrays.len() != call.attrs.specs.len() || !arrays.iter().zip(&call.attrs.specs).all(fits) {
        bail!(
            InvalidArgument,
            "An element does not have the dtypes and shapes of its dataset's `element_spec`."
        );
    }
    Ok(arrays)
}

/// Runs ops eagerly and unseen by tapes, as a dataset's are, until the guard is dropped.
pub fn apart() -> Guard {
    swap(context(), |context| &context.tapes, Vec::new()).and(context().enter(Frame::Eager))
}
