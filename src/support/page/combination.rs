//! Which cells make a cell of a reduction, a matrix product, a convolution or a pooling.

use tensorpad_kernels::{Slide, Window};

use crate::api::prelude::*;
use crate::families::linalg::matmul::MatMul;
use crate::families::networks::convolution_shapes::geometry;
use crate::families::networks::sliding::Sliding;
use crate::runtime::Record;
use crate::tensor::shape::resolve_axis;

/// One index that runs over the terms. It moves along an axis of each input.
pub struct Loop {
    pub count: i64,
    pub axes: [usize; 2],
    /// How far it moves in the first input. In the second it moves by one.
    pub step: i64,
}

/// The terms of one cell, in the op's own shapes.
pub struct Terms {
    /// For each input, the position of the first term's cell.
    pub first: Vec<Vec<i64>>,
    /// From the outermost in.
    pub loops: Vec<Loop>,
}

impl Terms {
    pub fn count(&self) -> i64 {
        self.loops.iter().fold(1, |count, each| count.saturating_mul(each.count))
    }

    /// A term's position in an input. It lies outside the input's shape if it is padding.
    pub fn position(&self, term: i64, input: usize) -> Vec<i64> {
        let counts: Vec<i64> = self.loops.iter().map(|each| each.count).collect();
        let mut position = self.first[input].clone();
        for (each, turn) in self.loops.iter().zip(position_of(&counts, term)) {
            position[each.axes[input]] += turn * if input == 0 { each.step } else { 1 };
        }
        position
    }
}

pub enum Rule {
    Reduction { axes: Vec<usize> },
    Product { flips: [bool; 2] },
    Convolution { window: Window, groups: i64, is_depthwise: bool },
    Pooling { window: Window, channel_taps: i64 },
}

/// An op that combines cells, on inputs of known shapes.
pub struct Combination {
    pub rule: Rule,
    /// What is done with the terms, as the page calls it.
    pub kind: &'static str,
    pub inputs: Vec<Vec<i64>>,
    pub output: Vec<i64>,
}

pub fn dims_of(tensor: &Tensor) -> Option<Vec<i64>> {
    tensor.shape().full().map(<[i64]>::to_vec)
}

impl Combination {
    pub fn of(record: &Record) -> Option<Combination> {
        let (kind, count) = match record.op.name {
            "Sum" => ("sum", 1),
            "Mean" | "AvgPool" => ("mean", 1),
            "Prod" => ("product", 1),
            "Max" | "MaxPool" => ("max", 1),
            "Min" => ("min", 1),
            "All" => ("all", 1),
            "Any" => ("any", 1),
            "Conv2D" | "DepthwiseConv2dNative" => ("sum", 2),
            _ => record.configured.attributes_as::<MatMul>().map(|_| ("sum", 2))?,
        };
        let inputs: Vec<Vec<i64>> = record.inputs.get(..count)?.iter().map(dims_of).collect::<Option<_>>()?;
        let rule = if let Some(sliding) = record.configured.attributes_as::<Sliding>() {
            sliding.require_channels_last(|| error!(Unimplemented, "No kernel runs this")).ok()?;
            match &inputs[..] {
                [images, filter] => {
                    let convolution = geometry(sliding, images, filter).ok()?;
                    let (window, groups) = (convolution.window, convolution.groups);
                    Rule::Convolution { window, groups, is_depthwise: sliding.is_depthwise }
                }
                _ => Rule::Pooling {
                    window: sliding.window(&inputs[0], [sliding.ksize[1], sliding.ksize[2]]).ok()?,
                    channel_taps: sliding.ksize[3],
                },
            }
        } else if let Some(product) = record.configured.attributes_as::<MatMul>() {
            Rule::Product { flips: product.flips }
        } else {
            let (given, rank) = (record.inputs.get(1)?.static_value()?.ints().ok()?, inputs[0].len());
            let is_given = |&axis: &usize| given.iter().any(|&it| resolve_axis(it, rank) == Some(axis));
            Rule::Reduction { axes: (0..rank).filter(is_given).collect() }
        };
        Some(Combination { rule, kind, inputs, output: dims_of(record.outputs.first()?)? })
    }

    pub fn window(&self) -> Option<&Window> {
        match &self.rule {
            Rule::Convolution { window, .. } | Rule::Pooling { window, .. } => Some(window),
            _ => None,
        }
    }

    /// `cell` is a place in the output's row-major order.
    pub fn terms(&self, cell: i64) -> Terms {
        let (at, input) = (position_of(&self.output, cell), &self.inputs[0]);
        let along = |count, axes| Loop { count, axes, step: 1 };
        match &self.rule {
            Rule::Reduction { axes } => {
                let mut kept = input.clone();
                axes.iter().for_each(|&axis| kept[axis] = 1);
                let loops = axes.iter().map(|&axis| along(input[axis], [axis; 2])).collect();
                Terms { first: vec![position_of(&kept, cell)], loops }
            }
            Rule::Product { flips } => {
                let (batch, in_matrix) = at.split_at(at.len() - 2);
                let summed =
                    |side: usize| self.inputs[side].len() - 1 - usize::from(flips[side] == (side == 0));
                let first = |side: usize| {
                    let own = &self.inputs[side][..self.inputs[side].len() - 2];
                    // A batch axis of size 1 is broadcast.
                    let stack = own.iter().zip(&batch[batch.len() - own.len()..]).map(|(dim, at)| at % dim);
                    let mut position: Vec<i64> = stack.chain([in_matrix[side]; 2]).collect();
                    position[summed(side)] = 0;
                    position
                };
                let loops = vec![along(input[summed(0)], [summed(0), summed(1)])];
                Terms { first: vec![first(0), first(1)], loops }
            }
            Rule::Convolution { window, groups, is_depthwise } => {
                let (depth, filters_in_group) = (window.channels / groups, self.output[3] / groups);
                let group = at[3] / filters_in_group;
                let mut terms = sliding_terms(window, &at, group * depth, depth);
                terms.first.push(match is_depthwise {
                    true => vec![0, 0, group, at[3] % filters_in_group],
                    false => vec![0, 0, 0, at[3]],
                });
                terms
            }
            Rule::Pooling { window, channel_taps } => {
                sliding_terms(window, &at, at[3] * channel_taps, *channel_taps)
            }
        }
    }
}

/// One channel's whole window comes before the next one's, so that it can be drawn as a picture.
fn sliding_terms(window: &Window, at: &[i64], first_channel: i64, channels: i64) -> Terms {
    let Window { rows, columns, .. } = window;
    let taps = |slide: &Slide, axes| Loop { count: slide.taps, axes, step: slide.dilation };
    Terms {
        first: vec![vec![at[0], rows.position(at[1], 0), columns.position(at[2], 0), first_channel]],
        loops: vec![
            Loop { count: channels, axes: [3, 2], step: 1 },
            taps(rows, [1, 0]),
            taps(columns, [2, 1]),
        ],
    }
}

/// No dimension may be 0.
pub fn position_of(dims: &[i64], mut index: i64) -> Vec<i64> {
    let mut position = vec![0; dims.len()];
    for (at, dim) in position.iter_mut().zip(dims).rev() {
        (*at, index) = (index % dim, index / dim);
    }
    position
}

/// The place in row-major order, unless the position lies outside the shape.
pub fn index_of(dims: &[i64], position: &[i64]) -> Option<i64> {
    dims.iter().zip(position).try_fold(0, |index, (&dim, at)| (0..dim).contains(at).then(|| index * dim + at))
}
