//! The steps of Keras's optimizers, in place and in one pass. The order of each formula is Keras's, and so is its
//! rounding.

use bytemuck::cast;

use crate::simd::{F32x4, F64x2};
use crate::{Element, Failure};

/// How a gradient moves a variable.
#[derive(Clone, Copy)]
pub enum Descent {
    Sgd { momentum: f64, nesterov: bool },
    Adam { beta1: f64, beta2: f64, epsilon: f64, amsgrad: bool },
    RmsProp { rho: f64, momentum: f64, epsilon: f64, centered: bool },
}

impl Descent {
    /// The names of what it keeps for each variable, in their places.
    pub fn slots(self) -> [Option<&'static str>; 3] {
        match self {
            Descent::Sgd { momentum, .. } => [(momentum != 0.0).then_some("momentum"), None, None],
            Descent::Adam { amsgrad, .. } => {
                [Some("momentum"), Some("velocity"), amsgrad.then_some("velocity_hat")]
            }
            Descent::RmsProp { momentum, centered, .. } => [
                Some("velocity"),
                (momentum != 0.0).then_some("momentum"),
                centered.then_some("average_gradient"),
            ],
        }
    }
}

/// What all variables share in one step.
#[derive(Clone, Copy)]
pub struct Stride {
    pub rule: Descent,
    pub rate: f64,
    pub decay: f64,
    /// Counts from 1.
    pub number: f64,
}

type Chunk = [u8; 16];

/// Moves `state`, which is a variable and then its [slots](Descent::slots), of which an unused one is empty.
/// `squares` stands in for the gradient's, unless it is empty.
///
/// ```
/// use tensorpad_kernels::{Descent, Element, Stride, descend};
/// let rule = Descent::Sgd { momentum: 0.0, nesterov: false };
/// let mut w = [3f32];
/// let state = [bytemuck::cast_slice_mut(&mut w), &mut [], &mut [], &mut []];
/// let stride = Stride { rule, rate: 0.25, decay: 0.0, number: 1.0 };
/// descend(&stride, Element::F32, state, bytemuck::cast_slice(&[6f32]), &[]).unwrap();
/// assert_eq!(w, [1.5]);
/// ```
pub fn descend(
    stride: &Stride,
    element: Element,
    mut state: [&mut [u8]; 4],
    gradient: &[u8],
    squares: &[u8],
) -> Result<(), Failure> {
    let run = match element {
        Element::F32 => descend_f32,
        Element::F64 => descend_f64,
        _ => return Err(Failure::Unsupported),
    };
    let whole = state.each_mut().map(|bytes| bytes.as_chunks_mut().0);
    run(stride, whole, gradient.as_chunks().0, squares.as_chunks().0);

    let mut last = state.each_ref().map(|bytes| padded_end(bytes));
    let ends = last.each_mut().map(Option::as_mut_slice);
    run(stride, ends, padded_end(gradient).as_slice(), padded_end(squares).as_slice());
    for (bytes, chunk) in state.into_iter().zip(last) {
        let end = bytes.as_chunks_mut::<16>().1;
        end.copy_from_slice(&chunk.unwrap_or_default()[..end.len()]);
    }
    Ok(())
}

/// What follows the last whole vector, if anything does.
fn padded_end(bytes: &[u8]) -> Option<Chunk> {
    let (end, mut chunk) = (bytes.as_chunks::<16>().1, Chunk::default());
    chunk[..end.len()].copy_from_slice(end);
    (!end.is_empty()).then_some(chunk)
}

/// Keras rounds some of its settings through float32, even for a float64 variable.
fn narrowed(setting: f64) -> f64 {
    f64::from(setting as f32)
}

macro_rules! descents {
    ($($name:ident: $vector:ident of $lane:ident;)*) => {$(
        fn $name(stride: &Stride, state: [&mut [Chunk]; 4], gradient: &[Chunk], squares: &[Chunk]) {
            let [variable, first, second, third] = state;
            let all = |value: f64| $vector::from(value as $lane);
            let load = |chunk: &Chunk| -> $vector { cast(*chunk) };
            let (rate, decay, decays) = (all(stride.rate), all(narrowed(stride.decay)), stride.decay != 0.0);
            let decayed = |w: &Chunk| if decays { load(w) - load(w) * decay * rate } else { load(w) };
            let square = |at: usize, g: $vector| squares.get(at).map_or(g * g, load);
            // A mean that fades would end among the subnormal numbers, where arithmetic is many times slower.
            // TensorFlow flushes those to zero too.
            let smallest = $vector::from($lane::MIN_POSITIVE);
            let keep = |slot: &mut Chunk, value: $vector| {
                let value = value & !value.abs().less(smallest);
                *slot = cast(value);
                value
            };
            let pairs = variable.iter_mut().zip(gradient.iter().map(load)).enumerate();
            match stride.rule {
                Descent::Sgd { momentum, nesterov } => {
                    let momentum = all(narrowed(momentum));
                    for (at, (w, g)) in pairs {
                        *w = cast(match first.get_mut(at) {
                            None => decayed(w) - g * rate,
                            Some(slot) => {
                                let m = keep(slot, load(slot) * momentum - g * rate);
                                decayed(w) + if nesterov { m * momentum - g * rate } else { m }
                            }
                        });
                    }
                }
                Descent::Adam { beta1, beta2, epsilon, .. } => {
                    let unfaded = |beta: f64| 1.0 - narrowed(beta).powf(stride.number) as $lane;
                    let alpha = $vector::from(stride.rate as $lane * unfaded(beta2).sqrt() / unfaded(beta1));
                    let (share1, share2, epsilon) = (all(1.0 - beta1), all(1.0 - beta2), all(epsilon));
                    for ((at, (w, g)), (m, v)) in pairs.zip(first.iter_mut().zip(second)) {
                        let m = keep(m, load(m) + (g - load(m)) * share1);
                        let v = keep(v, load(v) + (square(at, g) - load(v)) * share2);
                        let v = third.get_mut(at).map_or(v, |most| keep(most, v.max(load(most))));
                        *w = cast(decayed(w) - m * alpha / (v.sqrt() + epsilon));
                    }
                }
                Descent::RmsProp { rho, momentum, epsilon, .. } => {
                    let (rho, share, momentum, epsilon) = (all(rho), all(1.0 - rho), all(momentum), all(epsilon));
                    for ((at, (w, g)), v) in pairs.zip(first) {
                        let mut spread = keep(v, rho * load(v) + share * square(at, g));
                        if let Some(mean) = third.get_mut(at) {
                            let mean = keep(mean, rho * load(mean) + share * g);
                            spread = spread - mean * mean;
                        }
                        let step = rate * g / (spread + epsilon).sqrt();
                        let step = second.get_mut(at).map_or(step, |m| keep(m, momentum * load(m) + step));
                        *w = cast(decayed(w) - step);
                    }
                }
            }
        }
    )*};
}

descents! {
    descend_f32: F32x4 of f32;
    descend_f64: F64x2 of f64;
}
