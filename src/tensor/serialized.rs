//! How dtypes and shapes appear within a derived structure.

use serde::{Serialize, Serializer};

use super::{DType, PartialShape};

impl Serialize for DType {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// A list with None for each unknown dimension, or None.
impl Serialize for PartialShape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.dims() {
            Some(dims) => serializer.collect_seq(dims.iter().map(|&dim| (dim >= 0).then_some(dim as f64))),
            None => serializer.serialize_none(),
        }
    }
}

/// As an integer, one beyond what JavaScript's numbers hold exactly would be refused.
pub(super) fn rounded<S: Serializer>(integer: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(*integer as f64)
}
