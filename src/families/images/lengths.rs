//! Arithmetic on heights, widths and offsets, of which a graph may know only some.

use std::ops::{Add, Sub};

use crate::api::prelude::*;
use crate::op::Term;
use crate::runtime::builtin::pack::{PACK, Pack, UNPACK, Unpack};
use crate::tensor::UNKNOWN;

#[derive(Clone)]
pub enum Length {
    Plain(i64),
    /// An int32 scalar.
    Tensor(Tensor),
}

fn int32(value: i64) -> Result<Tensor> {
    Value::Int(value).tensor_as(DType::Int32, "")
}

impl Length {
    pub fn of(value: &Value) -> Result<Length> {
        match value.as_int() {
            Some(plain) if !value.is_tensor() && i32::try_from(plain).is_ok() => Ok(Length::Plain(plain)),
            _ => Ok(Length::Tensor(value.tensor_like(DType::Int32, "")?)),
        }
    }

    /// The height and the width of what is known to have three or four axes.
    pub fn sides(images: &Tensor) -> Result<[Length; 2]> {
        let shape = images.shape();
        let unpacked = match shape.rank() {
            Some(rank) if shape.full().is_none() => term(images).shape().apply_all(
                "unstack",
                &UNPACK,
                &[],
                Unpack { num: rank as i64, axis: 0 },
            )?,
            _ => Vec::new(),
        };
        let side = |from_end: usize| match shape.dim(-(from_end as i64)) {
            UNKNOWN => Ok(Length::Tensor(unpacked[unpacked.len() - from_end].clone())),
            known => Length::of(&known.into()),
        };
        Ok([side(3)?, side(2)?])
    }

    pub fn known(&self) -> i64 {
        if let Length::Plain(plain) = self { *plain } else { UNKNOWN }
    }

    pub fn term(&self) -> Result<Term> {
        match self {
            Length::Plain(plain) => Ok(term(&int32(*plain)?)),
            Length::Tensor(tensor) => Ok(term(tensor)),
        }
    }

    fn combined(
        &self,
        other: &Length,
        plain: fn(i64, i64) -> i64,
        by_op: fn(Term, Term) -> Term,
    ) -> Result<Length> {
        match (self, other) {
            (&Length::Plain(left), &Length::Plain(right)) => Ok(Length::Plain(plain(left, right))),
            _ => by_op(self.term()?, other.term()?).tensor().map(Length::Tensor),
        }
    }

    pub fn plus(&self, other: &Length) -> Result<Length> {
        self.combined(other, i64::add, Term::add)
    }

    pub fn minus(&self, other: &Length) -> Result<Length> {
        self.combined(other, i64::sub, Term::sub)
    }

    pub fn at_most(&self, other: &Length) -> Result<Length> {
        self.combined(other, i64::min, Term::minimum)
    }

    /// Half of what this exceeds `other` by, rounded down, or else 0.
    pub fn margin_around(&self, other: &Length) -> Result<Length> {
        let half = self.minus(other)?.combined(&Length::Plain(2), i64::div_euclid, Term::floor_div)?;
        half.combined(&Length::Plain(0), i64::max, Term::maximum)
    }

    /// Gives `image` if this is at least `least`. Only a plain length fails while a graph is built.
    pub fn require(&self, least: i64, image: Tensor, message: &'static str) -> Result<Tensor> {
        match self {
            Length::Plain(plain) if *plain < least => bail!(Value, "{message}"),
            Length::Plain(_) => Ok(image),
            Length::Tensor(length) => {
                let holds = term(length).greater_equal(term(length).scalar(least as f64));
                term(&image).provided_that(holds, message, &[]).tensor()
            }
        }
    }

    pub fn vector(lengths: &[&Length]) -> Result<Term> {
        if lengths.iter().all(|length| matches!(length, Length::Plain(_))) {
            let plain = Value::list(lengths.iter().map(|length| length.known()));
            return Ok(term(&plain.tensor_as(DType::Int32, "stack")?));
        }
        let terms = lengths.iter().map(|length| length.term()).collect::<Result<Vec<_>>>()?;
        Ok(terms[0].clone().apply_as("stack", &PACK, &terms[1..], Pack { axis: 0 }))
    }
}
