//! Tensors by key, as the bytes of an index and of its shards of data.

use prost::Message;
use prost::encoding::encode_varint;

use super::messages::{Entry, Header, Number, Shape};
use super::{CRC32C, damaged, masked, table};
use crate::api::prelude::*;
use crate::api::reading;
use crate::tensor::shape::element_count;

pub static FUNCTIONS: Functions = functions![Internal: write_bundle, read_bundle];

/// Gives the index and the one shard, as uint8 tensors.
#[function("core.write_bundle", internal, python)]
fn write_bundle(keys: &Value, tensors: &Value) -> Result<Vec<Tensor>> {
    let header = Header { shards: 1, is_big_endian: false, version: Some(Number { value: 1 }) };
    let (mut rows, mut data) = (vec![(Vec::new(), header.encode_to_vec())], Vec::new());
    for (key, tensor) in keys.leaves().iter().zip(tensors.leaves()) {
        let (array, offset) = (reading::read(&tensor)?, data.len());
        let checksum = add(&array, &mut data)?;
        let entry = Entry {
            dtype: array.dtype() as i32,
            shape: Some(Shape { dims: array.shape().iter().map(|&value| Number { value }).collect() }),
            offset: offset as u64,
            size: (data.len() - offset) as u64,
            checksum: masked(checksum),
            ..Entry::default()
        };
        rows.push((key.str().into_bytes(), entry.encode_to_vec()));
    }
    rows.sort();
    let as_tensor = |bytes: &[u8]| {
        Array::from_elements(DType::UInt8, vec![bytes.len() as i64], DType::UInt8.element(), bytes)
    };
    Ok(vec![as_tensor(&table::write(&rows))?.into(), as_tensor(&data)?.into()])
}

/// Appends an array, and gives its checksum. Strings are their lengths, a checksum of those, and their bytes.
fn add(array: &Array, data: &mut Vec<u8>) -> Result<u32> {
    let mut digest = CRC32C.digest();
    let append = |data: &mut Vec<u8>, bytes: &[u8]| -> Result<()> {
        data.try_reserve(bytes.len())?;
        data.extend(bytes);
        Ok(())
    };
    if array.dtype() != DType::String {
        append(data, array.bytes())?;
        return Ok(CRC32C.checksum(array.bytes()));
    }
    let strings = || (0..array.len()).map(|index| array.string(index));
    for string in strings() {
        encode_varint(string.len() as u64, data);
        digest.update(&(string.len() as u32).to_le_bytes());
    }
    let start = data.len();
    append(data, &masked(digest.clone().finalize()).to_le_bytes())?;
    strings().try_for_each(|string| append(data, &string))?;
    digest.update(&data[start..]);
    Ok(digest.finalize())
}

/// Gives a pair of a key and a tensor for each entry. The index and the shards are uint8 arrays.
#[function("core.read_bundle", internal, python)]
fn read_bundle(index: &Value, shards: &Value) -> Result<Value> {
    let shards = shards.leaves().iter().map(reading::read).collect::<Result<Vec<_>>>()?;
    let rows = table::read(reading::read(index)?.bytes())?;
    let ((_, header), rows) = rows.split_first().ok_or_else(|| damaged("its index has no header"))?;
    let header = Header::decode(&header[..]).map_err(|_| damaged("its header cannot be read"))?;
    if header.is_big_endian {
        bail!(NotInTensorpad, "A checkpoint from a big-endian machine is not in Tensorpad.");
    } else if header.shards as usize != shards.len() {
        bail!(NotFound, "The checkpoint has {} data files, and {} were found.", header.shards, shards.len());
    }
    let pair = |(key, entry): &table::Row| {
        let key = String::from_utf8_lossy(key);
        let entry = Entry::decode(&entry[..])
            .map_err(|_| damaged(format_args!("the entry of {key} cannot be read")))?;
        Ok(Value::List(vec![key.as_ref().into(), Tensor::from(array_of(&key, &entry, &shards)?).into()]))
    };
    rows.iter().map(pair).collect::<Result<_>>().map(Value::List)
}

fn array_of(key: &str, entry: &Entry, shards: &[Array]) -> Result<Array> {
    let dtype = DType::ALL.iter().find(|&&dtype| dtype as i32 == entry.dtype && dtype != DType::Resource);
    let Some(&dtype) = dtype.filter(|_| entry.slices.is_empty()) else {
        bail!(NotInTensorpad, "{key} is split into slices or has a dtype that is not in Tensorpad.");
    };
    let stored = || {
        let shard = shards.get(entry.shard as usize)?.bytes();
        shard.get(usize::try_from(entry.offset).ok()?..)?.get(..usize::try_from(entry.size).ok()?)
    };
    let stored = stored().ok_or_else(|| damaged(format_args!("its data ends before {key} does")))?;
    let dims: Vec<i64> = entry.shape.iter().flat_map(|shape| &shape.dims).map(|dim| dim.value).collect();
    let count = element_count(&dims).ok().and_then(|count| usize::try_from(count).ok());
    let mismatch = || damaged(format_args!("the checksum of {key} does not match"));
    let count = count
        .filter(|&count| count <= stored.len() && dims.iter().all(|&dim| dim >= 0))
        .ok_or_else(mismatch)?;
    if dtype == DType::String {
        let strings = strings_of(stored, count, entry.checksum).ok_or_else(mismatch)?;
        return Array::from_strings(dims, &mut |index| Ok(strings[index].into()));
    }
    if count.checked_mul(dtype.width()) != Some(stored.len())
        || masked(CRC32C.checksum(stored)) != entry.checksum
    {
        return Err(mismatch());
    }
    Array::build(dtype, dims, |out| {
        out.copy_from_slice(stored);
        if dtype == DType::Bool {
            out.iter_mut().for_each(|byte| *byte = (*byte != 0).into());
        }
        Ok(())
    })
}

fn strings_of(mut stored: &[u8], count: usize, checksum: u32) -> Option<Vec<&[u8]>> {
    let lengths = (0..count).map(|_| table::length(&mut stored)).collect::<Option<Vec<_>>>()?;
    let mut digest = CRC32C.digest();
    lengths.iter().for_each(|&length| digest.update(&(length as u32).to_le_bytes()));
    digest.update(stored);
    stored.split_off(..4).filter(|_| masked(digest.finalize()) == checksum)?;
    lengths.into_iter().map(|length| stored.split_off(..length)).collect()
}
