//! Tensors by name, as safetensors: the length of a JSON header, the header, and the elements without a gap.
//! github.com/huggingface/safetensors#format

use serde_json::Value as Json;

use super::{
    about, array_of, bytes_of, element_count, file_of, grouped, handed_over, named_arrays, unquantized,
};
use crate::api::prelude::*;

pub static FUNCTIONS: Functions = functions![Internal: encode_safetensors, decode_safetensors];

/// In the order in which the safetensors package writes them, which keeps every tensor aligned.
const DTYPES: [(DType, &str); 14] = [
    (DType::UInt64, "U64"),
    (DType::Int64, "I64"),
    (DType::Float64, "F64"),
    (DType::Complex64, "C64"),
    (DType::Float32, "F32"),
    (DType::UInt32, "U32"),
    (DType::Int32, "I32"),
    (DType::BFloat16, "BF16"),
    (DType::Float16, "F16"),
    (DType::UInt16, "U16"),
    (DType::Int16, "I16"),
    (DType::Int8, "I8"),
    (DType::UInt8, "U8"),
    (DType::Bool, "BOOL"),
];
const METADATA: &str = "__metadata__";
/// Room for about 100,000 tensors. Parsed, JSON takes many times its size.
const LONGEST_HEADER: u64 = 10_000_000;

#[function("core.encode_safetensors", internal)]
fn encode_safetensors(tensors: &Value) -> Result<Value> {
    let arrays = named_arrays(tensors)?;
    let mut order = std::collections::BTreeMap::new();
    for (name, array) in &arrays {
        let dtype = unquantized(array.dtype());
        let Some(place) = DTYPES.iter().position(|&(known, _)| known == dtype) else {
            let error = error!(Type, "Safetensors cannot hold the dtype {dtype}.").hint("A .npz file can.");
            return Err(about(name, error));
        };
        if *name == METADATA {
            bail!(Value, "Safetensors keeps the name {METADATA} for itself.");
        }
        order.insert((place, *name), array);
    }
    let (mut entries, mut parts, mut end) = (Vec::new(), Vec::new(), 0);
    for ((place, name), array) in order {
        let dims: Vec<String> = array.shape().iter().map(i64::to_string).collect();
        let (name, dtype, shape, start) = (Json::from(name), DTYPES[place].1, dims.join(","), end);
        end += array.bytes().len() as u64;
        entries.push(format!(
            r#"{name}:{{"dtype":"{dtype}","shape":[{shape}],"data_offsets":[{start},{end}]}}"#
        ));
        parts.push(array.bytes());
    }
    let mut header = format!("{{{}}}", entries.join(",")).into_bytes();
    header.resize(header.len().next_multiple_of(8), b' ');
    if header.len() as u64 > LONGEST_HEADER {
        bail!(Value, "The names and shapes take more than {} bytes.", grouped(LONGEST_HEADER));
    }
    file_of(&[vec![&(header.len() as u64).to_le_bytes()[..], &header], parts].concat()).map(handed_over)
}

/// Gives a pair of a name and a tensor for each.
#[function("core.decode_safetensors", internal)]
fn decode_safetensors(file: &Value) -> Result<Value> {
    let Some((length, rest @ [b'{', ..])) = bytes_of(file)?.split_first_chunk() else {
        bail!(DataLoss, "It is not a safetensors file.");
    };
    let length = u64::from_le_bytes(*length);
    if length > rest.len() as u64 {
        let (length, found) = (grouped(length), grouped(rest.len() as u64));
        bail!(DataLoss, "It is cut short: its header needs {length} bytes, and {found} follow.");
    } else if length > LONGEST_HEADER {
        bail!(DataLoss, "Its header has more than {} bytes.", grouped(LONGEST_HEADER));
    }
    let (header, data) = rest.split_at(length as usize);
    let Ok(Json::Object(header)) = serde_json::from_slice(header) else {
        bail!(DataLoss, "Its header is damaged.");
    };
    let (mut entries, mut places) = (Vec::new(), Vec::new());
    for (name, fields) in header.iter().filter(|(name, _)| *name != METADATA) {
        let (dtype, dims, place) = entry(fields).map_err(|error| about(name, error))?;
        entries.push((name, dtype, dims, place));
        places.push(place);
    }
    places.sort_unstable();
    let Some(end) = places.iter().try_fold(0, |reached, &[start, end]| (start == reached).then_some(end))
    else {
        bail!(DataLoss, "Its tensors overlap, or have a gap between them.");
    };
    if end != data.len() as u64 {
        let state = if end > data.len() as u64 { "cut short" } else { "too long" };
        let (needed, found) = (grouped(end), grouped(data.len() as u64));
        bail!(DataLoss, "It is {state}: its tensors need {needed} bytes, and {found} follow.");
    }
    let mut pairs = Vec::new();
    for (name, dtype, dims, [start, end]) in entries {
        let array = array_of(dtype, dims, &data[start as usize..end as usize])?;
        pairs.push(Value::List(vec![name.as_str().into(), Tensor::from(array).into()]));
    }
    Ok(Value::List(pairs))
}

/// A tensor's dtype and shape, and where its bytes start and end.
fn entry(fields: &Json) -> Result<(DType, Vec<i64>, [u64; 2])> {
    let numbers = |key: &str| -> Option<Vec<i64>> {
        fields[key].as_array()?.iter().map(|number| number.as_i64().filter(|&number| number >= 0)).collect()
    };
    let offsets = numbers("data_offsets");
    let (Some(name), Some(dims), Some(&[start, end])) =
        (fields["dtype"].as_str(), numbers("shape"), offsets.as_deref())
    else {
        bail!(DataLoss, "Its entry in the header is damaged.");
    };
    let Some(&(dtype, _)) = DTYPES.iter().find(|&&(_, known)| known == name) else {
        bail!(DataLoss, "It holds values of type {name}, for which Tensorpad has no dtype.");
    };
    let needed = element_count(&dims)? * dtype.width() as u64;
    if end - start != needed as i64 {
        bail!(DataLoss, "Its shape needs {} bytes, and its offsets are {start} and {end}.", grouped(needed));
    }
    Ok((dtype, dims, [start as u64, end as u64]))
}
