//! Ops that arrange, pick and place elements.

mod rows;
mod scatter_shapes;
mod window;

pub mod broadcast_args;
pub mod concat;
pub mod gather;
pub mod gather_nd;
pub mod one_hot;
pub mod pad;
pub mod range;
pub mod reverse;
pub mod scatter_nd;
pub mod select;
pub mod slice;
pub mod split;
pub mod squeeze;
pub mod subscript;
pub mod tile;
pub mod top_k;
pub mod transpose;
pub mod unique;
pub mod update;

use crate::op::Types;

static UNQUANTIZED: Types =
    Types::any("T").without_kernel("qint8, quint8, qint32, qint16, quint16, resource");

static SHORT_INDICES: Types = Types::of("Tindices", "int16, int32, int64").without_default();

static PADDED: Types = Types::any("T").without_kernel("qint16, quint16, resource");

static NUMBERS_OR_BOOL: Types = Types::of(
    "T",
    "float, double, int32, uint8, int16, int8, complex64, int64, qint8, quint8, qint32, bfloat16, qint16, quint16, \
     uint16, complex128, half, uint32, uint64, bool",
)
.without_kernel("qint8, quint8, qint32, qint16, quint16");

pub mod old;

pub static FILES: &[&crate::api::declaration::Functions] = &[];

pub static OLD: &[(crate::api::declaration::Family, &[crate::api::call::Function])] = &[
    (crate::api::declaration::Family::Constants, old::sequences::FUNCTIONS),
    (crate::api::declaration::Family::Shapes, old::axes::FUNCTIONS),
    (crate::api::declaration::Family::Indexing, old::indexing::FUNCTIONS),
    (crate::api::declaration::Family::Indexing, old::masking::FUNCTIONS),
    (crate::api::declaration::Family::Indexing, old::gathering::FUNCTIONS),
    (crate::api::declaration::Family::Rearranging, old::rearranging::FUNCTIONS),
    (crate::api::declaration::Family::Sorting, old::sorting::FUNCTIONS),
    (crate::api::declaration::Family::Joining, old::joining::FUNCTIONS),
    (crate::api::declaration::Family::Variables, old::updates::FUNCTIONS),
];
