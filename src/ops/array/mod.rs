//! Ops that arrange, pick and place elements.

mod checks;
mod window;

pub mod concat;
pub mod range;
pub mod select;
pub mod slice;
pub mod squeeze;
pub mod subscript;
pub mod transpose;

use super::Types;

static UNQUANTIZED: Types = Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16");

static PADDED: Types = Types::any("T").without_kernel("qint16, quint16, resource");

static NUMBERS_OR_BOOL: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, qint32, bfloat16, qint16, quint16, \
     uint16, complex128, half, uint32, uint64, bool",
)
.without_kernel("qint8, quint8, qint32, qint16, quint16");
