//! A spreadsheet's empty cell at the start or the end of a row, which leaves only a tab behind.

use super::cursor::Cursor;
use crate::tensor::Result;

pub struct Line<'a> {
    start: Cursor<'a>,
    values: usize,
    tabs_before: usize,
    has_tab_after: bool,
}

impl<'a> Line<'a> {
    /// `blanks` stand before `start`, and the line ends at `end`.
    pub fn new(blanks: &str, start: Cursor<'a>, end: Cursor, values: usize) -> Line<'a> {
        let text = &start.rest[..start.rest.len() - end.rest.len()];
        let indent = blanks.rsplit(['\n', '\r']).next().unwrap_or_default();
        Line {
            start,
            values,
            tabs_before: indent.matches('\t').count(),
            has_tab_after: text.trim_end_matches([' ', '\n', '\r']).ends_with('\t'),
        }
    }
}

/// Fails where leaving such a cell out would shorten a row, or move its values to other columns.
pub fn refuse_empty_edges(lines: &[Line]) -> Result<()> {
    let most = lines.iter().map(|line| line.values).max().unwrap_or_default();
    let indent = lines.iter().map(|line| line.tabs_before).min().unwrap_or_default();
    // Without a tab after any line, those before some are only indentation.
    let is_shifted =
        lines.iter().any(|line| line.tabs_before > indent) && lines.iter().any(|line| line.has_tab_after);
    let has_gap = |line: &&Line| {
        (line.tabs_before > indent || line.has_tab_after) && (is_shifted || line.values < most)
    };
    match lines.iter().find(has_gap) {
        Some(line) => Err(line
            .start
            .fail("a cell is empty in this row")
            .hint("Fill it in, with nan if it has no value.")),
        None => Ok(()),
    }
}
