//! Matching and replacing, by RE2's rules.

use std::cell::Cell;

use regex_automata::Input;
use regex_automata::meta::Regex;
use regex_automata::util::captures::Captures;
use regex_syntax::hir::{Hir, Look};

use crate::cursor::{Parsed, TOO_LARGE};
use crate::messages::{Bytes, MOST_BYTES, Reply, Request, Task};
use crate::parse::parse;

/// A pipeline applies the same few patterns to each of its lines, and compiling costs more than matching.
const MOST_KEPT: usize = 16;

struct Compiled {
    pattern: Vec<u8>,
    is_whole: bool,
    regex: Regex,
    groups: usize,
}

thread_local!(static RECENT: Cell<Vec<Compiled>> = const { Cell::new(Vec::new()) });

fn compile(pattern: &[u8], is_whole: bool) -> Parsed<Compiled> {
    let (mut hir, groups) = parse(pattern)?;
    if is_whole {
        hir = Hir::concat(vec![Hir::look(Look::Start), hir, Hir::look(Look::End)]);
    }
    let config = Regex::config().utf8_empty(false);
    let regex = Regex::builder().configure(config).build_from_hir(&hir).map_err(|_| TOO_LARGE)?;
    Ok(Compiled { pattern: pattern.into(), is_whole, regex, groups })
}

/// Gives what `write` makes of the reply.
pub fn run<T>(request: &Request, write: impl FnOnce(Reply) -> T) -> T {
    let (pattern, is_whole) = (&**request.pattern, matches!(request.task, Task::FullMatch));
    let mut recent = RECENT.take();
    let place = recent.iter().position(|kept| kept.pattern == pattern && kept.is_whole == is_whole);
    let written = match place.map_or_else(|| compile(pattern, is_whole), |place| Ok(recent.remove(place))) {
        Err(cause) => write(Reply::Invalid(&cause)),
        Ok(compiled) => {
            let written = compiled.run(request, write);
            recent.truncate(MOST_KEPT - 1);
            recent.insert(0, compiled);
            written
        }
    };
    RECENT.set(recent);
    written
}

impl Compiled {
    fn run<T>(&self, Request { task, strings, .. }: &Request, write: impl FnOnce(Reply) -> T) -> T {
        let &Task::Replace { rewrite, is_global } = task else {
            let matches: Vec<u8> =
                strings.iter().map(|string| self.regex.is_match(&string[..]).into()).collect();
            return write(Reply::Matches(Bytes::new(&matches)));
        };
        let rewrite = Rewrite::parse(rewrite);
        // RE2 then replaces nothing, and TensorFlow does not mind.
        if rewrite.last_group > self.groups || rewrite.is_cut_short && !is_global {
            return write(Reply::Replaced(strings.clone()));
        }
        let mut found = match rewrite.last_group {
            0 => Captures::matches(self.regex.group_info().clone()),
            _ => self.regex.create_captures(),
        };
        let (mut out, mut spans) = (Vec::new(), Vec::new());
        for string in strings {
            let start = out.len();
            if self.replace(string, &rewrite, is_global, &mut found, &mut out).is_none() {
                return write(Reply::TooLong);
            }
            spans.push(start..out.len());
        }
        write(Reply::Replaced(spans.into_iter().map(|span| Bytes::new(&out[span])).collect()))
    }

    /// None if `out` would grow too long.
    fn replace(
        &self,
        text: &[u8],
        rewrite: &Rewrite,
        is_global: bool,
        found: &mut Captures,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let mut append =
            |bytes: &[u8]| (out.len() + bytes.len() <= MOST_BYTES).then(|| out.extend_from_slice(bytes));
        let (mut at, mut last_end) = (0, None);
        loop {
            self.regex.search_captures(&Input::new(text).range(at..), found);
            let Some(whole) = found.get_match() else { break };
            append(&text[at..whole.start()])?;
            // An empty match does not count where the last one ended, so the search moves on by a character.
            if whole.is_empty() && last_end == Some(whole.start()) {
                let Some(next) = text[at..text.len().min(at + 4)].utf8_chunks().next() else { break };
                let length = next.valid().chars().next().map_or(1, char::len_utf8);
                append(&text[at..at + length])?;
                at += length;
                continue;
            }
            for part in &rewrite.parts {
                append(match *part {
                    Part::Text(bytes) => bytes,
                    Part::Group(group) => found.get_group(group).map_or(&[][..], |span| &text[span]),
                })?;
            }
            (at, last_end) = (whole.end(), Some(whole.end()));
            if !is_global {
                break;
            }
        }
        append(&text[at..])
    }
}

enum Part<'a> {
    Text(&'a [u8]),
    Group(usize),
}

/// What a match is replaced by: `\0` to `\9` are its groups, and `\\` is a backslash.
#[derive(Default)]
struct Rewrite<'a> {
    parts: Vec<Part<'a>>,
    last_group: usize,
    /// Any other escape ends the parts.
    is_cut_short: bool,
}

impl<'a> Rewrite<'a> {
    fn parse(mut rest: &'a [u8]) -> Rewrite<'a> {
        let mut rewrite = Rewrite::default();
        while !rest.is_empty() {
            let (part, length) = match rest {
                [b'\\', digit @ b'0'..=b'9', ..] => (Part::Group((digit - b'0').into()), 2),
                [b'\\', b'\\', ..] => (Part::Text(b"\\"), 2),
                _ => {
                    let length = rest.iter().take_while(|&&byte| byte != b'\\').count();
                    rewrite.is_cut_short |= length == 0;
                    (Part::Text(&rest[..length]), length.max(1))
                }
            };
            if let Part::Group(group) = part {
                rewrite.last_group = rewrite.last_group.max(group);
            }
            if !rewrite.is_cut_short {
                rewrite.parts.push(part);
            }
            rest = &rest[length..];
        }
        rewrite
    }
}
