//! Splits CSV text into rows. CSV libraries do not tell where a cell lay or how it was quoted.

use std::ops::Range;

use super::{MAX_COLUMNS, title_key};

pub(crate) struct Row {
    /// From 1.
    pub line: usize,
    /// One after another, so that memory follows the file's size and not its number of cells.
    values: String,
    pub(super) cells: Vec<Cell>,
    pub(super) has_open_quote: bool,
}

pub(super) struct Cell {
    /// In the sheet's text, quotes included.
    pub span: Range<u32>,
    value_end: u32,
    pub is_quoted: bool,
}

impl Row {
    /// Trimmed, and empty past the end of the row.
    pub(crate) fn get(&self, column: usize) -> &str {
        let Some(cell) = self.cells.get(column) else { return "" };
        let start = column.checked_sub(1).map_or(0, |before| self.cells[before].value_end);
        self.values[start as usize..cell.value_end as usize].trim()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.get(column))
    }

    /// Where a row would start that follows it with no gap.
    pub(crate) fn next_line(&self) -> usize {
        self.line + 1 + self.values.matches('\n').count()
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The column of the first of these titles that the row has.
    pub(crate) fn find(&self, titles: &[&str]) -> Option<usize> {
        let keys: Vec<String> = self.values().map(title_key).collect();
        titles.iter().find_map(|title| keys.iter().position(|key| key == title))
    }
}

/// The rows that are not empty. One that is too wide is cut short, and is the last.
pub(super) fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let (mut at, mut line) = (0, 1);
    let all = std::iter::from_fn(move || {
        if at >= text.len() {
            return None;
        }
        let mut row = Row { line, values: String::new(), cells: Vec::new(), has_open_quote: false };
        loop {
            let end = scan_cell(text, at, separator, &mut row);
            at = if row.width() > MAX_COLUMNS { text.len() } else { end + 1 };
            if row.width() > MAX_COLUMNS || !text[end..].starts_with(separator) {
                at += usize::from(text[end..].starts_with("\r\n"));
                break;
            }
        }
        line = row.next_line();
        row.cells.shrink_to_fit();
        Some(row)
    });
    all.filter(move |row| {
        row.has_open_quote || row.width() > MAX_COLUMNS || !row.values.trim().is_empty()
    })
}

/// Adds the cell that starts here to the row, and gives where it ends.
fn scan_cell(text: &str, start: usize, separator: char, row: &mut Row) -> usize {
    // The end-of-file mark of DOS, and marks without width that pasting leaves.
    let is_kept = |c: &char| !matches!(c, '\u{1a}' | '\u{feff}' | '\u{200b}');
    let inside_quotes = text[start..].trim_start_matches(' ').strip_prefix('"');
    let mut rest = inside_quotes.unwrap_or(&text[start..]);
    while inside_quotes.is_some() {
        let split = rest.split_once('"');
        row.has_open_quote |= split.is_none();
        let (piece, after) = split.unwrap_or((rest, ""));
        row.values.extend(piece.chars().filter(is_kept));
        rest = after.strip_prefix('"').unwrap_or(after);
        if rest.len() == after.len() {
            break;
        }
        row.values.push('"');
    }
    let length = rest.find([separator, '\r', '\n']).unwrap_or(rest.len());
    row.values.extend(rest[..length].chars().filter(is_kept));
    let end = text.len() - rest.len() + length;
    let (value_end, is_quoted) = (row.values.len() as u32, inside_quotes.is_some());
    row.cells.push(Cell { span: start as u32..end as u32, value_end, is_quoted });
    end
}
