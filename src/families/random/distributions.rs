//! Random ops. Each distribution has three: one continues a stream that the runtime keeps, one takes
//! a seed, and one takes the handle of a generator's state.

use tensorpad_kernels::random::{self as kernels, Philox};

use super::counter;
use crate::api::prelude::*;
use crate::op::streams::{Kind, Seeding, Stream};
use crate::op::{
    Attributes, Call, Compute, Effect, Gradient, Inputs, Kernel, Operands, Setting, Types, shape_argument,
};
use crate::runtime::builtin::variables::RESOURCE;
use crate::tensor::shape::bracketed;
use crate::tensor::{Spec, UNKNOWN};

#[derive(Clone)]
pub struct Draw {
    pub dtype: DType,
    /// Only for an op that continues a stream.
    pub seeding: Option<Seeding>,
}

impl Attributes for Draw {
    fn list(&self, list: &mut dyn FnMut(&'static str, &dyn Setting)) {
        list("dtype", &self.dtype);
        self.seeding.inspect(|seeding| seeding.list(list));
    }
}

/// The ops of one distribution, and the dtypes that it gives.
pub struct Distribution {
    pub dtypes: &'static Types,
    pub streamed: Op<Draw>,
    pub stateless: Op<Draw>,
    pub generated: Op<Draw>,
}

static FLOATS: Types = Types::of("dtype", "half, bfloat16, float, double");

static WORDS: Types = Types::of("dtype", "int32, int64, uint32, uint64");

static BOUNDS: Types = Types::of("dtype", "int32, int64, uint32, uint64").without_kernel("uint32, uint64");

static STREAM_SHAPE: Types = Types::index("T");

static SHAPE: Types = Types::index("Tshape");

pub static SEED: Types = Types::index("Tseed");

static UNBOUNDED_INPUTS: [Inputs; 3] = [
    &[("shape", &STREAM_SHAPE)],
    &[("shape", &SHAPE), ("seed", &SEED)],
    &[("shape", &SHAPE), ("resource", &RESOURCE)],
];

static BOUNDED_INPUTS: [Inputs; 3] = [
    &[("shape", &STREAM_SHAPE), ("minval", &BOUNDS), ("maxval", &BOUNDS)],
    &[("shape", &SHAPE), ("seed", &SEED), ("minval", &BOUNDS), ("maxval", &BOUNDS)],
    &[("shape", &SHAPE), ("resource", &RESOURCE), ("minval", &BOUNDS), ("maxval", &BOUNDS)],
];

pub static UNIFORM: Distribution = distribution(
    ["RandomUniform", "StatelessRandomUniformV2", "StatefulUniform"],
    &FLOATS,
    UNBOUNDED_INPUTS,
    |call| draw(call, Kind::Uniform),
);

pub static UNIFORM_INT: Distribution = distribution(
    ["RandomUniformInt", "StatelessRandomUniformIntV2", "StatefulUniformInt"],
    &WORDS,
    BOUNDED_INPUTS,
    |call| draw(call, Kind::Integers),
);

pub static UNIFORM_FULL_INT: Distribution = distribution(
    ["RandomUniformFullInt", "StatelessRandomUniformFullIntV2", "StatefulUniformFullInt"],
    &WORDS,
    UNBOUNDED_INPUTS,
    |call| draw(call, Kind::Uniform),
);

pub static NORMAL: Distribution = distribution(
    ["RandomStandardNormal", "StatelessRandomNormalV2", "StatefulStandardNormalV2"],
    &FLOATS,
    UNBOUNDED_INPUTS,
    |call| draw(call, Kind::Normal),
);

pub static TRUNCATED_NORMAL: Distribution = distribution(
    ["TruncatedNormal", "StatelessTruncatedNormalV2", "StatefulTruncatedNormal"],
    &FLOATS,
    UNBOUNDED_INPUTS,
    |call| draw(call, Kind::TruncatedNormal),
);

const fn distribution(
    names: [&'static str; 3],
    dtypes: &'static Types,
    inputs: [Inputs; 3],
    kernel: Kernel<Draw>,
) -> Distribution {
    const fn op(name: &'static str, inputs: Inputs, effect: Effect, kernel: Kernel<Draw>) -> Op<Draw> {
        Op { name, inputs, compute: Compute::One { infer, kernel }, effect, gradient: Gradient::NoneFlows }
    }
    Distribution {
        dtypes,
        streamed: op(names[0], inputs[0], Effect::Stateful, kernel),
        stateless: op(names[1], inputs[1], Effect::Pure, kernel),
        generated: op(names[2], inputs[2], Effect::Stateful, kernel),
    }
}

enum Source {
    Stream,
    Seed,
    Generator,
}

/// The inputs are the shape, then a seed or a handle if the op takes one, then both bounds or none.
fn source(call: &Operands) -> Source {
    match call.inputs.len() {
        1 | 3 => Source::Stream,
        _ if call.dtype(1) == DType::Resource => Source::Generator,
        _ => Source::Seed,
    }
}

/// The names and positions of the bounds, if the op takes any.
fn bounds(call: &Operands) -> Option<[(&'static str, usize); 2]> {
    let count = call.inputs.len();
    (count > 2).then(|| [("minval", count - 2), ("maxval", count - 1)])
}

fn infer(call: &Call<Draw>) -> Result<Spec> {
    if let Source::Seed = source(call) {
        check_seed_shape(call, 1)?;
    }
    for (name, input) in bounds(call).into_iter().flatten() {
        if call.shape(input).rank().is_some_and(|rank| rank > 0) {
            bail!(Value, "{name} must be a scalar; got a tensor of shape {}", call.shape(input));
        }
    }
    Ok(Spec::new(call.attrs.dtype, shape_argument(call, 0)?))
}

/// For inference: an input is a stateless op's pair of seeds.
pub fn check_seed_shape(call: &Operands, input: usize) -> Result<()> {
    match call.shape(input).with_rank(1)?[0] {
        2 | UNKNOWN => Ok(()),
        length => bail!(Value, "Dimension must be 2 but is {length}"),
    }
}

/// For a kernel: the generator that a stateless op's pair of seeds stands for.
pub fn seeded(call: &Operands, input: usize) -> Result<Philox> {
    match *call.array(input).ints()? {
        [first, second] if call.array(input).rank() == 1 => Ok(Philox::stateless([first, second])),
        _ => bail!(InvalidArgument, "seed must have shape [2], not {}", call.shape(input)),
    }
}

pub fn output_dims(shape: &Array) -> Result<Vec<i64>> {
    if shape.rank() != 1 {
        bail!(
            InvalidArgument,
            "shape must be a vector of {{int32,int64}}, got shape {}",
            bracketed(shape.shape())
        );
    }
    shape.ints()
}

/// No state moves unless the draw succeeds.
fn draw(call: &Call<Draw>, kind: Kind) -> Result<Array> {
    let (source, stream) = (
        source(call),
        Stream { kind, dtype: call.attrs.dtype, seeding: call.attrs.seeding.unwrap_or_default() },
    );
    let mut philox = match source {
        Source::Stream => stream.position(call)?,
        Source::Generator => counter::position(call, 1)?,
        Source::Seed => seeded(call, 1)?,
    };
    let dims = output_dims(call.array(0))?;
    let mut range = [0; 2];
    for (bound, (name, input)) in range.iter_mut().zip(bounds(call).into_iter().flatten()) {
        if call.array(input).rank() > 0 {
            bail!(InvalidArgument, "{name} must be 0-D, got shape {}", call.shape(input));
        }
        *bound = call.array(input).ints()?[0];
    }
    let ([min, max], dtype) = (range, call.attrs.dtype);
    let output = Array::build(dtype, dims, |out| {
        Ok(match kind {
            Kind::Integers if min >= max => {
                bail!(InvalidArgument, "Need minval < maxval, got {min} >= {max}")
            }
            Kind::Integers => kernels::uniform_integers(philox, dtype.element(), min, max, out),
            Kind::Normal => kernels::normal(philox, dtype.element(), out),
            Kind::TruncatedNormal => kernels::truncated_normal(philox, dtype.element(), out),
            _ => kernels::uniform(philox, dtype.element(), out),
        }?)
    })?;
    philox.reserve(output.len());
    match source {
        Source::Stream => stream.advance(call, philox)?,
        Source::Generator => counter::advance(call, 1, philox)?,
        Source::Seed => {}
    }
    Ok(output)
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn results_and_errors() {
        check(
            "random.uniform",
            &[
                ("[2], 4, 5, 'int32'", "int32 [4, 4]"),
                ("[2], 5, 5, 'int32'", "InvalidArgumentError: Need minval < maxval"),
            ],
        );
        check("random.normal", &[("[[2]]", "InvalidArgumentError: shape must be a vector")]);
        check(
            "random.stateless_normal",
            &[("[2], [1, 2, 3]", "InvalidArgumentError: seed must have shape [2]")],
        );
    }
}
