//! Numbers in strings, against the standard library's reader and printer.

use std::fmt::Debug;
use std::str::FromStr;

use tensorpad::{DType, Element, Value, named};

use crate::{Draw, attempt};

fn read<T: Element>(text: &str, dtype: DType) -> Option<T> {
    attempt("strings.to_number", (text, dtype)).ok().map(|number| number.to_vec().unwrap().remove(0))
}

fn assert_reads_as_std_does<T: Element + FromStr + Debug>(text: &str, dtype: DType) {
    let expected = text.trim_matches(|blank| matches!(blank, ' ' | '\t'..='\r')).parse::<T>().ok();
    assert_eq!(format!("{:?}", read::<T>(text, dtype)), format!("{expected:?}"));
}

/// A finite float64 of any size, or one within float32's range.
fn float(draw: &mut Draw) -> f64 {
    let bits = draw.bits() & !(1 << draw.pick(&[62, 61, 53])) & !(1 << draw.pick(&[30, 29, 24]));
    if draw.one_in(4) { f64::from_bits(bits) } else { f32::from_bits(bits as u32).into() }
}

pub fn decimal(draw: &mut Draw) -> bool {
    let narrow = float(draw) as f32;
    let mut text = match draw.below(4) {
        0 => draw.integer().to_string(),
        1 => draw.word("inf|-Infinity|nan|.5|5.|4.9e-324|1.7976931348623158e308|18446744073709551615").into(),
        // Exactly between two float32 values, where the last of many digits decides.
        2 => format!("{:.160e}", f64::from(narrow).midpoint(narrow.next_up().into())),
        _ => format!("{:e}", float(draw)),
    };
    if !draw.one_in(4) {
        text = draw.mutated(&text, "0|1|5|9|00000000|.|e|E|-|+| |\t");
    }
    assert_reads_as_std_does::<f32>(&text, DType::Float32);
    assert_reads_as_std_does::<f64>(&text, DType::Float64);
    assert_reads_as_std_does::<i32>(&text, DType::Int32);
    assert_reads_as_std_does::<u64>(&text, DType::UInt64);
    text.parse::<f64>().is_ok()
}

/// Up to 128 bits, which a cast rounds correctly, with the point anywhere among them.
pub fn hexadecimal(draw: &mut Draw) -> bool {
    let sparse =
        |draw: &mut Draw| draw.several(4, |draw| 1_u128 << draw.below(127)).into_iter().fold(0, |a, b| a | b);
    let whole = if draw.one_in(2) { sparse(draw) } else { u128::from(draw.bits()) << draw.below(60) };
    let zeros = "0".repeat(draw.pick(&[0, 1, 300]));
    let digits = format!("{zeros}{whole:x}{zeros}");
    let (before, after) = digits.split_at(draw.below(digits.len() + 1));
    let text = format!("0x{before}.{after}p{}", 4 * (after.len() as i64 - zeros.len() as i64));
    assert_eq!(read(&text, DType::Float64), Some(whole as f64));
    assert_eq!(read(&text, DType::Float32), Some(whole as f32));
    read::<f64>(&draw.mutated(&text, "0|f|8|.|p|-|+|x|9999999999|nan("), DType::Float64).is_some()
}

/// A tensor prints digits that read back, `as_string` agrees with `format!`, and any format gives its width.
pub fn printed(draw: &mut Draw) -> bool {
    let (wide, precision) = (float(draw), draw.below(30));
    let tensor = Value::tensor(&[wide], &[]).unwrap();
    let shown =
        |tensor: &Value| tensor.to_string()["tf.Tensor(".len()..].split(',').next().unwrap().to_string();
    assert_eq!(shown(&tensor).parse(), Ok(wide));
    assert_eq!(shown(&Value::tensor(&[wide as f32], &[]).unwrap()).parse(), Ok(wide as f32));
    let fixed = attempt("as_string", (&tensor, precision as i64)).unwrap();
    assert_eq!(fixed.to_vec::<Vec<u8>>().unwrap(), [format!("{wide:.precision$}").into_bytes()]);

    let dtype = draw.word("float16|bfloat16|float32|float64|int8|uint64|complex64");
    let width = draw.pick(&[-1, 0, 7, 40, i64::MIN]);
    let format = (
        attempt("cast", (tensor, dtype)).unwrap(),
        named("precision", draw.integer()),
        named(draw.word("scientific|shortest"), draw.one_in(2)),
        named("width", width),
        named("fill", draw.word("| |0|+|-|#|é|00")),
    );
    let Ok(written) = attempt("as_string", format) else { return false };
    assert!(written.to_vec::<Vec<u8>>().unwrap()[0].len() as i64 >= width);
    true
}
