//! The encodings of text as bytes.

use crate::op::Setting;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Utf8,
    Ascii,
    Latin1,
    /// UTF-16 or UTF-32, by its units' bytes. Without an order, a mark at the start tells it, or it is big-endian.
    Wide {
        width: usize,
        is_big_endian: Option<bool>,
    },
}

impl Setting for Encoding {}

impl Encoding {
    /// Like ICU, this ignores case and punctuation.
    pub fn named(name: &str) -> Option<Encoding> {
        let name = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
        let wide = |width, order| {
            let is_big_endian = match order {
                "" => None,
                "be" | "le" => Some(order == "be"),
                _ => return None,
            };
            Some(Encoding::Wide { width, is_big_endian })
        };
        match name.split_at_checked(5) {
            Some(("utf16", order)) => wide(2, order),
            Some(("utf32", order)) => wide(4, order),
            _ if name == "utf8" => Some(Encoding::Utf8),
            _ if name == "ascii" || name == "usascii" => Some(Encoding::Ascii),
            _ => (name == "latin1" || name == "iso88591").then_some(Encoding::Latin1),
        }
    }

    /// Each character, or None for a stretch of bytes that is not one.
    pub fn decode(self, bytes: &[u8]) -> Box<dyn Iterator<Item = Option<char>> + '_> {
        let Encoding::Wide { width, is_big_endian } = self else {
            return match self {
                Encoding::Utf8 => Box::new(bytes.utf8_chunks().flat_map(|chunk| {
                    chunk.valid().chars().map(Some).chain((!chunk.invalid().is_empty()).then_some(None))
                })),
                _ => {
                    Box::new(bytes.iter().map(move |&byte| {
                        (byte.is_ascii() || self == Encoding::Latin1).then_some(byte.into())
                    }))
                }
            };
        };
        let unit = |bytes: &[u8], is_big_endian: bool| {
            let shifted = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
            if is_big_endian { bytes.iter().fold(0, shifted) } else { bytes.iter().rev().fold(0, shifted) }
        };
        let first = bytes.get(..width).filter(|_| is_big_endian.is_none());
        let marked =
            first.and_then(|first| [true, false].into_iter().find(|&order| unit(first, order) == 0xFEFF));
        let order = is_big_endian.or(marked).unwrap_or(true);
        let units =
            bytes.chunks_exact(width).skip(marked.is_some().into()).map(move |bytes| unit(bytes, order));
        let cut_short = (!bytes.len().is_multiple_of(width)).then_some(None);
        match width {
            2 => Box::new(char::decode_utf16(units.map(|unit| unit as u16)).map(Result::ok).chain(cut_short)),
            _ => Box::new(units.map(char::from_u32).chain(cut_short)),
        }
    }

    /// Writes UTF-8, or big-endian units.
    pub fn encode(self, character: char, out: &mut Vec<u8>) {
        match self {
            Encoding::Wide { width: 2, .. } => {
                out.extend(character.encode_utf16(&mut [0; 2]).iter().flat_map(|unit| unit.to_be_bytes()));
            }
            Encoding::Wide { .. } => out.extend(u32::from(character).to_be_bytes()),
            _ => out.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
}
