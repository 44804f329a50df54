//! Ops that bring a value into a graph, or hand one on unchanged.

use super::{ANY, Call, Compute, Effect, Op, like_input, pass_through};
use crate::tensor::{Array, Fault, Result, Spec, error};

fn forward(call: &Call) -> Result<Array> {
    Ok(call.array(0).clone())
}

fn constant(call: &Call) -> Result<Array> {
    call.attrs.array("value").cloned().ok_or_else(|| error!(Internal, "Const has no value"))
}

pub static CONST: Op = Op {
    name: "Const",
    inputs: &[],
    compute: Compute::One { infer: |call| Ok(constant(call)?.spec()), kernel: constant },
    effect: Effect::Pure,
    gradient: None,
};

pub static PLACEHOLDER: Op = Op {
    name: "Placeholder",
    inputs: &[],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.attrs.dtype("dtype"), call.attrs.shape("shape"))),
        // A fed placeholder never runs.
        kernel: |call| {
            let (name, shape) = (call.attrs.text("name"), call.attrs.shape("shape"));
            let dtype = call.attrs.dtype("dtype").kernel_name();
            let shape = if shape.rank() > Some(0) { format!(" and shape {shape}") } else { String::new() };
            Err(error!(
                InvalidArgument,
                "You must feed a value for placeholder tensor '{name}' with dtype {dtype}{shape}"
            )
            .at(Fault::Unfed { name: name.into() }))
        },
    },
    effect: Effect::Stateful,
    gradient: None,
};

pub static PLACEHOLDER_WITH_DEFAULT: Op = Op {
    name: "PlaceholderWithDefault",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| {
            let declared = call.attrs.shape("shape");
            call.shape(0).merged(&declared)?;
            Ok(Spec::new(call.dtype(0), declared))
        },
        kernel: forward,
    },
    // A feed can replace its value, so it must not be folded.
    effect: Effect::Stateful,
    gradient: Some(pass_through),
};

pub static NO_OP: Op = Op {
    name: "NoOp",
    inputs: &[],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: |_| Ok(Vec::new()) },
    effect: Effect::Stateful,
    gradient: None,
};

pub static IDENTITY: Op = Op {
    name: "Identity",
    inputs: &[("input", &ANY)],
    compute: Compute::One { infer: like_input, kernel: forward },
    effect: Effect::Moves,
    gradient: Some(pass_through),
};

pub static STOP_GRADIENT: Op = Op {
    name: "StopGradient",
    inputs: &[("input", &ANY)],
    compute: Compute::One { infer: like_input, kernel: forward },
    effect: Effect::Moves,
    gradient: None,
};

pub static ENSURE_SHAPE: Op = Op {
    name: "EnsureShape",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| {
            let (actual, expected) = (call.shape(0), call.attrs.shape("shape"));
            if let Some(rank) = expected.rank() {
                actual.with_rank(rank).map_err(|error| actual.blame(&expected, error))?;
            }
            Ok(Spec::new(call.dtype(0), expected.merged(&actual)?))
        },
        kernel: |call| {
            let (actual, expected) = (call.shape(0), call.attrs.shape("shape"));
            let name = call.attrs.text("input_name");
            actual.merged(&expected).map_err(|clash| {
                clash.reworded(error!(
                    InvalidArgument,
                    "Shape of tensor {name} {actual} is not compatible with expected shape {expected}."
                ))
            })?;
            forward(call)
        },
    },
    effect: Effect::Moves,
    gradient: Some(pass_through),
};
