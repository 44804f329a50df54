//! Strings, and conversions between them and numbers.

use crate::api::attributes::renamed;
use crate::api::prelude::*;
use crate::families::strings::{
    AS_STRING, AsString, ChangeCase, Join, Length, NUMBERS, STRING_JOIN, STRING_LENGTH, STRING_LOWER,
    STRING_TO_NUMBER, STRING_UPPER, Unit,
};
use crate::families::tensors::shape_of::OutType;
use crate::runtime::check_dtype_attr;

pub static FUNCTIONS: &[Function] = &[
    define(
        "strings.to_number(input, out_type: dtype = tf.float32, name=None)",
        "Reads each string as a number.",
        |args| to_number(&args[0], args),
    ),
    define(
        "compat.v1.string_to_number|compat.v1.strings.to_number(string_tensor=None, out_type: dtype = tf.float32, \
         name=None, input=None)",
        "Reads each string as a number.",
        |args| to_number(renamed(("input", &args[3]), ("string_tensor", args.first()))?, args),
    ),
    define(
        "strings.as_string|as_string(input, precision: int = -1, scientific: bool = False, shortest: bool = False, \
         width: int = -1, fill: text = '', name=None)",
        "Writes each element as a string.",
        as_string,
    ),
    define(
        "strings.join|compat.v1.string_join(inputs: tensors, separator: text = '', name=None)",
        "Joins several string tensors, element by element.",
        join,
    ),
    define(
        "strings.length(input, unit: text = 'BYTE', name=None)",
        "Counts each string's bytes or characters.",
        |args| {
            let unit = args[1].choice(STRING_LENGTH.name, "unit", Unit::Byte)?;
            Ok(call_op(&STRING_LENGTH, &[&args[0]], Length { unit }, args[2].name()?)?.into())
        },
    ),
    define(
        "strings.lower(input, encoding: text = '', name=None)",
        "Puts ASCII letters, or with 'utf-8' all letters, in lower case.",
        |args| change_case(&STRING_LOWER, args),
    ),
    define(
        "strings.upper(input, encoding: text = '', name=None)",
        "Puts ASCII letters, or with 'utf-8' all letters, in upper case.",
        |args| change_case(&STRING_UPPER, args),
    ),
];

fn to_number(input: &Value, args: &Args) -> Result<Value> {
    let dtype = args[1].optional_dtype()?.unwrap_or(DType::Float32);
    check_dtype_attr(&STRING_TO_NUMBER, &NUMBERS, dtype)?;
    Ok(call_op(&STRING_TO_NUMBER, &[input], OutType { out_type: dtype }, args[2].name()?)?.into())
}

fn as_string(args: &Args) -> Result<Value> {
    let [input, precision, scientific, shortest, width, fill, name] = args.take();
    let int = |value: &Value, name| value.given().map_or(Ok(-1), |value| value.int(name));
    let attrs = AsString {
        precision: int(precision, "precision")?,
        scientific: scientific.bool_attr("scientific")?,
        shortest: shortest.bool_attr("shortest")?,
        width: int(width, "width")?,
        fill: fill.text_attr("fill")?,
    };
    Ok(call_op(&AS_STRING, &[input], attrs, name.name()?)?.into())
}

fn join(args: &Args) -> Result<Value> {
    let [inputs, separator, name] = args.take();
    let (attrs, name) = (Join { separator: separator.text_attr("separator")? }, name.name()?);
    let inputs = match (inputs.items(), inputs.as_array()) {
        (Some(_), _) => inputs,
        // Eagerly, TensorFlow takes a tensor for the list of its rows.
        (_, Some(array)) if array.rank() > 0 && inputs.is_tensor() && context().is_eager() => {
            &Value::list(inputs.rows()?)
        }
        _ => bail!(Type, "Expected list for 'inputs' argument to 'string_join' Op, not {}.", inputs.repr()),
    };
    let rows = inputs.items().unwrap_or_default();
    for tensor in rows.iter().filter(|row| context().is_eager() && matches!(row, Value::Tensor(_))) {
        tensor.tensor_as(DType::String, "")?;
    }
    if rows.is_empty() {
        return Ok(apply(&STRING_JOIN, &[], attrs, name)?.into());
    }
    Ok(call_op(&STRING_JOIN, &[inputs], attrs, name)?.into())
}

fn change_case(op: &'static Op<ChangeCase>, args: &Args) -> Result<Value> {
    Ok(call_op(op, &[&args[0]], ChangeCase { encoding: args[1].text_attr("encoding")? }, args[2].name()?)?
        .into())
}
