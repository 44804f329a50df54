//! Shifting and scaling a standard draw, wherever its bits come from.

use std::rc::Rc;

use super::distributions::{Distribution, Draw, NORMAL, UNIFORM, UNIFORM_FULL_INT, UNIFORM_INT};
use crate::api::prelude::*;
use crate::families::math::arithmetic::{ADD, MUL, SUB};
use crate::op::Term;
use crate::runtime::{Seed, Variable, check_dtype_attr, seeding};

#[derive(Clone, Copy)]
pub enum Source<'a> {
    /// The global seed, and this one of the op's own.
    Stream(&'a Value),
    Stateless(&'a Value),
    Generator(&'a Rc<Variable>),
}

/// What all of the drawing functions take.
pub struct Request<'a> {
    pub source: Source<'a>,
    pub shape: &'a Value,
    pub dtype: DType,
    pub name: &'a str,
}

impl Value {
    pub fn seed(&self) -> Result<Option<Seed>> {
        Ok(Some(match (self, self.as_int(), self.as_float()) {
            (Value::None, ..) => return Ok(None),
            (_, Some(whole), _) => Seed::new(whole < 0, whole.unsigned_abs()),
            (&Value::UInt(whole), ..) => Seed::new(false, whole),
            (Value::HugeInt(_), ..) => return Err(seed_too_large()),
            (_, _, Some(value)) => Seed::of_float(value),
            _ => {
                let error = error!(Type, "Expected int for argument 'seed' not {}.", self.repr());
                let error = error.in_python(match self {
                    Value::Text(_) => "not all arguments converted during string formatting".into(),
                    _ if self.is_tensor() => {
                        format!("Expected int for argument 'seed2' not {}.", self.repr())
                    }
                    _ => format!("unsupported operand type(s) for %: '{}' and 'int'", self.type_name()),
                });
                return Err(error.hint("This seed is one integer. A pair is for the stateless functions."));
            }
        }))
    }
}

pub fn seed_too_large() -> crate::tensor::Error {
    error!(NotInTensorpad, "A seed of more than 64 bits is not in Tensorpad.")
        .hint("A generator also takes a list of up to three 64-bit integers.")
}

pub fn shape_tensor(shape: &Value) -> Result<Tensor> {
    match shape.items() {
        Some([]) => shape.tensor_as(DType::Int32, "shape"),
        Some(dims) => Value::Tuple(dims.to_vec()).tensor("shape"),
        None => shape.tensor("shape"),
    }
}

impl Request<'_> {
    fn draw(
        &self,
        distribution: &'static Distribution,
        mut inputs: Vec<Tensor>,
        name: &str,
    ) -> Result<Tensor> {
        let mut attrs = Draw { dtype: self.dtype, seeding: None };
        let op = match self.source {
            Source::Stream(seed) => {
                attrs.seeding = Some(seeding(seed.seed()?));
                &distribution.streamed
            }
            Source::Stateless(seed) => {
                inputs.insert(1, seed.tensor("seed")?);
                &distribution.stateless
            }
            Source::Generator(state) => {
                state.accessed();
                inputs.insert(1, state.handle.clone());
                &distribution.generated
            }
        };
        check_dtype_attr(op, distribution.dtypes, self.dtype)?;
        apply(op, &inputs.iter().collect::<Vec<_>>(), attrs, name)
    }

    /// A normal distribution, whole or truncated.
    pub fn normal(
        &self,
        distribution: &'static Distribution,
        mean: &Value,
        stddev: &Value,
    ) -> Result<Tensor> {
        let default_name = match (self.source, std::ptr::eq(distribution, &NORMAL)) {
            (Source::Stream(_), true) => "random_normal",
            (Source::Generator(_), true) => "stateful_normal",
            (Source::Stateless(_), true) => "stateless_random_normal",
            (Source::Stateless(_), false) => "stateless_truncated_normal",
            (_, false) => "truncated_normal",
        };
        let scope = name_scope(self.name, default_name)?;
        let shape = shape_tensor(self.shape)?;
        let (shift, scale) = (mean.tensor_as(self.dtype, "mean")?, stddev.tensor_as(self.dtype, "stddev")?);
        let drawn = self.draw(distribution, vec![shape], "")?;
        // A float16 draw can round to -0, which adding 0 changes.
        if self.dtype != DType::Float16 && changes_nothing(mean, stddev) {
            return Ok(drawn);
        }
        rescaled(term(&drawn), term(&scale), &shift, &scope.name).tensor()
    }

    pub fn uniform(&self, minval: &Value, maxval: &Value) -> Result<Tensor> {
        self.check_uniform(minval, maxval)?;
        let (default_name, is_streamed) = match self.source {
            Source::Stream(_) => ("random_uniform", true),
            Source::Stateless(_) => ("stateless_random_uniform", false),
            Source::Generator(_) => ("stateful_uniform", false),
        };
        let (dtype, maxval) = (self.dtype, maxval.given().unwrap_or(&Value::Int(1)));
        if dtype.is_integer() && minval.is_none() && !is_streamed {
            return self.full_integers(default_name);
        }
        let scope = name_scope(self.name, default_name)?;
        let shape = shape_tensor(self.shape)?;
        let from_zero = is_streamed && matches!(minval, Value::Int(0));
        if from_zero && matches!(maxval, Value::Int(1)) && !dtype.is_integer() {
            return self.draw(&UNIFORM, vec![shape], "");
        }
        let (min, max) = (minval.tensor_as(self.dtype, "min")?, maxval.tensor_as(self.dtype, "max")?);
        if dtype.is_integer() {
            return self.draw(&UNIFORM_INT, vec![shape, min, max], &scope.name);
        }
        let drawn = term(&self.draw(&UNIFORM, vec![shape], "")?);
        if changes_nothing(minval, maxval) {
            drawn
        } else if from_zero {
            drawn * term(&max)
        } else {
            rescaled(drawn, term(&max).apply_as("sub", &SUB, &[term(&min)], ()), &min, &scope.name)
        }
        .tensor()
    }

    pub fn full_integers(&self, default_name: &str) -> Result<Tensor> {
        let scope = name_scope(self.name, default_name)?;
        self.draw(&UNIFORM_FULL_INT, vec![shape_tensor(self.shape)?], &scope.name)
    }

    fn check_uniform(&self, minval: &Value, maxval: &Value) -> Result<()> {
        let actual = self.dtype;
        let printed = || Value::from(actual).str();
        let is_stateless = matches!(self.source, Source::Stateless(_));
        let is_unsigned = matches!(actual, DType::UInt32 | DType::UInt64);
        let is_accepted = actual.is_floating()
            || matches!(actual, DType::Int32 | DType::Int64)
            || is_stateless && is_unsigned;
        let is_lopsided = actual.is_integer() && minval.is_none() != maxval.is_none();
        match self.source {
            Source::Generator(_) if is_lopsided => bail!(
                Value,
                "For integer dtype {}, minval and maxval must be both `None` or both non-`None`; got minval={} \
                 and maxval={}",
                printed(),
                minval.str(),
                maxval.str()
            ),
            Source::Generator(_) => {}
            _ if !is_accepted => bail!(
                Value,
                "Argument `dtype` got invalid value {}. Accepted dtypes are (tf.float16, tf.bfloat16, tf.float32, \
                 tf.float64, tf.int32, tf.int64{}).",
                printed(),
                if is_stateless { ", tf.uint32, tf.uint64" } else { "" }
            ),
            Source::Stream(_) if actual.is_integer() && maxval.is_none() => {
                bail!(Value, "Must specify maxval for integer dtype tf.{actual}")
            }
            Source::Stateless(_) if is_lopsided => bail!(
                Value,
                "For integer `dtype` argument {}, argument `minval` and `maxval` must be both None or not None. \
                 Got `minval`={} and `maxval`={}.",
                printed(),
                minval.str(),
                maxval.str()
            ),
            _ if is_unsigned && !minval.is_none() => bail!(
                Value,
                "Argument `dtype` got invalid value {} when argument `minval` is not None. Please don't use \
                 unsigned integers in this case.",
                printed()
            ),
            _ => {}
        }
        Ok(())
    }
}

fn rescaled(drawn: Term, scale: Term, shift: &Tensor, name: &str) -> Term {
    drawn.apply_as("mul", &MUL, &[scale], ()).apply_as(name, &ADD, &[term(shift)], ())
}

/// Whether an eager call can skip two passes over its numbers. A tensor may be watched, so never does.
fn changes_nothing(shift: &Value, scale: &Value) -> bool {
    let is = |value: &Value, number| !value.is_tensor() && value.as_float() == Some(number);
    context().is_eager() && is(shift, 0.0) && is(scale, 1.0)
}
