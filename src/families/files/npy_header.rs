//! The start of a `.npy` file, versions 1 to 3: numpy.org/doc/stable/reference/generated/numpy.lib.format.html

use super::{element_count, grouped};
use crate::api::prelude::*;
use crate::tensor::shape::tupled;

const MAGIC: &[u8] = b"\x93NUMPY";
const ALIGNMENT: usize = 64;
/// As much as NumPy reads.
const LONGEST_TEXT: usize = 10_000;
/// So many bytes of a file hold all that is read of its header.
pub const LONGEST: usize = LONGEST_TEXT + 12;
/// They take no room in the file, so its size does not bound them.
const MOST_EMPTY_STRINGS: u64 = 5_000_000;

pub struct Header {
    pub dtype: DType,
    /// The bytes of one element.
    pub width: u64,
    /// The bytes of one number or character within it.
    pub unit: usize,
    pub is_big_endian: bool,
    pub is_column_major: bool,
    pub dims: Vec<i64>,
    pub count: u64,
    /// Where the elements lie in the file.
    pub start: usize,
    pub end: usize,
}

impl Header {
    /// From the first bytes of a file that has `size` in all.
    pub fn read(file: &[u8], size: usize) -> Result<Header> {
        let Some(&[version, _, a, b, c, d, ..]) = file.strip_prefix(MAGIC) else {
            bail!(DataLoss, "It is not a .npy file.");
        };
        let (from, length) = match version {
            1 => (10, u32::from_le_bytes([a, b, 0, 0])),
            2 | 3 => (12, u32::from_le_bytes([a, b, c, d])),
            _ => bail!(DataLoss, "It is in version {version} of the .npy format, and 1 to 3 are known."),
        };
        let shown = (length as usize).min(LONGEST_TEXT).min(file.len() - from);
        let text = String::from_utf8_lossy(&file[from..][..shown]);
        if field(&text, "descr").is_some_and(|value| value.starts_with('[')) {
            bail!(DataLoss, "It holds records with named fields. Save one field at a time.");
        }
        let Some((descr, is_column_major, dims)) = fields(&text) else {
            bail!(DataLoss, "Its header is damaged or cut short.");
        };
        let (dtype, width, unit) = element_of(descr)?;
        let count = element_count(&dims)?;
        if width == 0 && count > MOST_EMPTY_STRINGS {
            bail!(DataLoss, "It holds more than {} strings of no length.", grouped(MOST_EMPTY_STRINGS));
        }
        let (start, needed) = (from as u64 + u64::from(length), count * width);
        if start + needed > size as u64 {
            let (needed, found) = (grouped(needed), grouped((size as u64).saturating_sub(start)));
            bail!(DataLoss, "It is cut short: its shape needs {needed} bytes, and {found} follow.");
        }
        let (start, end) = (start as usize, (start + needed) as usize);
        let is_big_endian = descr.starts_with('>');
        Ok(Header { dtype, width, unit, is_big_endian, is_column_major, dims, count, start, end })
    }
}

const QUOTES: [char; 2] = ['\'', '"'];

/// What follows a key. The header is a Python literal, which may have either quote and its keys in any order.
fn field<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (before, after) = text.split_once(key)?;
    let value = after.strip_prefix(QUOTES)?.trim_start().strip_prefix(':')?;
    before.ends_with(QUOTES).then_some(value.trim_start())
}

fn fields(text: &str) -> Option<(&str, bool, Vec<i64>)> {
    let (descr, _) = field(text, "descr")?.strip_prefix(QUOTES)?.split_once(QUOTES)?;
    let is_column_major =
        match field(text, "fortran_order")?.split(|c: char| !c.is_ascii_alphanumeric()).next()? {
            "True" => true,
            "False" => false,
            _ => return None,
        };
    let (sizes, _) = field(text, "shape")?.strip_prefix('(')?.split_once(')')?;
    // Python 2 wrote an L after a long integer.
    let sizes = sizes.trim().split_terminator(',').map(|size| number(size.trim().trim_end_matches('L')));
    let dims = sizes.collect::<Option<_>>()?;
    (1..=40).contains(&descr.len()).then_some((descr, is_column_major, dims))
}

fn number(digits: &str) -> Option<i64> {
    digits.parse().ok().filter(|_| digits.starts_with(|c: char| c.is_ascii_digit()))
}

/// The dtype, width and unit that a description such as `<f4` stands for.
fn element_of(descr: &str) -> Result<(DType, u64, usize)> {
    let mut letters = descr.strip_prefix(['<', '>', '|', '=']).unwrap_or(descr).chars();
    let kind = letters.next();
    let size = number(letters.as_str()).filter(|&size| size <= i32::MAX.into()).map(|size| size as u64);
    let refused = match (kind, size) {
        (Some('S'), Some(length)) => return Ok((DType::String, length, 1)),
        (Some('U'), Some(length)) => return Ok((DType::String, 4 * length, 4)),
        (Some('O'), _) => "pickled Python objects",
        (Some('M'), _) => "dates",
        (Some('m'), _) => "durations",
        (Some('V'), _) => "raw records",
        _ => {
            let fits = |dtype: &&DType| kind_of(**dtype) == kind && Some(dtype.width() as u64) == size;
            match DType::ALL.iter().find(fits).filter(|_| kind.is_some()) {
                Some(&dtype) => {
                    let parts = if dtype.is_complex() { 2 } else { 1 };
                    return Ok((dtype, dtype.width() as u64, dtype.width() / parts));
                }
                None => &format!("values of type {descr}"),
            }
        }
    };
    bail!(DataLoss, "It holds {refused}, for which TensorFlow has no dtype.")
}

/// NumPy's letter for a dtype of numbers or booleans that it has.
pub fn kind_of(dtype: DType) -> Option<char> {
    dtype.name().chars().next().filter(|&letter| dtype == DType::Bool || "iufc".contains(letter))
}

/// The header of row-major, little-endian elements.
pub fn written(kind: char, width: usize, dims: &[i64]) -> Vec<u8> {
    let order = if width == 1 || kind == 'S' { '|' } else { '<' };
    let text =
        format!("{{'descr': '{order}{kind}{width}', 'fortran_order': False, 'shape': {}, }}", tupled(dims));
    let length = (10 + text.len() + 1).next_multiple_of(ALIGNMENT);
    let mut header = [MAGIC, &[1, 0], &(length as u16 - 10).to_le_bytes(), text.as_bytes()].concat();
    header.resize(length - 1, b' ');
    header.push(b'\n');
    header
}
