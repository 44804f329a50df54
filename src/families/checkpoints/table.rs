//! LevelDB's table: blocks of sorted keys and values, a block that lists those, and a footer that points at it.

use prost::encoding::{decode_varint, encode_varint};

use super::{CRC32C, damaged, masked};
use crate::tensor::Result;

const MAGIC: [u8; 8] = 0xdb47_7524_8b80_fb57_u64.to_le_bytes();
const FOOTER_BYTES: usize = 48;
/// Keys share their beginnings, so a small table could spell out a great many bytes.
const MOST_BYTES: usize = 64 << 20;

pub type Row = (Vec<u8>, Vec<u8>);

/// The rows must be sorted by their keys.
pub fn write(rows: &[Row]) -> Vec<u8> {
    let mut file = Vec::new();
    let data = add_block(&mut file, rows);
    let mut footer = add_block(&mut file, &[]);
    let last_key = rows.last().map(|(key, _)| key.clone()).unwrap_or_default();
    footer.extend(add_block(&mut file, &[(last_key, data)]));
    footer.resize(FOOTER_BYTES - MAGIC.len(), 0);
    [&file[..], &footer, &MAGIC].concat()
}

/// Gives the block's handle, which is its offset and size. No key is shortened, so a search may start at any.
fn add_block(file: &mut Vec<u8>, rows: &[Row]) -> Vec<u8> {
    let start = file.len();
    let mut restarts = if rows.is_empty() { vec![0] } else { Vec::new() };
    for (key, value) in rows {
        restarts.push((file.len() - start) as u32);
        [0, key.len(), value.len()].into_iter().for_each(|length| encode_varint(length as u64, file));
        file.extend(key.iter().chain(value));
    }
    restarts.push(restarts.len() as u32);
    file.extend(restarts.iter().flat_map(|offset| offset.to_le_bytes()));
    let mut handle = Vec::new();
    [start, file.len() - start].into_iter().for_each(|number| encode_varint(number as u64, &mut handle));
    // The block is not compressed.
    file.push(0);
    file.extend(masked(CRC32C.checksum(&file[start..])).to_le_bytes());
    handle
}

pub fn read(file: &[u8]) -> Result<Vec<Row>> {
    let footer = file.last_chunk::<FOOTER_BYTES>().filter(|footer| footer.ends_with(&MAGIC));
    let mut footer = &footer.ok_or_else(|| damaged("its index is not an sstable (bad magic number)"))?[..];
    let (mut rows, mut room) = (Vec::new(), MOST_BYTES);
    let mut all = || {
        block(file, &mut footer)?;
        for (_, handle) in rows_of(block(file, &mut footer)?, &mut room)? {
            rows.extend(rows_of(block(file, &mut &handle[..])?, &mut room)?);
        }
        Some(())
    };
    all().ok_or_else(|| damaged("a block of its index does not match its checksum"))?;
    Ok(rows)
}

pub fn length(bytes: &mut &[u8]) -> Option<usize> {
    decode_varint(bytes).ok()?.try_into().ok()
}

fn block<'a>(file: &'a [u8], handle: &mut &[u8]) -> Option<&'a [u8]> {
    let (offset, size) = (length(handle)?, length(handle)?);
    let (checked, checksum) = file.get(offset..)?.get(..size.checked_add(5)?)?.split_last_chunk()?;
    (masked(CRC32C.checksum(checked)) == u32::from_le_bytes(*checksum)).then_some(checked)?.strip_suffix(&[0])
}

fn rows_of(block: &[u8], room: &mut usize) -> Option<Vec<Row>> {
    let (rest, restarts) = block.split_last_chunk()?;
    let restart_bytes = (u32::from_le_bytes(*restarts) as usize).checked_mul(4)?;
    let mut rest = &rest[..rest.len().checked_sub(restart_bytes)?];
    *room = room.checked_sub(block.len())?;
    let mut rows: Vec<Row> = Vec::new();
    while !rest.is_empty() {
        let (shared, own, value) = (length(&mut rest)?, length(&mut rest)?, length(&mut rest)?);
        *room = room.checked_sub(shared)?;
        let before = rows.last().map_or(&[][..], |(key, _)| key).get(..shared)?;
        rows.push(([before, rest.split_off(..own)?].concat(), rest.split_off(..value)?.to_vec()));
    }
    Some(rows)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_reads_back_and_no_changed_or_cut_one_reads_as_another() {
        let rows: Vec<Row> =
            vec![(vec![], vec![1]), (b"a/b".to_vec(), vec![]), (b"a/c".to_vec(), vec![7; 200])];
        let file = write(&rows);
        assert_eq!(read(&file).unwrap(), rows);
        for at in 0..file.len() {
            assert!(read(&file[..at]).is_err());
            let mut changed = file.clone();
            changed[at] ^= 0x41;
            assert!(read(&changed).ok().is_none_or(|read| read == rows), "byte {at}");
        }
    }
}
