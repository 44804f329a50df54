//! Values as people type them: Python's literals, NumPy's printed arrays and a spreadsheet's rows.

mod cursor;
mod formula;
mod lines;
mod quoted;
mod subscript;
#[cfg(test)]
mod tests;
mod word;

use super::call::Value;
use crate::tensor::Result;
use crate::tensor::shape::MAX_RANK;
use cursor::Cursor;
use lines::Line;
pub use subscript::parse_subscript;

/// Reads one value. Several without brackets are a list, and several lines of those are its rows.
pub fn parse(text: &str) -> Result<Value> {
    rows(text).map_err(|error| match formula::advice(text) {
        Some(advice) => error.hint(advice),
        None => error,
    })
}

fn rows(text: &str) -> Result<Value> {
    let mut cursor = Cursor::new(text);
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    loop {
        let blanks = cursor.skip_blanks(true);
        if cursor.rest.is_empty() && !rows.is_empty() {
            break;
        }
        let start = cursor;
        let (items, is_single) = sequence(&mut cursor, None, 0)?;
        lines.try_reserve(1)?;
        lines.push(Line::new(blanks, start, cursor, items.len()));
        rows.try_reserve(1)?;
        rows.push(grouped(items, is_single, Value::List));
    }
    lines::refuse_empty_edges(&lines)?;
    let is_single = rows.len() == 1;
    Ok(grouped(rows, is_single, Value::List))
}

fn grouped(mut items: Vec<Value>, is_single: bool, group: fn(Vec<Value>) -> Value) -> Value {
    if is_single { items.pop().unwrap_or_default() } else { group(items) }
}

/// The items up to `closer`, or else to the end of the line, and whether one stands there alone.
fn sequence(cursor: &mut Cursor, closer: Option<char>, depth: usize) -> Result<(Vec<Value>, bool)> {
    let opening = *cursor;
    let mut items = Vec::new();
    let mut first_separator = None;
    let mut separator = None;
    loop {
        let before = *cursor;
        // Python lets a line go on after a comma.
        let blanks = cursor.skip_blanks(closer.is_some() || separator == Some(','));
        let has_ended = match closer {
            Some(_) if cursor.rest.is_empty() => return Err(opening.fail("a bracket is never closed")),
            Some(_) => cursor.peek() == closer,
            None => !items.is_empty() && matches!(cursor.peek(), None | Some('\n' | '\r')),
        };
        if has_ended && separator != Some('x') {
            cursor.eat(&[closer.unwrap_or('\n')]);
            let is_single = items.len() == 1 && separator.is_none();
            return Ok((items, is_single));
        }
        if !items.is_empty() && separator.is_none() {
            separator = mark(cursor);
            if separator.is_some() {
                continue;
            }
            let tabs = blanks.bytes().filter(|&byte| byte == b'\t' && closer.is_none()).count();
            if blanks.is_empty() {
                return Err(cursor.unexpected("a comma"));
            } else if tabs > 1 {
                return Err(before.fail("a cell is empty"));
            }
            separator = Some(if tabs == 1 { '\t' } else { ' ' });
        }
        let start = *cursor;
        items.try_reserve(1)?;
        items.push(item(cursor, depth)?);
        if let Some(separator) = separator.take()
            && *first_separator.get_or_insert(separator) != separator
        {
            return Err(start.fail("this value is not separated like those before it").hint(
                "Put the same separator between all values. Write decimals with a point, and thousands \
                 with no mark.",
            ));
        }
    }
}

/// Takes a comma, a semicolon or the `x` of `2x3`.
fn mark(cursor: &mut Cursor) -> Option<char> {
    let mut after = *cursor;
    if after.eat(&['x', 'X', '×']).is_some() && !after.peek().is_some_and(|next| next.is_ascii_alphabetic())
    {
        *cursor = after;
        return Some('x');
    }
    cursor.eat(&[',', ';'])
}

/// A value, or a slice of up to three.
fn item(cursor: &mut Cursor, depth: usize) -> Result<Value> {
    let mut parts = [Value::None, Value::None, Value::None];
    for (index, part) in parts.iter_mut().enumerate() {
        let mut ahead = *cursor;
        ahead.skip_blanks(false);
        let is_absent = match ahead.peek() {
            Some(':') => true,
            None | Some(',' | ']' | ')') => index > 0,
            _ => false,
        };
        if !is_absent {
            *part = atom(&mut ahead, depth)?;
            *cursor = ahead;
            ahead.skip_blanks(false);
        }
        if index < 2 && ahead.eat(&[':']).is_some() {
            *cursor = ahead;
        } else if index == 0 {
            return Ok(std::mem::take(part));
        } else {
            break;
        }
    }
    Ok(Value::Slice(Box::new(parts)))
}

fn atom(cursor: &mut Cursor, depth: usize) -> Result<Value> {
    if depth > MAX_RANK {
        return Err(cursor.fail("brackets are nested deeper than any tensor's rank"));
    }
    if let Some(rest) = cursor.rest.strip_prefix("...") {
        cursor.rest = rest;
        return Ok(Value::Ellipsis);
    }
    Ok(match cursor.eat(&['[', '(', '?', '…']) {
        Some('[') => Value::List(sequence(cursor, Some(']'), depth + 1)?.0),
        Some('(') => {
            let (items, is_single) = sequence(cursor, Some(')'), depth + 1)?;
            grouped(items, is_single, Value::Tuple)
        }
        Some('?') => Value::None,
        Some(_) => Value::Ellipsis,
        None => match quoted::read(cursor)? {
            Some(string) => string,
            None => word::read(cursor)?,
        },
    })
}
