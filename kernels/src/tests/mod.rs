//! Every kernel against a plain scalar reference. These run natively and in a browser, where each SIMD128
//! instruction that they reach is also compared with its scalar twin.

mod approximations;
mod binary;
mod cast;
mod linear_algebra;
mod memory;
mod movers;
mod random;
mod reduce;
mod sort;
mod unary;
mod windows;

#[cfg(not(target_arch = "wasm32"))]
use std::prelude::v1::test;

use bytemuck::pod_read_unaligned as read;
use half::{bf16, f16};
use ndarray::ArrayD;
use rand_core::Rng;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use crate::Element::{self, *};
use crate::random::Philox;
use crate::{Buffer, View};

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

const INTEGERS: [Element; 8] = [I8, U8, I16, U16, I32, U32, I64, U64];
const FLOATS: [Element; 4] = [F16, BF16, F32, F64];

/// Lengths around one, two and four vectors of each lane width, and around a chunk.
const LENGTHS: [usize; 18] = [0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, 65, 256, 259];

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;
const EDGES: [f64; 17] = [
    1.0, NAN, -0.0, INFINITY, 0.0, -INFINITY, -1.0, 0.5, 2.5, -3.5, 0.1, 7.0, -200.0, 300.5, 7e4, 1e-40,
    -3e38,
];

fn reals() -> impl Iterator<Item = Element> {
    INTEGERS.into_iter().chain(FLOATS)
}

/// A scalar of any real type, held exactly.
#[derive(Clone, Copy, Debug)]
enum Number {
    Integer(i128),
    Float(f64),
}

impl Number {
    fn read(element: Element, bytes: &[u8]) -> Number {
        match element {
            F16 => Number::Float(f16::from_bits(read(bytes)).into()),
            BF16 => Number::Float(bf16::from_bits(read(bytes)).into()),
            F32 | C64 => Number::Float(read::<f32>(&bytes[..4]).into()),
            F64 | C128 => Number::Float(read(&bytes[..8])),
            _ => {
                let is_negative = element.is_signed_integer() && bytes[bytes.len() - 1] >= 0x80;
                let mut wide = [if is_negative { 0xFF } else { 0 }; 16];
                wide[..bytes.len()].copy_from_slice(bytes);
                Number::Integer(i128::from_le_bytes(wide))
            }
        }
    }

    /// The scalar rule for casts.
    fn write(self, element: Element) -> Vec<u8> {
        let (single, double) = match self {
            Number::Integer(value) => (value as f32, value as f64),
            Number::Float(value) => (value as f32, value),
        };
        let mut bytes = match (element, self) {
            (Bool, _) => vec![u8::from(double != 0.0)],
            (F16, _) => f16::from_f32(single).to_le_bytes().to_vec(),
            (BF16, _) => bf16::from_f32(single).to_le_bytes().to_vec(),
            (F32 | C64, _) => single.to_le_bytes().to_vec(),
            (F64 | C128, _) => double.to_le_bytes().to_vec(),
            (_, Number::Integer(value)) => value.to_le_bytes().to_vec(),
            (_, Number::Float(value)) => {
                let span = 1i128 << (8 * element.width());
                let lowest = if element.is_signed_integer() { -span / 2 } else { 0 };
                (value as i128).clamp(lowest, lowest + span - 1).to_le_bytes().to_vec()
            }
        };
        bytes.resize(element.width(), 0);
        bytes
    }

    fn float(self) -> f64 {
        match self {
            Number::Integer(value) => value as f64,
            Number::Float(value) => value,
        }
    }
}

fn buffer(bytes: &[u8]) -> Buffer {
    let mut buffer = Buffer::new(bytes.len()).unwrap();
    buffer.copy_from_slice(bytes);
    buffer
}

/// An output that shows where a kernel has not written.
fn output(element: Element, count: usize) -> Buffer {
    buffer(&vec![0xA5; count * element.width()])
}

fn pack(element: Element, numbers: impl IntoIterator<Item = Number>) -> Buffer {
    buffer(&numbers.into_iter().flat_map(|number| number.write(element)).collect::<Vec<_>>())
}

fn unpack(element: Element, bytes: &[u8]) -> Vec<Number> {
    bytes.chunks(element.width()).map(|bytes| Number::read(element, bytes)).collect()
}

fn encode<'a>(element: Element, values: impl IntoIterator<Item = &'a f64>) -> Buffer {
    pack(element, values.into_iter().map(|&value| Number::Float(value)))
}

fn decode(element: Element, bytes: &[u8]) -> Vec<f64> {
    unpack(element, bytes).into_iter().map(Number::float).collect()
}

/// Awkward values of `element`, in an order that `seed` picks.
fn awkward(element: Element, count: usize, seed: u64) -> Buffer {
    let mut generator = Philox::new(seed, 0);
    let extremes = [0, 1, -1, 2, 7, -7, 127, -128, 255, 32767, -32768, (1 << 31) - 1, -1 << 31, -1 << 63];
    let mut pick = |choices: usize| generator.next_u32() as usize % choices;
    let mut draw = |_| match element.is_integer() || element == Bool {
        true if pick(4) == 0 => Number::Integer((1 << 60) + (1 << 36) + pick(1 << 31) as i128),
        true => Number::Integer(extremes[pick(extremes.len())]),
        false => Number::Float(EDGES[pick(EDGES.len())]),
    };
    pack(element, (0..count).map(&mut draw))
}

/// Whole numbers below `limit`, whose sums and products are exact in any order.
fn small_numbers(shape: &[usize], limit: u32, seed: u64) -> ArrayD<f64> {
    let mut generator = Philox::new(seed, 0);
    ArrayD::from_shape_simple_fn(shape, || f64::from(generator.next_u32() % limit))
}

fn dimensions(shape: &[usize]) -> Vec<i64> {
    shape.iter().map(|&length| length as i64).collect()
}

fn view<'a>(bytes: &'a [u8], shape: &'a [i64]) -> View<'a> {
    View { bytes, shape }
}

/// Equal bits, except that any NaN equals any other.
#[track_caller]
fn assert_same(element: Element, got: &[u8], wanted: &[u8], case: impl std::fmt::Debug) {
    assert_eq!(got.len(), wanted.len(), "{case:?}");
    for (index, pair) in got.chunks(element.width()).zip(wanted.chunks(element.width())).enumerate() {
        let [got, wanted] = [pair.0, pair.1].map(|bytes| Number::read(element, bytes));
        let are_nan = got.float().is_nan() && wanted.float().is_nan();
        assert!(pair.0 == pair.1 || are_nan, "{case:?} {element:?}: [{index}] is {got:?}, not {wanted:?}");
    }
}

#[track_caller]
fn assert_close(got: &[f64], wanted: &[f64], tolerance: f64, case: impl std::fmt::Debug) {
    assert_eq!(got.len(), wanted.len(), "{case:?}");
    for (index, (&got, &wanted)) in got.iter().zip(wanted).enumerate() {
        let is_close = wanted.is_finite() && (got - wanted).abs() <= tolerance * wanted.abs();
        let is_same = got == wanted || (got.is_nan() && wanted.is_nan());
        assert!(is_close || is_same, "{case:?}: [{index}] is {got:e}, not {wanted:e}");
    }
}
