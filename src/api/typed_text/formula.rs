//! Advice for text that is a formula, where only a value can stand.

use super::cursor::Cursor;
use super::quoted;

/// A longer text is data.
const LONGEST_FORMULA: usize = 200;

macro_rules! steps {
    ($($sign:literal => $step:literal),*) => {
        &[$(($sign, concat!(
            "There is no arithmetic in a field, which holds a value or a step's name. For `", $sign,
            "`, add the step `", $step, "` and use its name here."
        ))),*]
    };
}

/// A sign comes before any that it starts with.
const OPERATORS: &[(&str, &str)] = steps![
    "**" => "pow", "^" => "pow", "*" => "multiply", "//" => "floordiv", "/" => "divide", "%" => "floormod",
    "+" => "add", "-" => "subtract", "@" => "matmul", "==" => "equal", "!=" => "not_equal",
    "<=" => "less_equal", ">=" => "greater_equal", "<" => "less", ">" => "greater", "&" => "logical_and",
    "|" => "logical_or"
];
const PREFIXES: &[(&str, &str)] = steps!["-" => "negative", "~" => "logical_not"];
const CALL: &str = "A field holds a value or a step's name, and cannot call a function. Add the function as a \
    step of its own, and use that step's name here.";
const SUBSCRIPT: &str = "A field holds a value or a step's name. To take a part of a tensor, add the step `index` \
    and use its name here.";

/// What to do instead, if the text holds an operator, a call or a subscript.
pub fn advice(text: &str) -> Option<&'static str> {
    if text.len() > LONGEST_FORMULA || text.trim().contains(['\n', '\t']) {
        return None;
    }
    let mut cursor = Cursor::new(text);
    // The operand that has just ended, if one has.
    let mut operand = "";
    loop {
        let is_spaced = !cursor.skip_blanks(true).is_empty();
        let (rest, next) = (cursor.rest, cursor.peek()?);
        if let Some(advice) = advice_at(rest, operand, is_spaced) {
            return Some(advice);
        }
        if quoted::read(&mut cursor).ok()?.is_none() && word(&mut cursor).is_empty() {
            cursor.take();
            if !matches!(next, ')' | ']') {
                operand = "";
                continue;
            }
        }
        operand = &rest[..rest.len() - cursor.rest.len()];
    }
}

fn word<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    let is_number = cursor.peek().is_some_and(|first| first.is_ascii_digit() || first == '.');
    let mut previous = ' ';
    cursor.take_while(&mut |next| {
        let follows_exponent = matches!(std::mem::replace(&mut previous, next), 'e' | 'E');
        next.is_alphanumeric()
            || matches!(next, '.' | '_')
            || is_number && follows_exponent && matches!(next, '+' | '-')
    })
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && super::word::read(&mut Cursor::new(word)).is_err()
}

fn advice_at(rest: &str, operand: &str, is_spaced: bool) -> Option<&'static str> {
    if !is_spaced && is_name(operand) && rest.starts_with(['(', '[']) {
        return Some(if rest.starts_with('(') { CALL } else { SUBSCRIPT });
    }
    let signs = if operand.is_empty() { PREFIXES } else { OPERATORS };
    let (sign, advice) = signs.iter().find(|(sign, _)| rest.starts_with(sign))?;
    let mut after = Cursor::new(&rest[sign.len()..]);
    let is_detached = !after.skip_blanks(false).is_empty();
    let opens = after.rest.starts_with(['(', '[', '-']);
    let right = word(&mut after);
    // `-1`, `[1 -2]` and `1+2j` are values.
    let is_sign_of_number = matches!(*sign, "+" | "-")
        && !opens
        && !is_name(right)
        && !is_name(operand)
        && (operand.is_empty() || is_spaced && !is_detached || right.ends_with('j'));
    (!is_sign_of_number && (opens || !right.is_empty())).then_some(advice)
}
