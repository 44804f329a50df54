//! What shape inference and kernels are given.

use tensorpad_kernels::Failure;

use super::State;
use crate::tensor::shape::MAX_RANK;
use crate::tensor::{Array, DType, Error, Known, PartialShape, Result, Spec, Tensor, UNKNOWN, bail, error};

/// One application of an op: its [`Operands`], and its attributes.
pub struct Call<'a, A = ()> {
    operands: &'a Operands<'a>,
    pub attrs: &'a A,
}

impl<'a, A> Call<'a, A> {
    pub fn new(operands: &'a Operands<'a>, attrs: &'a A) -> Self {
        Call { operands, attrs }
    }
}

impl<'a, A> std::ops::Deref for Call<'a, A> {
    type Target = Operands<'a>;

    fn deref(&self) -> &Operands<'a> {
        self.operands
    }
}

/// The inputs of a call, and where it runs. Code that ops with different attributes share takes this.
#[derive(Clone, Copy)]
pub struct Operands<'a> {
    pub inputs: &'a [&'a Tensor],

    /// The variables and random streams of the session that runs, or of eager execution.
    pub state: &'a State,
    /// Tells the graph node that is being run from every other. None for an eager call.
    pub node: Option<u64>,
}

impl Operands<'_> {
    pub fn dtype(&self, input: usize) -> DType {
        self.inputs[input].dtype()
    }

    pub fn shape(&self, input: usize) -> PartialShape {
        self.inputs[input].shape()
    }

    /// An input's value. For kernels only.
    pub fn array(&self, input: usize) -> &Array {
        self.inputs[input].array().expect("apply gives a kernel eager inputs")
    }

    /// An input's integers, if they are known. For inference.
    pub fn static_ints(&self, input: usize) -> Option<Vec<i64>> {
        self.inputs[input].static_value()?.ints().ok()
    }

    /// An input's single integer, if it is known. For inference.
    pub fn static_int(&self, input: usize) -> Option<i64> {
        self.static_ints(input).filter(|values| values.len() == 1).map(|values| values[0])
    }
}

/// Inference for an op whose output is like its first input.
pub fn like_input<A>(call: &Call<A>) -> Result<Spec> {
    Ok(call.inputs[0].spec())
}

/// What is known of the shape that an input spells out. Both -1 and a gap read as unknown.
pub fn shape_argument(call: &Operands, input: usize) -> Result<PartialShape> {
    let length = call.shape(input).with_rank(1)?[0];
    if length > MAX_RANK as i64 {
        bail!(Value, "Too many dimensions: {length}, and the most is {MAX_RANK}");
    }
    let Some(value) = call.inputs[input].partial_value() else {
        return Ok(PartialShape(usize::try_from(length).ok().map(|rank| vec![UNKNOWN; rank])));
    };
    let mut dims = value.ints()?;
    for dim in &mut dims {
        if *dim == Known::GAP {
            *dim = UNKNOWN;
        } else if *dim < UNKNOWN {
            bail!(Value, "Invalid value in tensor used for shape: {dim}");
        }
    }
    Ok(dims.into())
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        match failure {
            Failure::DivisionByZero => error!(InvalidArgument, "Integer division by zero"),
            Failure::NegativePower => {
                error!(InvalidArgument, "Integers to negative integer powers are not allowed")
            }
            Failure::OutOfMemory => Error::out_of_memory(format_args!("scratch space")),
            _ => error!(Unimplemented, "This op has no kernel for this dtype"),
        }
    }
}
