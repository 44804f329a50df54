//! A place in typed text.

use crate::format::text_repr;
use crate::tensor::{Error, error};

/// A copy looks ahead, or remembers where something began.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { text, rest: text }
    }

    pub fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    pub fn take(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    /// Takes the next character if it is one of these.
    pub fn eat(&mut self, wanted: &[char]) -> Option<char> {
        self.peek().filter(|next| wanted.contains(next)).and_then(|_| self.take())
    }

    pub fn take_while(&mut self, wanted: &mut dyn FnMut(char) -> bool) -> &'a str {
        let start = self.rest;
        while self.peek().is_some_and(&mut *wanted) {
            self.take();
        }
        &start[..start.len() - self.rest.len()]
    }

    /// Passes spaces, and the invisible marks that come with pasted text.
    pub fn skip_blanks(&mut self, across_lines: bool) -> &'a str {
        self.take_while(&mut |next| match next {
            '\n' | '\r' => across_lines,
            _ => next.is_whitespace() || matches!(next, '\u{200b}' | '\u{feff}'),
        })
    }

    pub fn fail(&self, cause: &str) -> Error {
        let (mut line, mut column) = (1_usize, 1_usize);
        for character in self.text[..self.text.len() - self.rest.len()].chars() {
            (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
        error!(Value, "At line {line}, column {column}: {cause}.")
    }

    pub fn unexpected(&self, expected: &str) -> Error {
        let found = self.peek().map_or("nothing".into(), |next| text_repr(next.encode_utf8(&mut [0; 4])));
        self.fail(&format!("expected {expected}, but found {found}"))
    }
}
