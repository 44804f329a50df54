//! Arrays by name, as NumPy's `.npz` file: a zip archive of `.npy` files, each stored or deflated.

use std::io::Write;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rawzip::path::{EntryPath, ZipFilePath};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchive, ZipArchiveWriter, crc32};
use rustc_hash::FxHashSet;

use super::npy_header::{self, Header};
use super::{Allowance, about, bytes_of, file_of, grouped, handed_over, named_arrays, npy};
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::tensor::Error;

pub static FUNCTIONS: Functions = functions![Internal: encode_npz, decode_npz];

/// zlib's default, which NumPy uses.
const LEVEL: u8 = 6;
/// No deflated byte stands for more than this many.
const MOST_INFLATION: u64 = 1032;
/// More than the records that an archive keeps of one file, apart from its name.
const RECORD_BYTES: usize = 256;

#[function("core.encode_npz", internal)]
fn encode_npz(tensors: &Value, #[default(false)] compressed: bool) -> Result<Value> {
    let mut files = Vec::new();
    for (name, array) in named_arrays(tensors)? {
        let path = format!("{name}.npy");
        // The library marks a name as UTF-8 only if it may also tidy it as a path, and Python cuts one at a NUL.
        if path.contains('\0') || !path.is_ascii() && ZipFilePath::from_str(&path).as_str() != path {
            bail!(Value, "A .npz file cannot keep the name \"{name}\". Use letters, digits and underscores.");
        }
        files.push((path, npy::write(&array)?));
    }
    // The libraries grow their vectors in a way that cannot fail gently.
    check_room(files.len(), &|index| 2 * (files[index].0.len() + RECORD_BYTES) + files[index].1.len())?;
    let archive =
        archived(&files, compressed).map_err(|cause| error!(Value, "A name is too long: {cause}"))?;
    file_of(&[&archive]).map(handed_over)
}

fn archived(files: &[(String, Array)], compressed: bool) -> std::result::Result<Vec<u8>, rawzip::Error> {
    let method = if compressed { CompressionMethod::DEFLATE } else { CompressionMethod::STORE };
    let room = files.iter().map(|(name, file)| 2 * name.len() + RECORD_BYTES + file.len()).sum();
    let mut archive = ZipArchiveWriter::new(Vec::with_capacity(room));
    for (name, file) in files {
        let path =
            if name.is_ascii() { EntryPath::verbatim(name.as_bytes()) } else { EntryPath::conformant(name) };
        let (mut entry, _) = archive.new_file(path).compression_method(method).start()?;
        let deflated = compressed.then(|| compress_to_vec(file.bytes(), LEVEL));
        entry.write_all(deflated.as_deref().unwrap_or(file.bytes()))?;
        entry.finish(DataDescriptorOutput::new(crc32(file.bytes()), file.len() as u64))?;
    }
    archive.finish()
}

/// A `.npy` file within an archive.
struct Member<'a> {
    name: String,
    stored: &'a [u8],
    is_deflated: bool,
    size: usize,
    checksum: u32,
}

/// For each array, gives its name and the results of `decode_npy`.
#[function("core.decode_npz", internal)]
fn decode_npz(file: &Value, #[default(None)] limits: &Value) -> Result<Value> {
    let (file, allowed) = (bytes_of(file)?, Allowance::of(limits)?);
    let members = members(file, &allowed)?;
    let (mut headers, mut strings) = (Vec::new(), [0, 0]);
    for member in &members {
        let header = member.header().map_err(|error| about(&member.name, error))?;
        strings = [0, 1].map(|index| strings[index] + header.strings()[index]);
        headers.push(header);
    }
    npy::check_strings(strings, &allowed)?;
    let mut arrays = Vec::new();
    for (member, header) in members.iter().zip(&headers) {
        let results = member.read(header).map_err(|error| about(&member.name, error))?;
        arrays.push(Value::List([vec![member.name.as_str().into()], results].concat()));
    }
    Ok(Value::List(arrays))
}

fn damaged() -> Error {
    error!(DataLoss, "It is damaged or cut short.")
}

fn members<'a>(file: &'a [u8], allowed: &Allowance) -> Result<Vec<Member<'a>>> {
    if !file.starts_with(b"PK") {
        bail!(DataLoss, "It is not a .npz file.");
    }
    let archive = ZipArchive::from_slice(file).map_err(|_| damaged())?;
    let (mut members, mut names) = (Vec::new(), FxHashSet::default());
    let (mut records, mut stored_total, mut total) = (0, 0, 0);
    for record in archive.entries() {
        let record = record.map_err(|_| damaged())?;
        records += 1;
        let path = String::from_utf8_lossy(record.file_path().as_bytes());
        if record.is_dir() || path.starts_with("__MACOSX/") {
            continue;
        }
        let name = path.strip_suffix(".npy").unwrap_or(&path).to_string();
        let is_deflated = record.compression_method() == CompressionMethod::DEFLATE;
        if record.flags().is_encrypted()
            || !is_deflated && record.compression_method() != CompressionMethod::STORE
        {
            bail!(DataLoss, "It has a password, or is compressed in a way that NumPy does not write.");
        }
        let (from, to) =
            archive.get_entry(record.wayfinder()).map_err(|_| damaged())?.compressed_data_range();
        let (stored, size) = (to - from, record.uncompressed_size_hint());
        let is_possible = if is_deflated { size <= stored * MOST_INFLATION } else { size == stored };
        // Members that share their bytes could stand for any amount.
        stored_total += stored;
        if !is_possible || stored_total > file.len() as u64 {
            return Err(damaged());
        }
        total += size;
        let most = allowed.bytes.min(u32::MAX.into());
        if total > most {
            bail!(DataLoss, "Its arrays take more than {} bytes.", grouped(most));
        } else if members.len() as u64 == allowed.arrays {
            bail!(DataLoss, "It holds more than {} arrays.", grouped(allowed.arrays));
        } else if !names.insert(name.clone()) {
            bail!(DataLoss, "It holds two arrays called \"{name}\".");
        }
        let stored = &file[from as usize..to as usize];
        members.push(Member { name, stored, is_deflated, size: size as usize, checksum: record.crc32() });
    }
    if records < archive.entries_hint() { Err(damaged()) } else { Ok(members) }
}

impl Member<'_> {
    fn inflate(&self, out: &mut [u8]) -> std::result::Result<usize, miniz_oxide::inflate::TINFLStatus> {
        decompress_slice_iter_to_slice(out, [self.stored].into_iter(), false, true)
    }

    fn header(&self) -> Result<Header> {
        if !self.is_deflated {
            return Header::read(self.stored, self.size);
        }
        let mut start = vec![0; self.size.min(npy_header::LONGEST)];
        match self.inflate(&mut start) {
            Ok(length) if length == self.size => {}
            Err(miniz_oxide::inflate::TINFLStatus::HasMoreOutput) => {}
            _ => return Err(damaged()),
        }
        Header::read(&start, self.size)
    }

    fn read(&self, header: &Header) -> Result<Vec<Value>> {
        let inflate =
            |out: &mut [u8]| if self.inflate(out) == Ok(self.size) { Ok(()) } else { Err(damaged()) };
        let inflated = self.is_deflated.then(|| Array::build(DType::UInt8, vec![self.size as i64], inflate));
        let inflated = inflated.transpose()?;
        let file = inflated.as_ref().map_or(self.stored, Array::bytes);
        if crc32(file) != self.checksum {
            bail!(DataLoss, "It is damaged: its checksum does not match.");
        }
        npy::read(header, file)
    }
}
