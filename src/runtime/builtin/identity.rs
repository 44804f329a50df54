//! Ops that bring a value into a graph, or hand one on unchanged.

use crate::op::{ANY, Call, Compute, Effect, Gradient, Op, Term, attributes, like_input, pass_through};
use crate::tensor::{Array, DType, Fault, PartialShape, Result, Spec, error};

attributes! { Constant { value: Array } }
attributes! { Placeholder { dtype: DType, shape: PartialShape, name: String } }
attributes! { WithDefault { shape: PartialShape } }
attributes! { EnsureShape { shape: PartialShape, input_name: String } }

fn forward<A>(call: &Call<A>) -> Result<Array> {
    Ok(call.array(0).clone())
}

pub static CONST: Op<Constant> = Op {
    name: "Const",
    inputs: &[],
    compute: Compute::One {
        infer: |call| Ok(call.attrs.value.spec()),
        kernel: |call| Ok(call.attrs.value.clone()),
    },
    effect: Effect::Pure,
    gradient: Gradient::NoneFlows,
};

pub static PLACEHOLDER: Op<Placeholder> = Op {
    name: "Placeholder",
    inputs: &[],
    compute: Compute::One {
        infer: |call| Ok(Spec::new(call.attrs.dtype, call.attrs.shape.clone())),
        // A fed placeholder never runs.
        kernel: |call| {
            let Placeholder { name, shape, .. } = call.attrs;
            let dtype = call.attrs.dtype.kernel_name();
            let shape = if shape.rank() > Some(0) { format!(" and shape {shape}") } else { String::new() };
            Err(error!(
                InvalidArgument,
                "You must feed a value for placeholder tensor '{name}' with dtype {dtype}{shape}"
            )
            .at(Fault::Unfed { name: name.clone() }))
        },
    },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

pub static PLACEHOLDER_WITH_DEFAULT: Op<WithDefault> = Op {
    name: "PlaceholderWithDefault",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| {
            let declared = call.attrs.shape.clone();
            call.shape(0).merged(&declared)?;
            Ok(Spec::new(call.dtype(0), declared))
        },
        kernel: forward,
    },
    // A feed can replace its value, so it must not be folded.
    effect: Effect::Stateful,
    gradient: Gradient::Each(pass_through),
};

pub static NO_OP: Op = Op {
    name: "NoOp",
    inputs: &[],
    compute: Compute::Many { infer: |_| Ok(Vec::new()), kernel: |_| Ok(Vec::new()) },
    effect: Effect::Stateful,
    gradient: Gradient::NoneFlows,
};

pub static IDENTITY: Op = Op {
    name: "Identity",
    inputs: &[("input", &ANY)],
    compute: Compute::One { infer: like_input, kernel: forward },
    effect: Effect::Moves,
    gradient: Gradient::Unchanged,
};

pub static STOP_GRADIENT: Op = Op {
    name: "StopGradient",
    inputs: &[("input", &ANY)],
    compute: Compute::One { infer: like_input, kernel: forward },
    effect: Effect::Moves,
    gradient: Gradient::NoneFlows,
};

pub static ENSURE_SHAPE: Op<EnsureShape> = Op {
    name: "EnsureShape",
    inputs: &[("input", &ANY)],
    compute: Compute::One {
        infer: |call| {
            let (actual, expected) = (call.shape(0), call.attrs.shape.clone());
            if let Some(rank) = expected.rank() {
                actual.with_rank(rank).map_err(|error| actual.blame(&expected, error))?;
            }
            Ok(Spec::new(call.dtype(0), expected.merged(&actual)?))
        },
        kernel: |call| {
            let (actual, expected) = (call.shape(0), call.attrs.shape.clone());
            let name = &call.attrs.input_name;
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
    gradient: Gradient::Each(pass_through),
};

impl Term {
    pub fn constant(&self, array: Result<Array>) -> Term {
        self.with(
            array.and_then(|value| Ok(self.applier()(&CONST.with(Constant { value }), &[], "")?.remove(0))),
        )
    }

    /// A scalar of this term's dtype.
    pub fn scalar(&self, value: f64) -> Term {
        self.constant(self.get().and_then(|tensor| Array::number(tensor.dtype(), value)))
    }

    /// An int32 scalar.
    pub fn int(&self, value: i64) -> Term {
        self.constant(Array::from_ints(DType::Int32, Vec::new(), &[value]))
    }

    /// An int32 vector.
    pub fn ints(&self, values: &[i64]) -> Term {
        self.constant(Array::vector(DType::Int32, values))
    }
}
