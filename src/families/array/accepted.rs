//! The dtypes that several of these ops accept.

use crate::op::Types;

pub static UNQUANTIZED: Types =
    Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource");

pub static SHORT_INDICES: Types = Types::of("Tindices", "int16, int32, int64").without_default();

pub static PADDED: Types = Types::any("T").without_kernel("qint16, quint16, resource");

pub static NUMBERS_OR_BOOL: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, qint32, bfloat16, qint16, quint16, \
     uint16, complex128, half, uint32, uint64, bool",
)
.without_kernel("qint8, quint8, qint32, qint16, quint16");
