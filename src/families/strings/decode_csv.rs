//! Reading lines of comma-separated values into one tensor for each column.

use super::common::{MIXED, STRING};
use super::to_number::number_bits;
use crate::api::prelude::*;
use crate::op::checks::check_room;
use crate::op::{Call, Compute, Effect, Gradient, Types, attributes};
use crate::runtime::{apply_all, check_dtype_attr};
use crate::tensor::{Bytes, Spec};

pub static FUNCTIONS: Functions = functions![Strings: decode_csv, decode_csv_v1];

/// Splits lines of comma-separated values into columns. Each default gives a column's dtype, and its value where
/// a field is empty. A column with an empty default is required.
///
/// ```python
/// tf.io.decode_csv(["tea,2.5", "milk,"], ["", 0.5])[1]  # [2.5, 0.5]
/// ```
#[function("io.decode_csv", step = "columns")]
fn decode_csv(
    #[start("[\"tea,2.5\", \"milk,\"]")] records: TensorLike,
    #[start("[\"\", 0.5]")] record_defaults: TensorsLike,
    #[default(",")] field_delim: Option<&str>,
    #[default(true)] use_quote_delim: Unchecked<bool>,
    #[default("")] na_value: Unchecked<&str>,
    select_cols: Option<Integers>,
    name: Name,
) -> Result<Vec<Tensor>> {
    let defaults = match record_defaults.items() {
        Some(defaults) => defaults.to_vec(),
        None if record_defaults.as_array().is_some_and(|array| array.rank() > 0) && context().is_eager() => {
            record_defaults.rows()?.into_iter().map(Value::from).collect()
        }
        None => bail!(
            Type,
            "Expected list for 'record_defaults' argument to 'DecodeCSV' Op, not {}.",
            record_defaults.repr()
        ),
    };
    let attrs = Csv {
        select_cols: select_cols.map(|columns| selected(&columns, defaults.len())).transpose()?,
        field_delim: field_delim.unwrap_or(",").into(),
        use_quote_delim: use_quote_delim.is_none() || use_quote_delim.bool_attr("use_quote_delim")?,
        na_value: na_value.text_attr("na_value")?,
    };
    match defaults.len() {
        0 if context().is_eager() => {
            bail!(InvalidArgument, "Length for attr 'OUT_TYPE' of 0 must be at least minimum 1")
        }
        0 => bail!(Value, "Attr 'OUT_TYPE' of 'DecodeCSV' Op passed list of length 0 less than minimum 1."),
        _ => {}
    }
    let scope = name_scope(&name, DECODE_CSV.name)?;
    let mut inputs = vec![records.tensor_like(DType::String, "records")?];
    for (column, default) in defaults.iter().enumerate() {
        inputs.push(default.tensor(&format!("record_defaults_{column}"))?);
        check_dtype_attr(&DECODE_CSV, &COLUMNS, inputs[column + 1].dtype())?;
    }
    apply_all(&DECODE_CSV, &inputs.iter().collect::<Vec<_>>(), attrs, &scope.name)
}

/// Splits lines of comma-separated values into columns.
///
/// ```python
/// tf.compat.v1.decode_csv("1.5;2.5", [0.5, 0.5], ";")[0]  # 1.5
/// ```
#[function("compat.v1.decode_csv", "compat.v1.io.decode_csv", step = "columns")]
fn decode_csv_v1(
    #[start("[\"tea,2.5\", \"milk,\"]")] records: TensorLike,
    #[start("[\"\", 0.5]")] record_defaults: TensorsLike,
    #[default(",")] field_delim: Option<&str>,
    #[default(true)] use_quote_delim: Unchecked<bool>,
    name: Name,
    #[default("")] na_value: Unchecked<&str>,
    select_cols: Option<Integers>,
) -> Result<Vec<Tensor>> {
    decode_csv(records, record_defaults, field_delim, use_quote_delim, na_value, select_cols, name)
}

fn selected(columns: &Value, count: usize) -> Result<Vec<i64>> {
    let columns = columns.ints("select_cols")?;
    match columns.first() {
        _ if !columns.is_sorted_by(|left, right| left < right) => {
            bail!(Value, "select_cols is not strictly increasing.")
        }
        Some(..0) => bail!(Value, "select_cols contains negative values."),
        _ if columns.len() != count => {
            bail!(Value, "Length of select_cols and record_defaults do not match.")
        }
        _ => Ok(columns),
    }
}

attributes! { Csv { field_delim: String, use_quote_delim: bool, na_value: String, select_cols: Option<Vec<i64>> } }

static COLUMNS: Types = Types::of("OUT_TYPE", "float, double, int32, int64, string");

static DECODE_CSV: Op<Csv> = Op {
    name: "DecodeCSV",
    inputs: &[("records", &STRING), ("record_defaults*", &MIXED)],
    compute: Compute::Many { infer, kernel },
    effect: Effect::Pure,
    gradient: Gradient::Unregistered,
};

fn infer(call: &Call<Csv>) -> Result<Vec<Spec>> {
    let column = |default: &&Tensor| {
        default.shape().require_rank_at_most(1)?;
        if default.rank() == Some(1) && default.shape().dim(0) > 1 {
            bail!(Value, "Shape of a default must be a length-0 or length-1 vector, or a scalar.");
        }
        Ok(Spec::new(default.dtype(), call.shape(0)))
    };
    call.inputs[1..].iter().map(column).collect()
}

fn kernel(call: &Call<Csv>) -> Result<Vec<Array>> {
    let &[delimiter] = call.attrs.field_delim.as_bytes() else {
        bail!(InvalidArgument, "field_delim should be only 1 char");
    };
    let (records, count) = (call.array(0), call.inputs.len() - 1);
    for column in 0..count {
        call.check_rank(column + 1, 0, Some(1), "Each record default should be at most rank 1")?;
        if let size @ 2.. = call.array(column + 1).len() {
            bail!(InvalidArgument, "There should only be 1 default per field but field {column} has {size}");
        }
    }
    check_room(records.len().saturating_mul(count), &|cell| records.string(cell / count).len() / count + 8)?;
    let mut columns = vec![Vec::new(); count];
    for record in 0..records.len() {
        let fields = fields(&records.string(record), delimiter, call.attrs)?;
        if fields.len() != count {
            bail!(InvalidArgument, "Expect {count} fields but have {} in record {record}", fields.len());
        }
        for (column, field) in fields.iter().enumerate() {
            columns[column].push(cell(call, field, record, column)?);
        }
    }
    let gathered = |(column, cells): (usize, Vec<Bytes>)| match call.dtype(column + 1) {
        DType::String => Array::from_strings(records.shape().to_vec(), &mut |at| Ok(cells[at].clone())),
        dtype => Array::from_elements(dtype, records.shape().to_vec(), dtype.element(), &cells.concat()),
    };
    columns.into_iter().enumerate().map(gathered).collect()
}

/// A field's string, or the storage of its number.
fn cell(call: &Call<Csv>, field: &[u8], record: usize, column: usize) -> Result<Bytes> {
    let (default, dtype) = (call.array(column + 1), call.dtype(column + 1));
    let is_missing = field.is_empty() || field == call.attrs.na_value.as_bytes();
    Ok(match (is_missing, dtype) {
        (true, _) if default.is_empty() => {
            bail!(InvalidArgument, "Field {column} is required but missing in record {record}!")
        }
        (true, DType::String) => default.string(0),
        (true, _) => default.bytes().into(),
        (false, DType::String) => field.into(),
        (false, _) => match number_bits(field, dtype) {
            Some(bits) => bits.to_le_bytes()[..dtype.width()].into(),
            None => bail!(
                InvalidArgument,
                "Field {column} in record {record} is not a valid {}: {}",
                dtype.kernel_name(),
                String::from_utf8_lossy(field)
            ),
        },
    })
}

/// The selected fields of a record. What follows the last of them is not read.
fn fields(record: &[u8], delimiter: u8, csv: &Csv) -> Result<Vec<Vec<u8>>> {
    let (mut fields, mut rest, mut column) = (Vec::new(), record, 0);
    let is_selected = |column| csv.select_cols.as_ref().is_none_or(|all| all.binary_search(&column).is_ok());
    while csv.select_cols.as_ref().is_none_or(|all| fields.len() < all.len()) {
        let field;
        (field, rest) = match rest {
            [] => {
                fields.extend((record.last() == Some(&delimiter) && is_selected(column)).then(Vec::new));
                break;
            }
            [b'\n' | b'\r', after @ ..] => {
                rest = after;
                continue;
            }
            [b'"', after @ ..] if csv.use_quote_delim => quoted(after, delimiter)?,
            _ => {
                let end = rest.iter().position(|&byte| byte == delimiter).unwrap_or(rest.len());
                if rest[..end]
                    .iter()
                    .any(|&byte| matches!(byte, b'\n' | b'\r') || byte == b'"' && csv.use_quote_delim)
                {
                    bail!(InvalidArgument, "Unquoted fields cannot have quotes/CRLFs inside");
                }
                (rest[..end].to_vec(), rest.get(end + 1..).unwrap_or_default())
            }
        };
        fields.extend(is_selected(column).then_some(field));
        column += 1;
    }
    Ok(fields)
}

/// A field from after its opening quote, and what follows its delimiter.
fn quoted(mut rest: &[u8], delimiter: u8) -> Result<(Vec<u8>, &[u8])> {
    let mut field = Vec::new();
    loop {
        rest = match rest {
            [b'"'] => return Ok((field, &[])),
            [b'"', next, after @ ..] if *next == delimiter => return Ok((field, after)),
            [byte @ b'"', b'"', after @ ..] | [byte @ (..b'"' | b'#'..), after @ ..] => {
                field.push(*byte);
                after
            }
            [] => bail!(InvalidArgument, "Quoted field has to end with quote followed by delim or end"),
            _ => bail!(InvalidArgument, "Quote inside a string has to be escaped by another quote"),
        };
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::check;

    #[test]
    fn reads_quotes_and_defaults() {
        check(
            "io.decode_csv",
            &[
                (r#"['"a,""b",1', 'c,'], ['', 7]"#, r#"string [b'a,"b', b'c']; int32 [1, 7]"#),
                ("'1,x,3', [0, 0], ',', True, '', [0, 2]", "int32 1; int32 3"),
                ("'1,', [0, []]", "InvalidArgumentError: Field 1 is required but missing in record 0!"),
            ],
        );
    }
}
