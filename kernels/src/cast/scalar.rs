//! The rarer casts, an element at a time.

use crate::Element::{self, *};
use crate::remainder::Loop;
use crate::slices::map;

pub fn find(from: Element, to: Element) -> Option<Loop> {
    macro_rules! plain {
        ($from:ty, $to:ty) => {
            |source, out| map(source, out, |value: $from| value as $to)
        };
    }
    Some(match (from, to) {
        (I8, I32) => plain!(i8, i32),
        (I16, I32) => plain!(i16, i32),
        (U16, I32) => plain!(u16, i32),
        (I32, I16 | U16) => plain!(i32, i16),
        (I32, I64 | U64) => plain!(i32, i64),
        (U32, I64 | U64) => plain!(u32, i64),
        (I64 | U64, I32 | U32) => plain!(i64, i32),
        (I64, F32) => plain!(i64, f32),
        (I64, F64) => plain!(i64, f64),
        (U64, F32) => plain!(u64, f32),
        (U64, F64) => plain!(u64, f64),
        (F64, I8) => plain!(f64, i8),
        (F64, U8) => plain!(f64, u8),
        (F64, I16) => plain!(f64, i16),
        (F64, U16) => plain!(f64, u16),
        (F64, I32) => plain!(f64, i32),
        (F64, U32) => plain!(f64, u32),
        (F64, I64) => plain!(f64, i64),
        (F64, U64) => plain!(f64, u64),
        (I64, Bool) => |source, out| map(source, out, |value: i64| u8::from(value != 0)),
        (F64, Bool) => |source, out| map(source, out, |value: f64| u8::from(value != 0.0)),
        (F32, C64) => |source, out| map(source, out, |real: f32| [real, 0.0]),
        (F64, C128) => |source, out| map(source, out, |real: f64| [real, 0.0]),
        (C64, F32) => |source, out| map(source, out, |[real, _]: [f32; 2]| real),
        (C128, F64) => |source, out| map(source, out, |[real, _]: [f64; 2]| real),
        _ => return None,
    })
}
