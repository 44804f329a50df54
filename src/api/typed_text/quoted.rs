//! Strings and bytes, with Python's prefixes and escapes.

use super::cursor::Cursor;
use crate::api::call::Value;
use crate::tensor::Result;

/// The string that starts here, if one does.
pub fn read(cursor: &mut Cursor) -> Result<Option<Value>> {
    let mut inside = *cursor;
    let prefix = inside.take_while(&mut |next| matches!(next, 'b' | 'B' | 'r' | 'R'));
    let has_prefix = |letter| prefix.bytes().any(|byte| byte.to_ascii_lowercase() == letter);
    let (is_bytes, is_raw) = (has_prefix(b'b'), has_prefix(b'r'));
    let closers: &[char] = match inside.take() {
        Some('\'') => &['\''],
        Some('"') => &['"'],
        Some('‘' | '’' | '‚') => &['’', '‘', '\''],
        Some('“' | '”' | '„') => &['”', '“', '"'],
        _ => return Ok(None),
    };
    let mut bytes = Vec::new();
    while inside.eat(closers).is_none() {
        let start = inside;
        let mut character = inside.take().ok_or_else(|| cursor.fail("a quote is never closed"))?;
        if character == '\\' && is_raw {
            bytes.push(b'\\');
            let Some(protected) = inside.take() else { continue };
            character = protected;
        } else if character == '\\' {
            character =
                escaped(&mut inside, is_bytes).ok_or_else(|| start.fail("this escape is malformed"))?;
            if is_bytes {
                bytes.push(character as u8);
                continue;
            }
        }
        bytes.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
    }
    *cursor = inside;
    Ok(Some(if is_bytes { Value::Bytes(bytes.into()) } else { (*String::from_utf8_lossy(&bytes)).into() }))
}

/// What follows a backslash stands for. Before an unknown letter, the backslash stands for itself.
fn escaped(cursor: &mut Cursor, is_bytes: bool) -> Option<char> {
    let (radix, most) = match cursor.peek()? {
        '0'..='7' => (8, 3),
        'x' => (16, 2),
        'u' if !is_bytes => (16, 4),
        'U' if !is_bytes => (16, 8),
        letter => {
            let known = b"abfnrtv\\'\"".iter().position(|&known| char::from(known) == letter);
            let Some(index) = known else { return Some('\\') };
            cursor.take();
            return Some(b"\x07\x08\x0c\n\r\t\x0b\\'\""[index].into());
        }
    };
    if radix == 16 {
        cursor.take();
    }
    let mut count = 0;
    let digits = cursor.take_while(&mut |next| {
        count += 1;
        count <= most && next.is_digit(radix)
    });
    let code = u32::from_str_radix(digits, radix).ok().filter(|_| radix == 8 || digits.len() == most)?;
    char::from_u32(code)
}
