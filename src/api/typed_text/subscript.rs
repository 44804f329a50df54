//! JavaScript's way to write what stands between Python's square brackets.

use crate::api::call::Value;
use crate::tensor::{Result, error};

/// Reads an integer, a slice such as `1:-1:2`, `...` or `None`.
pub fn parse_subscript(text: &str) -> Result<Value> {
    let unreadable =
        || error!(Value, "'{text}' is not an index. Write an integer, start:stop:step, ... or None.");
    let mut parts = [Value::None, Value::None, Value::None];
    let mut count = 0;
    for word in text.split(':').map(str::trim_ascii) {
        *parts.get_mut(count).ok_or_else(unreadable)? = match word {
            "..." if word == text.trim_ascii() => Value::Ellipsis,
            "None" | "null" | "newaxis" => Value::None,
            "" if word != text.trim_ascii() => Value::None,
            _ => Value::Int(word.parse().map_err(|_| unreadable())?),
        };
        count += 1;
    }
    Ok(if count == 1 { std::mem::take(&mut parts[0]) } else { Value::Slice(Box::new(parts)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn subscripts_read_as_in_python() {
        let cases =
            [("-1", "-1"), (" ... ", "Ellipsis"), ("None", "None"), ("::-1", "slice(None, None, -1)")];
        for (text, meaning) in cases {
            assert_eq!(parse_subscript(text).unwrap().repr(), meaning);
        }
        for text in ["", "1.5", "a:b", "1:2:3:4", "...:1"] {
            assert!(parse_subscript(text).is_err(), "{text}");
        }
    }
}
