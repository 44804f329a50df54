//! What `tf.data` needs of the core: classes that traces can take apart, calls of a traced function with other
//! captures, and TensorFlow's random words.

use std::rc::Rc;

use tensorpad_kernels::random::Philox;

use super::boxes::apart;
use crate::api::call::{Composite, Object};
use crate::api::prelude::*;
use crate::families::tracing::trace::{Traced, tensors};
use crate::op::streams::Streams;
use crate::runtime::seeding;
use crate::tensor::PartialShape;

pub static FUNCTIONS: Functions = functions![Internal: held, element_number, symbolic_captures, run_apart, fresh_streams, op_seeds, random_words];

const CLASSES: [Class; 3] = [Class::Dataset, Class::Iterator, Class::Optional];

/// A box, and the number that Python gave to the spec of its elements. `KIND` is an index into [`CLASSES`].
struct Held<const KIND: usize> {
    handle: Tensor,
    elements: i64,
}

impl<const KIND: usize> OfClass for Held<KIND> {
    const CLASS: Class = CLASSES[KIND];
}

impl<const KIND: usize> Object for Held<KIND> {
    fn as_composite(&self) -> Option<&dyn Composite> {
        Some(self)
    }
}

impl<const KIND: usize> Composite for Held<KIND> {
    fn fields(&self) -> Vec<(&'static str, Option<Tensor>)> {
        vec![("handle", Some(self.handle.clone()))]
    }

    fn rebuilt(&self, tensors: &[Tensor]) -> Value {
        Value::of_object(Self { handle: tensors[0].clone(), elements: self.elements })
    }

    fn shape(&self) -> PartialShape {
        self.handle.shape()
    }

    fn variant(&self) -> i64 {
        self.elements
    }

    fn shapes_within(&self, _: &PartialShape) -> Vec<PartialShape> {
        vec![self.shape()]
    }
}

#[function("core.held", internal, python)]
fn held(class: &str, handle: TensorLike, elements: i64) -> Result<Value> {
    let handle = handle.tensor("")?;
    Ok(match class {
        "Dataset" => Value::of_object(Held::<0> { handle, elements }),
        "Iterator" => Value::of_object(Held::<1> { handle, elements }),
        _ => Value::of_object(Held::<2> { handle, elements }),
    })
}

#[function("core.element_number", internal, python)]
fn element_number(held: &Value) -> Option<i64> {
    held.as_composite().map(Composite::variant)
}

/// The tensors of an outer graph that a function uses.
#[function("Trace.symbolic_captures", internal, python)]
fn symbolic_captures(this: Rc<Traced>) -> Vec<Tensor> {
    this.trace.captures.iter().filter(|capture| capture.symbol().is_some()).cloned().collect()
}

/// Computes a function's results now, with these values for its symbolic captures, and perhaps its own streams.
#[function("Trace.run_apart", internal, python)]
fn run_apart(this: Rc<Traced>, arguments: &Value, captured: &Value, streams: &Value) -> Result<Value> {
    let _apart = apart();
    let streams = streams.as_array().and_then(Array::referent::<Streams>);
    let exchange = || streams.inspect(|own| own.exchange(&context().state.borrow().streams));
    let mut given = tensors(captured)?.into_iter();
    let value_of = |capture: &Tensor| capture.symbol().and_then(|_| given.next()).unwrap_or(capture.clone());
    let captured: Vec<Tensor> = this.trace.captures.iter().map(value_of).collect();
    let arguments = tensors(arguments)?;
    exchange();
    let outputs = this.trace.run(&arguments, &captured);
    exchange();
    this.results.refilled(&outputs?)
}

/// Seeded streams that are all at their start, for `Trace.run_apart`.
#[function("core.fresh_streams", internal, python)]
fn fresh_streams() -> Result<Tensor> {
    Ok(Array::resource(Rc::new(Streams::default()))?.into())
}

/// The two seeds that a random op would get here.
#[function("core.op_seeds", internal, python)]
fn op_seeds(seed: &Value) -> Result<Vec<i64>> {
    let seeds = seeding(seed.seed()?);
    Ok(vec![seeds.seed, seeds.seed2])
}

/// Some blocks of the stream that has these seeds, as uint32 words.
#[function("core.random_words", internal, python)]
fn random_words(seed: i64, seed2: i64, first_block: i64, blocks: i64) -> Result<Tensor> {
    let mut philox = Philox::from_seeds(seed, seed2);
    philox.counter = philox.counter.wrapping_add(first_block.unsigned_abs().into());
    let words = Array::build(DType::UInt32, vec![blocks, 4], |out| {
        bytemuck::cast_slice_mut::<u8, [u32; 4]>(out).fill_with(|| philox.next_block());
        Ok(())
    })?;
    Ok(words.into())
}
