//! Python's `repr` of text and bytes.

pub fn text_repr(text: &str) -> String {
    quoted("", text.as_bytes(), &mut text.chars(), is_printable)
}

pub fn bytes_repr(bytes: &[u8]) -> String {
    quoted("b", bytes, &mut bytes.iter().map(|&byte| char::from(byte)), |character| {
        matches!(character, ' '..='~')
    })
}

/// Python escapes controls, spaces other than the plain one, invisible marks and private use.
fn is_printable(character: char) -> bool {
    !matches!(
        u32::from(character),
        ..0x20 | 0x7f..=0xa0 | 0xad | 0x2000..=0x200f | 0x2028..=0x202f | 0x205f..=0x206f | 0x3000
            | 0xe000..=0xf8ff | 0xfeff | 0xf0000..
    )
}

fn quoted(
    prefix: &str,
    bytes: &[u8],
    characters: &mut dyn Iterator<Item = char>,
    is_printable: fn(char) -> bool,
) -> String {
    let quote = if bytes.contains(&b'\'') && !bytes.contains(&b'"') { '"' } else { '\'' };
    let mut text = String::from(prefix);
    text.push(quote);
    for character in characters {
        match (character, u32::from(character)) {
            ('\t', _) => text += "\\t",
            ('\n', _) => text += "\\n",
            ('\r', _) => text += "\\r",
            _ if is_printable(character) => {
                if character == quote || character == '\\' {
                    text.push('\\');
                }
                text.push(character);
            }
            (_, code @ ..0x100) => text += &format!("\\x{code:02x}"),
            (_, code @ ..0x10000) => text += &format!("\\u{code:04x}"),
            (_, code) => text += &format!("\\U{code:08x}"),
        }
    }
    text.push(quote);
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_and_escapes_are_pythons() {
        assert_eq!(text_repr("it's é\u{a0}\u{200b}\n"), r#""it's é\xa0\u200b\n""#);
        assert_eq!(text_repr("'\"\\"), r#"'\'"\\'"#);
        assert_eq!(bytes_repr("é\0\t".as_bytes()), r"b'\xc3\xa9\x00\t'");
    }
}
