//! Sets of characters: `[a-z]`, `\d`, `[:alpha:]` and `\p{Greek}`.

use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, ClassUnicode, ClassUnicodeRange, Hir, HirKind};

use crate::cursor::{Cursor, Parsed};

/// About what a class takes in an expression, apart from its ranges.
const CLASS_BYTES: usize = 256;
const BAD_RANGE: &str = "invalid character class range";

/// Each holds pairs of a first and a last character. As in RE2, none goes beyond ASCII.
const POSIX: [(&str, &str); 14] = [
    ("alnum", "09AZaz"),
    ("alpha", "AZaz"),
    ("ascii", "\0\x7f"),
    ("blank", "\t\t  "),
    ("cntrl", "\0\x1f\x7f\x7f"),
    ("digit", "09"),
    ("graph", "!~"),
    ("lower", "az"),
    ("print", " ~"),
    ("punct", "!/:@[`{~"),
    ("space", "\t\r  "),
    ("upper", "AZ"),
    ("word", "09AZ__az"),
    ("xdigit", "09AFaf"),
];
const PERL: [(&str, &str, &str); 3] =
    [("\\d", "\\D", "09"), ("\\s", "\\S", "\t\n\x0c\r  "), ("\\w", "\\W", "09AZ__az")];

fn of_pairs(pairs: &str) -> ClassUnicode {
    let ranges =
        pairs.as_bytes().chunks(2).map(|pair| ClassUnicodeRange::new(pair[0].into(), pair[1].into()));
    ClassUnicode::new(ranges)
}

/// The characters between two code points. Surrogates are left out.
pub fn between(first: u32, last: u32) -> ClassUnicode {
    let (first, last) =
        (char::from_u32(first).unwrap_or('\u{e000}'), char::from_u32(last).unwrap_or('\u{d7ff}'));
    ClassUnicode::new((first <= last).then(|| ClassUnicodeRange::new(first, last)))
}

/// Adds the other cases of its letters if `folds`, and only then takes the complement if `negates`.
pub fn finished(
    cursor: &mut Cursor,
    mut class: ClassUnicode,
    folds: bool,
    negates: bool,
) -> Parsed<ClassUnicode> {
    cursor.spend(CLASS_BYTES + size_of_val(class.ranges()))?;
    if folds {
        cursor.spend(class.iter().map(ClassUnicodeRange::len).sum())?;
        class.case_fold_simple();
    }
    if negates {
        class.negate();
    }
    Ok(class)
}

/// `\d`, `\pL` and their like, if one comes next.
pub fn escaped(cursor: &mut Cursor, folds: bool) -> Parsed<Option<ClassUnicode>> {
    let start = cursor.rest;
    for (plain, negated, pairs) in PERL {
        if cursor.eat(plain) || cursor.eat(negated) {
            return finished(cursor, of_pairs(pairs), folds, start.starts_with(negated)).map(Some);
        }
    }
    if !cursor.eat("\\p") && !cursor.eat("\\P") {
        return Ok(None);
    }
    let mut name = cursor.take().map(String::from).unwrap_or_default();
    if name == "{" {
        let (inside, rest) = cursor.rest.split_once('}').ok_or_else(|| format!("{BAD_RANGE}: {start}"))?;
        (name, cursor.rest) = (inside.into(), rest);
    }
    let class =
        property(name.strip_prefix('^').unwrap_or(&name)).ok_or_else(|| cursor.fault(BAD_RANGE, start))?;
    finished(cursor, class, folds, start.starts_with("\\P") != name.starts_with('^')).map(Some)
}

/// RE2 knows the general categories by their short names, and the scripts.
fn property(name: &str) -> Option<ClassUnicode> {
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let pattern = match name {
        _ if !is_name => return None,
        "Any" => return Some(between(0, char::MAX.into())),
        "Cs" => return Some(ClassUnicode::empty()),
        "Cn" | "LC" => return None,
        // RE2 leaves out the code points that are not assigned.
        "C" => r"[\p{Cc}\p{Cf}\p{Co}]".into(),
        _ if name.len() <= 2 && name != "Yi" => format!(r"\p{{gc={name}}}"),
        _ => format!(r"\p{{sc={name}}}"),
    };
    match regex_syntax::parse(&pattern).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(class),
        HirKind::Literal(only) => {
            let only = str::from_utf8(&only.0).ok()?.chars().next()?;
            Some(between(only.into(), only.into()))
        }
        _ => None,
    }
}

fn posix(cursor: &mut Cursor, folds: bool) -> Parsed<Option<ClassUnicode>> {
    let start = cursor.rest;
    let Some(inside) = start.strip_prefix("[:") else { return Ok(None) };
    let Some((name, rest)) = inside.split_once(":]") else {
        return cursor.spend(inside.len()).map(|()| None);
    };
    cursor.rest = rest;
    let known = POSIX.iter().find(|(known, _)| *known == name.strip_prefix('^').unwrap_or(name));
    let (_, pairs) = known.ok_or_else(|| cursor.fault(BAD_RANGE, start))?;
    finished(cursor, of_pairs(pairs), folds, name.starts_with('^')).map(Some)
}

/// The class that starts at the next `[`.
pub fn bracketed(cursor: &mut Cursor, folds: bool) -> Parsed<ClassUnicode> {
    let whole = cursor.rest;
    cursor.take();
    let negates = cursor.eat("^");
    let mut ranges = Vec::new();
    loop {
        if cursor.rest.is_empty() {
            return Err(format!("missing ]: {whole}"));
        }
        ranges.extend_from_slice(member(cursor, folds)?.ranges());
        if cursor.eat("]") {
            return finished(cursor, ClassUnicode::new(ranges), false, negates);
        }
    }
}

fn member(cursor: &mut Cursor, folds: bool) -> Parsed<ClassUnicode> {
    if let Some(named) = posix(cursor, folds)? {
        return Ok(named);
    }
    if let Some(named) = escaped(cursor, folds)? {
        return Ok(named);
    }
    let start = cursor.rest;
    let first = cursor.code_point()?;
    let is_range = cursor.rest.len() > 1 && !cursor.rest.starts_with("-]") && cursor.eat("-");
    let last = if is_range { cursor.code_point()? } else { first };
    if last < first {
        return Err(cursor.fault(BAD_RANGE, start));
    }
    finished(cursor, between(first, last), folds, false)
}

pub fn bytes(first: u8, last: u8) -> Hir {
    Hir::class(Class::Bytes(ClassBytes::new([ClassBytesRange::new(first, last)])))
}

/// Where a class holds everything beyond ASCII, RE2 also takes surrogates and overlong forms for characters.
pub fn expression(mut class: ClassUnicode) -> Hir {
    let mut missing = between(0x80, char::MAX.into());
    missing.difference(&class);
    if !missing.ranges().is_empty() {
        return Hir::class(Class::Unicode(class));
    }
    class.intersect(&between(0, 0x7f));
    let sequence =
        |first, last, more| Hir::concat([vec![bytes(first, last)], vec![bytes(0x80, 0xbf); more]].concat());
    Hir::alternation(vec![
        Hir::class(Class::Unicode(class)),
        sequence(0xc2, 0xdf, 1),
        sequence(0xe0, 0xef, 2),
        sequence(0xf0, 0xf4, 3),
    ])
}
