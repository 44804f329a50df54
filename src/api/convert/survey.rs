//! Which dtype a literal's elements have, and which they can take.

use crate::api::call::{Origin, Value};
use crate::tensor::{Array, DType};

/// What an element is. Each number can stand where a later one can.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Kind {
    Bool,
    Int,
    /// A whole JavaScript number: float32 by itself, and an integer on request.
    Whole,
    Float,
    Complex,
    String,
    Other,
}

/// Whether int64 holds a JavaScript number.
fn is_whole(number: &f64) -> bool {
    number.fract() == 0.0 && (i64::MIN as f64..i64::MAX as f64).contains(number)
}

impl Kind {
    fn of(leaf: &Value) -> Kind {
        match leaf {
            Value::Bool(_) => Kind::Bool,
            Value::Int(_) | Value::UInt(_) | Value::HugeInt(_) | Value::BigInt(_) => Kind::Int,
            Value::Number(number) if is_whole(number) => Kind::Whole,
            Value::Array(array, Origin::Numbers) if array.elements::<f64>().iter().all(is_whole) => {
                Kind::Whole
            }
            Value::Float(_) | Value::Number(_) => Kind::Float,
            Value::Complex(..) => Kind::Complex,
            Value::Text(_) | Value::Bytes(_) => Kind::String,
            _ => match leaf.as_array().map(Array::dtype) {
                None | Some(DType::Resource) => Kind::Other,
                Some(DType::Bool) => Kind::Bool,
                Some(DType::String) => Kind::String,
                Some(dtype) if dtype.is_complex() => Kind::Complex,
                Some(dtype) if dtype.is_floating() => Kind::Float,
                Some(_) => Kind::Int,
            },
        }
    }

    pub fn fits(self, dtype: DType) -> bool {
        match self {
            Kind::Bool => {
                dtype == DType::Bool || dtype.is_numeric() && (dtype.width() >= 4 || dtype.is_floating())
            }
            Kind::Int | Kind::Whole => dtype.is_numeric(),
            Kind::Float => dtype.is_floating() || dtype.is_complex(),
            Kind::Complex => dtype.is_complex(),
            Kind::String => dtype == DType::String,
            Kind::Other => false,
        }
    }
}

/// What one pass over the leaves finds.
pub struct Survey<'a> {
    pub first: Option<(&'a Value, Kind)>,
    pub widest: Kind,
    narrowest: Kind,
    needs_int64: bool,
    pub exceeds_int64: bool,
    pub exceeds_float32: bool,
    /// The first leaf that cannot take the wanted dtype.
    pub misfit: Option<&'a Value>,
}

impl<'a> Survey<'a> {
    pub const EMPTY: Survey<'a> = Survey {
        first: None,
        widest: Kind::Bool,
        narrowest: Kind::Other,
        needs_int64: false,
        exceeds_int64: false,
        exceeds_float32: false,
        misfit: None,
    };

    pub fn note(&mut self, leaf: &'a Value, wanted: Option<DType>) {
        let kind = Kind::of(leaf);
        self.first.get_or_insert((leaf, kind));
        self.widest = if kind > self.widest { kind } else { self.widest };
        self.narrowest = if kind < self.narrowest { kind } else { self.narrowest };
        let is_wide = |int: &i64| i32::try_from(*int).is_err();
        let mut fits = wanted.is_none_or(|dtype| kind.fits(dtype));
        match leaf {
            Value::Int(int) => self.needs_int64 |= is_wide(int),
            Value::BigInt(_) => self.needs_int64 = true,
            Value::UInt(_) | Value::HugeInt(_) => {
                self.exceeds_int64 = true;
                let is_unsigned = matches!(leaf, Value::UInt(_)) && wanted == Some(DType::UInt64);
                fits &= is_unsigned || wanted.is_none_or(|dtype| Kind::Float.fits(dtype));
            }
            Value::Float(float) => self.exceeds_float32 |= float.is_finite() && (*float as f32).is_infinite(),
            Value::Array(array, _) if kind == Kind::Int => {
                self.needs_int64 |= array.ints().is_ok_and(|ints| ints.iter().any(is_wide));
            }
            _ => {}
        }
        if !fits {
            self.misfit.get_or_insert(leaf);
        }
    }

    /// Eagerly the first element decides what may follow it. A graph goes by NumPy's promotion.
    pub fn is_mixed(&self, eager: bool, wanted: Option<DType>) -> bool {
        match self.first.map(|(_, kind)| kind) {
            _ if self.widest >= Kind::String => self.narrowest != Kind::String || self.widest == Kind::Other,
            Some(Kind::Bool) if eager => {
                self.widest != Kind::Bool && (wanted.is_none() || self.misfit.is_some())
            }
            Some(first) if eager => first != Kind::Complex && self.widest == Kind::Complex,
            _ => false,
        }
    }

    pub fn natural_dtype(&self) -> DType {
        match (self.first, self.widest) {
            (None, _) => DType::Float32,
            (Some((Value::Array(array, Origin::Typed), _)), _) => array.dtype(),
            (Some((Value::Array(array, Origin::NumPy | Origin::NumPyScalar), Kind::Float)), Kind::Float) => {
                array.dtype()
            }
            (_, Kind::Bool) => DType::Bool,
            (_, Kind::Int) if self.exceeds_int64 => DType::UInt64,
            (_, Kind::Int) if self.needs_int64 => DType::Int64,
            (_, Kind::Int) => DType::Int32,
            (_, Kind::Whole | Kind::Float) => DType::Float32,
            (_, Kind::Complex) => DType::Complex128,
            _ => DType::String,
        }
    }
}
