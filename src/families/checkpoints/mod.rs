//! TensorFlow's checkpoint files. `PREFIX.index` is a sorted table of messages that say where each tensor lies in
//! `PREFIX.data-*`. One of the tensors is a message that describes the objects which own the others.

mod bundle;
mod messages;
mod objects;
mod table;

use crate::api::declaration::Functions;
use crate::tensor::{Error, error};

pub static FILES: &[&Functions] = &[&bundle::FUNCTIONS, &objects::FUNCTIONS];

static CRC32C: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISCSI);

/// A checksum as it is stored, so that a checksum of stored checksums stays useful.
fn masked(checksum: u32) -> u32 {
    checksum.rotate_right(15).wrapping_add(0xa282_ead8)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(DataLoss, "The checkpoint is damaged or cut short: {cause}.")
}
