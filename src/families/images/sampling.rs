//! Where along an axis each new row or column comes from. A pixel's centre lies half a unit into it, and all the
//! arithmetic is float32, as in TensorFlow.

use std::f32::consts::PI;

use tensorpad_kernels::{Between, Tap};

use crate::op::words;
use crate::tensor::Result;

words! {
    Method {
        Bilinear = "bilinear",
        Nearest = "nearest",
        Bicubic = "bicubic",
        Area = "area",
        Lanczos3 = "lanczos3",
        Lanczos5 = "lanczos5",
        Gaussian = "gaussian",
        Mitchell = "mitchellcubic",
    }
}

/// An axis of `old` positions that is to have `new`. Neither is 0.
#[derive(Clone, Copy)]
pub struct Axis {
    pub old: i64,
    pub new: i64,
}

/// Weights whose sum is smaller than this are not scaled to a sum of 1.
const LEAST_SUM: f32 = 1000.0 * f32::MIN_POSITIVE;

impl Axis {
    pub fn step(self) -> f32 {
        self.old as f32 / self.new as f32
    }

    fn centre(self, position: i64) -> f32 {
        (position as f32 + 0.5) * self.step()
    }

    fn within(self, position: i64) -> u32 {
        position.clamp(0, self.old - 1) as u32
    }

    fn each<T>(self, make: impl Fn(i64) -> T) -> Result<Vec<T>> {
        let mut all = Vec::new();
        all.try_reserve_exact(self.new as usize)?;
        all.extend((0..self.new).map(make));
        Ok(all)
    }

    pub fn nearest(self) -> Result<Vec<u32>> {
        self.each(|position| self.within(self.centre(position) as i64))
    }

    fn between(self, position: i64) -> Between {
        let place = self.centre(position) - 0.5;
        let [lower, upper] = [place.floor(), place.ceil()].map(|end| self.within(end as i64));
        Between { lower, upper, fraction: place - place.floor() }
    }

    pub fn betweens(self) -> Result<Vec<Between>> {
        self.each(|position| self.between(position))
    }

    /// The weights of any method but the nearest neighbour.
    pub fn taps(self, method: Method, antialias: bool) -> Result<Vec<Tap>> {
        let mut taps = Vec::new();
        for position in 0..self.new {
            let first = taps.len();
            let mut add = |from: i64, weight: f32| {
                taps.try_reserve(1)?;
                taps.push(Tap { from: self.within(from), to: position as u32, weight });
                Ok(())
            };
            match (method, antialias) {
                (Method::Bilinear, false) => {
                    let Between { lower, upper, fraction } = self.between(position);
                    add(lower.into(), 1.0 - fraction)?;
                    add(upper.into(), fraction)?;
                    continue;
                }
                (Method::Area, _) => {
                    self.overlaps(position, &mut add)?;
                    continue;
                }
                (Method::Bicubic, false) => self.cubic(position, &mut add)?,
                _ => self.filtered(position, method, antialias, &mut add)?,
            }
            let sum: f32 = taps[first..].iter().map(|tap| tap.weight).sum();
            let factor = if sum.abs() >= LEAST_SUM { 1.0 / sum } else { 0.0 };
            taps[first..].iter_mut().for_each(|tap| tap.weight *= factor);
        }
        Ok(taps)
    }

    /// How much of each old pixel the new one covers.
    fn overlaps(self, position: i64, add: &mut dyn FnMut(i64, f32) -> Result<()>) -> Result<()> {
        let [start, end] = [position, position + 1].map(|edge| edge as f32 * self.step());
        (start.floor() as i64..end.ceil() as i64).try_for_each(|from| {
            let (left, right) = (from as f32, (from + 1) as f32);
            add(
                from,
                if left < start && right > end { self.step() } else { right.min(end) - left.max(start) },
            )
        })
    }

    /// The four nearest pixels. TensorFlow looks their weights up in a table of 1,024 steps.
    fn cubic(self, position: i64, add: &mut dyn FnMut(i64, f32) -> Result<()>) -> Result<()> {
        let place = self.centre(position) - 0.5;
        let fraction = ((place - place.floor()) * 1024.0).round_ties_even() / 1024.0;
        (-1..3).try_for_each(|offset: i64| {
            let (from, x) = (place.floor() as i64 + offset, f64::from(offset as f32 - fraction).abs());
            let weight =
                if x < 1.0 { (1.5 * x - 2.5) * x * x + 1.0 } else { ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0 };
            add(from, if (0..self.old).contains(&from) { weight as f32 } else { 0.0 })
        })
    }

    /// The pixels under a filter, which against aliasing widens as the image shrinks.
    fn filtered(
        self,
        position: i64,
        method: Method,
        antialias: bool,
        add: &mut dyn FnMut(i64, f32) -> Result<()>,
    ) -> Result<()> {
        let step = 1.0 / (self.new as f32 / self.old as f32);
        let widening = if antialias { step.max(1.0) } else { 1.0 };
        let (centre, reach) = ((position as f32 + 0.5) * step, radius(method) * widening);
        let [first, last] = [(centre - reach - 0.5).ceil(), (centre + reach - 0.5).floor()]
            .map(|end| self.within(end as i64));
        (first..=last).try_for_each(|from| {
            add(from.into(), filter(method, ((from as f32 + 0.5 - centre) * (1.0 / widening)).abs()))
        })
    }
}

fn radius(method: Method) -> f32 {
    match method {
        Method::Lanczos3 => 3.0,
        Method::Lanczos5 => 5.0,
        Method::Gaussian => 1.5,
        Method::Bicubic | Method::Mitchell => 2.0,
        _ => 1.0,
    }
}

/// The weight of a pixel at the distance `x`.
fn filter(method: Method, x: f32) -> f32 {
    let radius = radius(method);
    let sine = |angle: f32| f64::from(angle).sin() as f32;
    match method {
        Method::Lanczos3 | Method::Lanczos5 if x <= 1e-3 => 1.0,
        Method::Lanczos3 | Method::Lanczos5 if x <= radius => {
            radius * sine(PI * x) * sine(PI * x / radius) / (PI * PI * x * x)
        }
        _ if x >= radius => 0.0,
        Method::Gaussian => (f64::from(-x * x) * 2.0).exp() as f32,
        Method::Bicubic if x >= 1.0 => ((-0.5 * x + 2.5) * x - 4.0) * x + 2.0,
        Method::Bicubic => (1.5 * x - 2.5) * x * x + 1.0,
        Method::Mitchell if x >= 1.0 => ((-7.0 / 18.0 * x + 2.0) * x - 10.0 / 3.0) * x + 16.0 / 9.0,
        Method::Mitchell => (7.0 / 6.0 * x - 2.0) * x * x + 8.0 / 9.0,
        _ => 1.0 - x,
    }
}
