//! The one field of EXIF data that changes how a picture looks.

const ORIENTATION: u16 = 0x0112;
const ENTRY_BYTES: usize = 12;

/// Whether a viewer would turn or flip the picture.
pub fn reorients(exif: Option<&[u8]>) -> bool {
    matches!(exif.and_then(orientation), Some(2..=8))
}

fn orientation(exif: &[u8]) -> Option<u16> {
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let is_big_endian = tiff.starts_with(b"MM");
    let short = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let long = if is_big_endian { u32::from_be_bytes } else { u32::from_le_bytes };
    let directory = tiff.get(long(*tiff.get(4..)?.first_chunk()?) as usize..)?;
    let (count, entries) = directory.split_first_chunk()?;
    entries
        .chunks_exact(ENTRY_BYTES)
        .take(short(*count).into())
        .find(|entry| short([entry[0], entry[1]]) == ORIENTATION)
        .map(|entry| short([entry[8], entry[9]]))
}
