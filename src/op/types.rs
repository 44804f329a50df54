//! The dtypes that an op's input takes.

use crate::tensor::DType;

/// One of an op's type attributes.
pub struct Types {
    /// TensorFlow's name for the attribute, such as `T`. Empty for an input of one fixed dtype.
    pub attr: &'static str,
    /// As TensorFlow's errors list them, in its order. It may name dtypes that we lack.
    pub listed: &'static str,
    allowed: u32,
    without_kernel: u32,
    /// Whether the attribute has an integer default, which an empty list then takes.
    pub has_default: bool,
}

/// An attribute `T` that takes every dtype.
pub static ANY: Types = Types::any("T");

impl Types {
    /// `listed` has kernel names between commas: `"half, float, double"`.
    pub const fn of(attr: &'static str, listed: &'static str) -> Types {
        Types { attr, listed, allowed: mask(listed), without_kernel: 0, has_default: true }
    }

    pub const fn any(attr: &'static str) -> Types {
        Types { attr, listed: "", allowed: u32::MAX, without_kernel: 0, has_default: false }
    }

    /// For a shape, an axis or indices.
    pub const fn index(attr: &'static str) -> Types {
        Types::of(attr, "int32, int64")
    }

    pub const fn exactly(dtype: DType) -> Types {
        Types::of("", dtype.kernel_name())
    }

    /// Marks dtypes that the op's definition allows and TensorFlow's CPU build cannot run.
    pub const fn without_kernel(self, listed: &str) -> Types {
        Types { without_kernel: mask(listed), ..self }
    }

    pub const fn without_default(self) -> Types {
        Types { has_default: false, ..self }
    }

    pub fn allows(&self, dtype: DType) -> bool {
        self.allowed & (1 << dtype as u32) != 0
    }

    pub fn has_kernel(&self, dtype: DType) -> bool {
        self.without_kernel & (1 << dtype as u32) == 0
    }

    /// The dtype of an input that has no attribute.
    pub fn fixed(&self) -> Option<DType> {
        if self.attr.is_empty() { DType::from_name(self.listed) } else { None }
    }

    /// Whether an input of these types must have the dtype of one of `other`.
    pub fn is_tied_to(&self, other: &Types) -> bool {
        !self.attr.is_empty() && (std::ptr::eq(self, other) || self.attr == other.attr)
    }

    /// The dtypes that run.
    pub fn usable(&self) -> Vec<DType> {
        DType::ALL.iter().copied().filter(|&dtype| self.allows(dtype) && self.has_kernel(dtype)).collect()
    }
}

const fn mask(listed: &str) -> u32 {
    let mut mask = 0;
    let mut index = 0;
    while index < DType::ALL.len() {
        if lists(listed.as_bytes(), DType::ALL[index].kernel_name().as_bytes()) {
            mask |= 1 << DType::ALL[index] as u32;
        }
        index += 1;
    }
    mask
}

/// `listed.split(", ").any(|word| word == name)`, which a `const fn` cannot say.
const fn lists(listed: &[u8], name: &[u8]) -> bool {
    let (mut position, mut matched, mut matching) = (0, 0, true);
    while position <= listed.len() {
        if position == listed.len() || matches!(listed[position], b',' | b' ') {
            if matching && matched == name.len() {
                return true;
            }
            (matched, matching) = (0, true);
        } else {
            matching = matching && matched < name.len() && listed[position] == name[matched];
            matched += 1;
        }
        position += 1;
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_allows_whole_names_only() {
        let types = Types::of("T", "bfloat16, uint8, variant, double").without_kernel("double");
        assert_eq!(types.usable(), [DType::BFloat16, DType::UInt8]);
        assert!(types.allows(DType::Float64));
    }
}
