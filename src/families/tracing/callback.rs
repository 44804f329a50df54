//! `tf.py_function` and `tf.numpy_function`: an op that calls a function of the face's each time that it runs.

use std::rc::Rc;

use crate::api::call::Callable;
use crate::api::prelude::*;
use crate::op::{Attributes, Call, Compute, Effect, Gradient, Op, Types};
use crate::runtime::apply_all;
use crate::runtime::recording::{Recorder, with_recording};
use crate::tensor::{PartialShape, Spec};

pub static FUNCTIONS: Functions = functions![Internal: py_function];

#[derive(Clone)]
struct Callback {
    function: Rc<Callable>,
    dtypes: Vec<DType>,
    recorder: Recorder,
}

impl Attributes for Callback {}

/// `function` takes eager tensors, and gives a list of tensors that have these dtypes.
#[function("core.py_function", internal, python)]
fn py_function(
    function: &Value,
    inputs: TensorsLike,
    dtypes: &Value,
    is_differentiable: bool,
    name: Name,
) -> Result<Vec<Tensor>> {
    let dtypes = dtypes.leaves().iter().map(Value::dtype).collect::<Result<_>>()?;
    let attrs =
        Callback { function: function.callable("func")?.clone(), dtypes, recorder: Recorder::default() };
    let inputs = inputs
        .items()
        .unwrap_or_default()
        .iter()
        .map(|input| input.tensor(""))
        .collect::<Result<Vec<_>>>()?;
    let op = if is_differentiable { &EAGER_PY_FUNC } else { &PY_FUNC };
    let mut outputs = apply_all(op, &inputs.iter().collect::<Vec<_>>(), attrs, &name)?;
    outputs.pop();
    Ok(outputs)
}

static MIXED: Types = Types::any("");

const CALL_BACK: Compute<Callback> = Compute::Inline {
    infer: |call| {
        let unshaped = |&dtype| Spec::new(dtype, PartialShape::UNKNOWN_RANK);
        Ok(with_recording(call.attrs.dtypes.iter().map(unshaped).collect()))
    },
    run,
};

static EAGER_PY_FUNC: Op<Callback> = Op {
    name: "EagerPyFunc",
    inputs: &[("input*", &MIXED)],
    compute: CALL_BACK,
    effect: Effect::Stateful,
    gradient: Gradient::Together(|backward| backward.attrs.recorder.gradient(backward)),
};

static PY_FUNC: Op<Callback> = Op {
    name: "PyFunc",
    inputs: &[("input*", &MIXED)],
    compute: CALL_BACK,
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

fn run(call: &Call<Callback>) -> Result<Vec<Tensor>> {
    let Callback { function, dtypes, recorder } = call.attrs;
    recorder.run(call.inputs, &|inputs| {
        let results = function.call(&inputs.iter().cloned().map(Value::from).collect::<Vec<_>>())?.leaves();
        if results.len() != dtypes.len() {
            bail!(
                InvalidArgument,
                "pyfunc returns {} values, but expects to see {} values.",
                results.len(),
                dtypes.len()
            );
        }
        let checked = |(index, (result, &expected)): (usize, (&Value, &DType))| {
            let result = result.tensor("")?;
            let (got, wanted) = (result.dtype().kernel_name(), expected.kernel_name());
            if got != wanted {
                let error = error!(
                    InvalidArgument,
                    "{index}-th value returned by pyfunc is {got}, but expects {wanted}"
                );
                return Err(error.at(Fault::DTypeMismatch { expected, actual: result.dtype() }));
            }
            Ok(result)
        };
        results.iter().zip(dtypes).enumerate().map(checked).collect()
    })
}
