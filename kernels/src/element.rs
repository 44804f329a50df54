//! The kinds of element that kernels compute on.

use crate::Failure;

/// How the bytes of one element are read. A `Bool` is a byte that holds 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    BF16,
    F32,
    F64,
    C64,
    C128,
}

use Element::*;

impl Element {
    /// The size of one element, in bytes.
    pub const fn width(self) -> usize {
        match self {
            Bool | I8 | U8 => 1,
            I16 | U16 | F16 | BF16 => 2,
            I32 | U32 | F32 => 4,
            I64 | U64 | F64 | C64 => 8,
            C128 => 16,
        }
    }

    pub(crate) const fn is_integer(self) -> bool {
        matches!(self, I8 | U8 | I16 | U16 | I32 | U32 | I64 | U64)
    }

    pub(crate) const fn is_signed_integer(self) -> bool {
        matches!(self, I8 | I16 | I32 | I64)
    }

    /// The next element of the same kind that holds every value of this one.
    pub(crate) const fn wider(self) -> Option<Element> {
        match self {
            Bool | I8 | U8 | I16 | U16 => Some(I32),
            I32 | U32 => Some(I64),
            F16 | BF16 => Some(F32),
            F32 => Some(F64),
            C64 => Some(C128),
            I64 | U64 | F64 | C128 => None,
        }
    }

    /// The first of this element and its wider ones for which `find` has a loop, with that loop.
    pub(crate) fn narrowest_with<K>(
        self,
        find: impl Fn(Element) -> Option<K>,
    ) -> Result<(Element, K), Failure> {
        let mut element = self;
        loop {
            match find(element) {
                Some(kernel) => return Ok((element, kernel)),
                None => element = element.wider().ok_or(Failure::Unsupported)?,
            }
        }
    }
}
