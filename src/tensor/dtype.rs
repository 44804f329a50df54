//! Element types, numbered and named as in TensorFlow.

use std::fmt;

use tensorpad_kernels::Element;

/// The type of a tensor's elements. The discriminants are TensorFlow's `DataType` enum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum DType {
    Float32 = 1,
    Float64 = 2,
    Int32 = 3,
    UInt8 = 4,
    Int16 = 5,
    Int8 = 6,
    String = 7,
    Complex64 = 8,
    Int64 = 9,
    Bool = 10,
    QInt8 = 11,
    QUInt8 = 12,
    QInt32 = 13,
    BFloat16 = 14,
    QInt16 = 15,
    QUInt16 = 16,
    UInt16 = 17,
    Complex128 = 18,
    Float16 = 19,
    Resource = 20,
    UInt32 = 22,
    UInt64 = 23,
}

use DType::*;

impl DType {
    pub(crate) const ALL: [DType; 22] = [
        Float16, BFloat16, Float32, Float64, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64,
        Complex64, Complex128, Bool, String, QInt8, QUInt8, QInt16, QUInt16, QInt32, Resource,
    ];

    /// The name that TensorFlow's Python API uses.
    pub const fn name(self) -> &'static str {
        match self {
            Float16 => "float16",
            BFloat16 => "bfloat16",
            Float32 => "float32",
            Float64 => "float64",
            Int8 => "int8",
            Int16 => "int16",
            Int32 => "int32",
            Int64 => "int64",
            UInt8 => "uint8",
            UInt16 => "uint16",
            UInt32 => "uint32",
            UInt64 => "uint64",
            Complex64 => "complex64",
            Complex128 => "complex128",
            Bool => "bool",
            String => "string",
            QInt8 => "qint8",
            QUInt8 => "quint8",
            QInt16 => "qint16",
            QUInt16 => "quint16",
            QInt32 => "qint32",
            Resource => "resource",
        }
    }

    /// The name in the errors of TensorFlow's C++ runtime: `half`, `float` and `double`.
    pub(crate) const fn kernel_name(self) -> &'static str {
        match self {
            Float16 => "half",
            Float32 => "float",
            Float64 => "double",
            other => other.name(),
        }
    }

    /// The enum constant's name, as in `DT_FLOAT`.
    pub(crate) fn enum_name(self) -> std::string::String {
        format!("DT_{}", self.kernel_name().to_ascii_uppercase())
    }

    /// Accepts what [`name`](Self::name) gives, and `half`, `float` and `double`.
    pub fn from_name(name: &str) -> Option<DType> {
        Self::ALL.iter().copied().find(|dtype| dtype.name() == name || dtype.kernel_name() == name)
    }

    pub(crate) fn from_enum(number: i64) -> Option<DType> {
        Self::ALL.iter().copied().find(|&dtype| dtype as i64 == number)
    }

    /// How an element is stored. Quantized types are tags on integers; a string is an index.
    pub(crate) const fn element(self) -> Element {
        match self {
            Float16 => Element::F16,
            BFloat16 => Element::BF16,
            Float32 => Element::F32,
            Float64 => Element::F64,
            Int8 | QInt8 => Element::I8,
            Int16 | QInt16 => Element::I16,
            Int32 | QInt32 => Element::I32,
            Int64 => Element::I64,
            UInt8 | QUInt8 => Element::U8,
            UInt16 | QUInt16 => Element::U16,
            UInt32 | String | Resource => Element::U32,
            UInt64 => Element::U64,
            Complex64 => Element::C64,
            Complex128 => Element::C128,
            Bool => Element::Bool,
        }
    }

    /// The bytes that an element takes in storage.
    pub(crate) const fn width(self) -> usize {
        self.element().width()
    }

    pub fn is_floating(self) -> bool {
        matches!(self, Float16 | BFloat16 | Float32 | Float64)
    }

    /// Quantized types are not integers.
    pub fn is_integer(self) -> bool {
        matches!(self, Int8 | Int16 | Int32 | Int64) || self.is_unsigned()
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, UInt8 | UInt16 | UInt32 | UInt64)
    }

    pub fn is_complex(self) -> bool {
        matches!(self, Complex64 | Complex128)
    }

    pub fn is_quantized(self) -> bool {
        matches!(self, QInt8 | QUInt8 | QInt16 | QUInt16 | QInt32)
    }

    pub fn is_numeric(self) -> bool {
        !matches!(self, Bool | String | Resource)
    }

    /// Whether gradients flow through tensors of this type.
    pub(crate) fn is_differentiable(self) -> bool {
        self.is_floating() || self.is_complex() || self == Resource
    }

    /// The type of a complex number's parts; any other type itself.
    pub(crate) fn real(self) -> DType {
        match self {
            Complex64 => Float32,
            Complex128 => Float64,
            other => other,
        }
    }

    /// The integer type that stores a quantized type; any other type itself.
    pub(crate) fn unquantized(self) -> DType {
        match self {
            QInt8 => Int8,
            QUInt8 => UInt8,
            QInt16 => Int16,
            QUInt16 => UInt16,
            QInt32 => Int32,
            other => other,
        }
    }

    /// The least and greatest finite value of a real numeric type.
    pub(crate) fn limits(self) -> Option<(super::Scalar, super::Scalar)> {
        use super::Scalar::{Float, Int, UInt};
        let symmetric = |greatest: f64| (Float(-greatest), Float(greatest));
        let unused_bits = 64_usize.saturating_sub(8 * self.width());
        Some(match self.unquantized() {
            Float16 => symmetric(half::f16::MAX.to_f64_const()),
            BFloat16 => symmetric(half::bf16::MAX.to_f64_const()),
            Float32 => symmetric(f32::MAX.into()),
            Float64 => symmetric(f64::MAX),
            UInt64 => (Int(0), UInt(u64::MAX)),
            dtype if dtype.is_unsigned() => (Int(0), Int((u64::MAX >> unused_bits) as i64)),
            dtype if dtype.is_integer() => (Int(i64::MIN >> unused_bits), Int(i64::MAX >> unused_bits)),
            _ => return None,
        })
    }
}

impl fmt::Display for DType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}
