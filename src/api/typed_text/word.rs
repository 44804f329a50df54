//! Numbers and named constants.

use super::cursor::Cursor;
use crate::api::call::Value;
use crate::format::text_repr;
use crate::format::{Precision, parse_float};
use crate::tensor::Result;

/// Editors and web pages turn a hyphen into the last two.
const SIGNS: &[char] = &['+', '-', '−', '–'];

pub fn read(cursor: &mut Cursor) -> Result<Value> {
    let value = signed(cursor)?;
    // A real number goes on only if an imaginary one follows: `[1 -2]` has two elements.
    let mut ahead = *cursor;
    ahead.skip_blanks(false);
    if let Some(real) = value.as_float()
        && let Some(sign) = ahead.eat(SIGNS)
    {
        ahead.skip_blanks(false);
        if let Some(Value::Complex(_, imaginary)) = meaning(spelling(&mut ahead), sign != '+') {
            *cursor = ahead;
            return Ok(Value::Complex(real, imaginary));
        }
    }
    Ok(value)
}

fn signed(cursor: &mut Cursor) -> Result<Value> {
    let start = *cursor;
    let is_negative = cursor.eat(SIGNS).is_some_and(|sign| sign != '+');
    let word = spelling(cursor);
    if word.is_empty() {
        return Err(start.unexpected("a value"));
    }
    meaning(word, is_negative).ok_or_else(|| {
        let shown = text_repr(word.char_indices().nth(40).map_or(word, |(end, _)| &word[..end]));
        start.fail(&format!("{shown} is not a number, True, False or None")).hint(
            "Put text in quotes, and leave out a table's title and header, or paste the table outside any \
             field. A whole number has no leading zero and no mark between thousands.",
        )
    })
}

fn spelling<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let is_decimal = cursor.peek().is_some_and(|first| first.is_ascii_digit() || first == '.')
        && !matches!(cursor.rest.as_bytes(), [b'0', b'x' | b'X', ..]);
    let mut previous = ' ';
    cursor.take_while(&mut |next| {
        let follows_exponent = matches!(std::mem::replace(&mut previous, next), 'e' | 'E');
        match next {
            'x' | 'X' => !is_decimal,
            _ if SIGNS.contains(&next) => is_decimal && follows_exponent,
            _ => {
                next.is_ascii_alphanumeric() || matches!(next, '.' | '_' | '∞' | 'À'..='Ö' | 'Ø'..='\u{1fff}')
            }
        }
    })
}

fn meaning(word: &str, is_negative: bool) -> Option<Value> {
    let mut plain = String::new();
    for character in word.chars() {
        match character {
            '_' if !plain.is_empty() => {}
            '−' | '–' => plain.push('-'),
            '∞' => plain += "inf",
            _ => plain.push(character.to_ascii_lowercase()),
        }
    }
    let modules = ["np.", "numpy.", "math.", "tf."];
    let word = modules.iter().find_map(|module| plain.strip_prefix(module)).unwrap_or(&plain);
    let float = |digits: &str| {
        parse_float(digits, Precision::FLOAT64).map(|value| if is_negative { -value } else { value })
    };
    let (radix, digits) = match word.as_bytes() {
        b"true" | b"false" if !is_negative => return Some(Value::Bool(word == "true")),
        b"none" | b"null" | b"newaxis" if !is_negative => return Some(Value::None),
        [.., b'j'] => return Some(Value::Complex(0.0, float(&word[..word.len() - 1])?)),
        [b'0', b'x', ..] => (16, &word[2..]),
        [b'0', b'o', ..] => (8, &word[2..]),
        [b'0', b'b', ..] => (2, &word[2..]),
        _ if !word.bytes().all(|byte| byte.is_ascii_digit()) => return float(word).map(Value::Float),
        // As in Python. It also keeps `1,000` from passing for two numbers.
        [b'0', _, ..] => return None,
        _ => (10, word),
    };
    Some(match u64::from_str_radix(digits, radix) {
        Ok(magnitude) if is_negative && magnitude <= 1 << 63 => Value::Int((magnitude as i64).wrapping_neg()),
        Ok(magnitude) if !is_negative => magnitude.try_into().map_or(Value::UInt(magnitude), Value::Int),
        _ => Value::HugeInt(float(word)?),
    })
}
