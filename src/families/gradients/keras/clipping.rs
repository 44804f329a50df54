//! Keeping gradients small. As in Keras, the rows of a sparse gradient count one by one, even at one index.

use super::super::optimizer::rules::Gradient;
use crate::api::prelude::*;
use crate::op::Term;

pub enum Clipping {
    Never,
    EachNorm(f64),
    EachValue(f64),
    JointNorm(f64),
}

impl Clipping {
    pub fn new(norm: Option<f64>, value: Option<f64>, joint_norm: Option<f64>) -> Result<Clipping> {
        let (clipping, limit): (fn(f64) -> Clipping, f64) = match (norm, value, joint_norm) {
            (None, None, None) => return Ok(Clipping::Never),
            (Some(limit), None, None) => (Clipping::EachNorm, limit),
            (None, Some(limit), None) => (Clipping::EachValue, limit),
            (None, None, Some(limit)) => (Clipping::JointNorm, limit),
            _ => bail!(Value, "Only one of `clipnorm`, `clipvalue` and `globalClipnorm` can be set."),
        };
        Ok(if limit > 0.0 { clipping(limit) } else { Clipping::Never })
    }

    pub fn clip(&self, gradients: &mut [Gradient]) -> Result<()> {
        let joint_norm = match (self, &*gradients) {
            (Clipping::JointNorm(_), [first, rest @ ..]) => {
                let add =
                    |sum: Term, next: &Gradient| sum.clone() + sum_of_squares(&next.values).cast_like(&sum);
                Some(rest.iter().fold(sum_of_squares(&first.values), add).sqrt())
            }
            _ => None,
        };
        for gradient in gradients {
            let g = term(&gradient.values);
            let clipped = match (self, joint_norm.clone()) {
                (&Clipping::EachNorm(limit), _) => {
                    let norm = sum_of_squares(&gradient.values).sqrt();
                    g.clone() * g.scalar(limit) / norm.maximum(g.scalar(limit))
                }
                (&Clipping::EachValue(limit), _) => {
                    g.clone().minimum(g.scalar(limit)).maximum(g.scalar(-limit))
                }
                (&Clipping::JointNorm(limit), Some(norm)) => {
                    let finite = norm.scalar(limit) * (1.0 / norm.clone()).minimum(norm.scalar(1.0 / limit));
                    // An infinite norm makes every gradient NaN.
                    let scale = (finite + (norm.clone() - norm)).cast_like(&g);
                    let whole = dense(gradient, g);
                    gradient.rows = None;
                    whole * scale
                }
                _ => return Ok(()),
            };
            gradient.values = clipped.tensor()?;
        }
        Ok(())
    }
}

/// Values that belong where the gradient's do, in the shape of its variable.
pub fn dense(gradient: &Gradient, values: Term) -> Term {
    let Some(rows) = &gradient.rows else { return values };
    let shape = match gradient.variable.spec().shape.full() {
        Some(dims) => values.with(Array::vector(DType::Int64, dims).and_then(|dims| constant(dims, ""))),
        None => values.with(gradient.variable.read()).shape(),
    };
    values.scatter_rows(term(rows), shape)
}

fn sum_of_squares(values: &Tensor) -> Term {
    let values = term(values);
    let axis = |axis| values.with(Array::vector(DType::Int32, &[axis]).and_then(|axes| constant(axes, "")));
    values.clone().square().reshape(axis(-1)).sum(axis(0), false)
}
