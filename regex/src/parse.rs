//! Reads RE2's syntax. The parser of `regex-syntax` reads another: there `\w` is Unicode, `[[]` opens a class
//! within a class, `--` subtracts, and `{` is never a literal.

use regex_syntax::hir::{Capture, ClassUnicode, Hir, Look, Repetition};

use crate::classes::{self, between, finished};
use crate::cursor::{Cursor, Parsed, TOO_LARGE};

/// Parsing and compiling both recurse, on a stack that cannot grow.
const MOST_NESTED: usize = 100;
const MOST_BYTES: usize = 1 << 20;
/// A rewrite can name no later group, so those are not tracked.
const LAST_GROUP: u32 = 9;
/// RE2's bound on a count, and on the product of counts that are nested.
const MOST_REPEATS: u32 = 1000;

#[derive(Clone, Copy, Default)]
struct Flags {
    folds: bool,
    multiline: bool,
    dot_takes_newline: bool,
    is_lazy: bool,
}

struct Piece {
    hir: Hir,
    /// The greatest product of the counts within it.
    repeats: u32,
    /// How many repetitions lie within one another. `a*(?i)*` nests them with no group.
    nested: usize,
}

impl From<Hir> for Piece {
    fn from(hir: Hir) -> Piece {
        Piece { hir, repeats: 1, nested: 0 }
    }
}

fn joined(pieces: Vec<Piece>, join: fn(Vec<Hir>) -> Hir) -> Piece {
    let repeats = pieces.iter().map(|piece| piece.repeats).max().unwrap_or(1);
    let nested = pieces.iter().map(|piece| piece.nested).max().unwrap_or(0);
    Piece { hir: join(pieces.into_iter().map(|piece| piece.hir).collect()), repeats, nested }
}

struct Parser<'a> {
    whole: &'a str,
    cursor: Cursor<'a>,
    groups: u32,
}

/// Gives the expression, and how many groups it has.
pub fn parse(pattern: &[u8]) -> Parsed<(Hir, usize)> {
    let whole = str::from_utf8(pattern).map_err(|_| "invalid UTF-8")?;
    if whole.len() > MOST_BYTES {
        return Err(TOO_LARGE.into());
    }
    let mut parser = Parser { whole, cursor: Cursor::new(whole), groups: 0 };
    let piece = parser.alternatives(Flags::default(), 0)?;
    if parser.cursor.eat(")") {
        return Err(format!("unexpected ): {whole}"));
    }
    Ok((piece.hir, parser.groups as usize))
}

impl Parser<'_> {
    /// Reads up to a closing parenthesis, or to the end.
    fn alternatives(&mut self, mut flags: Flags, depth: usize) -> Parsed<Piece> {
        if depth > MOST_NESTED {
            return Err(TOO_LARGE.into());
        }
        let (mut branches, mut pieces) = (Vec::new(), Vec::new());
        // Where the last repetition began, if nothing has come since.
        let mut repeated_at = None;
        while !self.cursor.rest.is_empty() && !self.cursor.rest.starts_with(')') {
            let start = self.cursor.rest;
            if let Some(counts) = self.counts() {
                let greedy = self.cursor.eat("?") == flags.is_lazy;
                if let Some(earlier) = repeated_at.replace(start) {
                    return Err(self.cursor.fault("bad repetition operator", earlier));
                }
                let piece = self.repeated(pieces.pop(), counts, greedy, start)?;
                pieces.push(piece);
                continue;
            }
            if self.cursor.eat("|") {
                branches.push(joined(std::mem::take(&mut pieces), Hir::concat));
            } else if self.cursor.eat("\\Q") {
                let (quoted, rest) = self.cursor.rest.split_once("\\E").unwrap_or((self.cursor.rest, ""));
                for character in quoted.chars() {
                    pieces.push(self.literal(character.into(), flags)?.into());
                }
                self.cursor.rest = rest;
            } else if start.starts_with('(') {
                pieces.extend(self.group(&mut flags, depth)?);
            } else {
                pieces.push(self.atom(flags)?.into());
            }
            repeated_at = None;
        }
        branches.push(joined(pieces, Hir::concat));
        Ok(joined(branches, Hir::alternation))
    }

    /// The least and the most of a repetition operator. Braces that spell none are literal.
    fn counts(&mut self) -> Option<(u32, Option<u32>)> {
        let number = |ahead: &mut Cursor| {
            Some(ahead.digits(10, 9))
                .filter(|digits| *digits == "0" || !digits.starts_with('0'))?
                .parse()
                .ok()
        };
        let mut ahead = self.cursor;
        let counts = match ahead.take()? {
            '*' => (0, None),
            '+' => (1, None),
            '?' => (0, Some(1)),
            '{' => {
                let least = number(&mut ahead)?;
                let most = match ahead.eat(",") {
                    false => Some(least),
                    true if ahead.rest.starts_with('}') => None,
                    true => Some(number(&mut ahead)?),
                };
                ahead.eat("}").then_some((least, most))?
            }
            _ => return None,
        };
        self.cursor = ahead;
        Some(counts)
    }

    fn repeated(
        &self,
        piece: Option<Piece>,
        counts: (u32, Option<u32>),
        greedy: bool,
        start: &str,
    ) -> Parsed<Piece> {
        let (min, max) = counts;
        let count = max.unwrap_or(min);
        let repeats = count.max(1).saturating_mul(piece.as_ref().map_or(1, |piece| piece.repeats));
        if count < min || repeats > MOST_REPEATS {
            return Err(self.cursor.fault("invalid repetition size", start));
        }
        let piece = piece.ok_or_else(|| self.cursor.fault("no argument for repetition operator", start))?;
        if piece.nested >= MOST_NESTED {
            return Err(TOO_LARGE.into());
        }
        let hir = Hir::repetition(Repetition { min, max, greedy, sub: Box::new(piece.hir) });
        Ok(Piece { hir, repeats, nested: piece.nested + 1 })
    }

    /// None for a group such as `(?i)`, which only changes the flags.
    fn group(&mut self, flags: &mut Flags, depth: usize) -> Parsed<Option<Piece>> {
        let start = self.cursor.rest;
        if ["(?=", "(?!", "(?<=", "(?<!"].iter().any(|look_around| start.starts_with(look_around)) {
            return Err(format!("invalid perl operator: {}", &start[..3]));
        }
        let (mut inner, mut captures) = (*flags, true);
        if self.cursor.eat("(?P<") || self.cursor.eat("(?<") {
            let (name, rest) = self.cursor.rest.split_once('>').unwrap_or_default();
            self.cursor.rest = rest;
            if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
                return Err(self.cursor.fault("invalid named capture group", start));
            }
        } else if self.cursor.eat("(?") {
            let end =
                self.flags(&mut inner).ok_or_else(|| self.cursor.fault("invalid perl operator", start))?;
            if end == ')' {
                *flags = inner;
                return Ok(None);
            }
            captures = false;
        } else {
            self.cursor.take();
        }
        self.groups += u32::from(captures);
        let index = self.groups;
        let mut piece = self.alternatives(inner, depth + 1)?;
        if !self.cursor.eat(")") {
            return Err(format!("missing ): {}", self.whole));
        }
        if captures && index <= LAST_GROUP {
            piece.hir = Hir::capture(Capture { index, name: None, sub: Box::new(piece.hir) });
        }
        Ok(Some(piece))
    }

    /// Reads flags such as `i-s`, and gives the `:` or `)` that ends them.
    fn flags(&mut self, flags: &mut Flags) -> Option<char> {
        let (mut is_on, mut last) = (true, '?');
        loop {
            let letter = self.cursor.take()?;
            match letter {
                'i' => flags.folds = is_on,
                'm' => flags.multiline = is_on,
                's' => flags.dot_takes_newline = is_on,
                'U' => flags.is_lazy = is_on,
                '-' if is_on => is_on = false,
                ':' | ')' if last != '-' => return Some(letter),
                _ => return None,
            }
            last = letter;
        }
    }

    fn atom(&mut self, flags: Flags) -> Parsed<Hir> {
        let cursor = &mut self.cursor;
        let looks = [
            ("^", if flags.multiline { Look::StartLF } else { Look::Start }),
            ("$", if flags.multiline { Look::EndLF } else { Look::End }),
            ("\\A", Look::Start),
            ("\\z", Look::End),
            ("\\b", Look::WordAscii),
            ("\\B", Look::WordAsciiNegate),
        ];
        if let Some((_, look)) = looks.into_iter().find(|(spelling, _)| cursor.eat(spelling)) {
            return Ok(Hir::look(look));
        }
        let class = if cursor.eat("\\C") {
            return Ok(classes::bytes(0, u8::MAX));
        } else if cursor.eat(".") {
            let newline = u32::from('\n');
            let left_out =
                if flags.dot_takes_newline { ClassUnicode::empty() } else { between(newline, newline) };
            finished(cursor, left_out, false, true)?
        } else if cursor.rest.starts_with('[') {
            classes::bracketed(cursor, flags.folds)?
        } else if let Some(class) = classes::escaped(cursor, flags.folds)? {
            class
        } else {
            let code_point = cursor.code_point()?;
            return self.literal(code_point, flags);
        };
        Ok(classes::expression(class))
    }

    fn literal(&mut self, code_point: u32, flags: Flags) -> Parsed<Hir> {
        finished(&mut self.cursor, between(code_point, code_point), flags.folds, false)
            .map(classes::expression)
    }
}
