//! A CSV file as it was saved, which can be written back with only chosen cells changed.
//!
//! CSV libraries do not tell where a cell lay or how it was quoted, so this one has its own scanner.

pub(crate) mod numbers;

use std::ops::Range;
use std::path::Path;

use crate::error::{Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::files::Input;
use crate::text::{self, folded};

const FILE: Input = Input { noun: "sheet", max_mib: 8, fix: "give a CSV file of one class" };
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 50;

pub(crate) struct Sheet {
    text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    pub separator: char,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

pub(crate) struct Row {
    /// From 1.
    pub line: usize,
    cells: Vec<Cell>,
    has_open_quote: bool,
}

struct Cell {
    /// In the sheet's text, quotes included.
    span: Range<usize>,
    value: String,
    is_quoted: bool,
}

impl Row {
    /// Trimmed, and empty past the end of the row.
    pub(crate) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.value.trim())
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.get(column))
    }

    pub(crate) fn width(&self) -> usize {
        self.cells.len()
    }

    /// The column of the first of these titles that the row has.
    pub(crate) fn find(&self, titles: &[&str]) -> Option<usize> {
        titles.iter().find_map(|title| self.values().position(|cell| title_key(cell) == *title))
    }
}

/// For a new file. Excel needs the mark to read UTF-8, and scripts trip on it, so it is there only
/// if it matters.
pub(crate) fn writer(is_ascii: bool) -> csv::Writer<Vec<u8>> {
    csv::Writer::from_writer(Vec::from(if is_ascii { "" } else { "\u{feff}" }))
}

pub(crate) fn finish(writer: csv::Writer<Vec<u8>>) -> Result<Vec<u8>> {
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// `SIS Login ID` and `sis_login_id` are both `sisloginid`.
pub(crate) fn title_key(title: &str) -> String {
    folded(title).chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Sheet {
    /// Tries each separator until `is_header` accepts the first of the rows that it is shown.
    /// Gives that row's index; without one, the separator that splits the first row most is taken.
    pub(crate) fn read(
        path: &Path,
        is_header: impl Fn(&[Row]) -> bool,
    ) -> Result<(Self, Option<usize>)> {
        let mut sheet = Self::decode(&FILE.read(path)?)?;
        let mut best = None;
        for separator in SEPARATORS {
            let rows = scan(&sheet.text, separator);
            let header = (0..rows.len().min(MAX_TITLE_ROWS)).find(|&at| is_header(&rows[at..]));
            let merit = (header.is_some(), rows.get(header.unwrap_or(0)).map(Row::width));
            if best.is_none_or(|(most, _)| merit > most) {
                (sheet.separator, sheet.rows, best) = (separator, rows, Some((merit, header)));
            }
        }
        ensure!(!sheet.rows.is_empty(), "it is empty");
        if let Some(row) = sheet.rows.iter().find(|row| row.has_open_quote) {
            bail!("line {}: a quote is never closed; is the file cut off?", row.line);
        }
        Ok((sheet, best.and_then(|(_, header)| header)))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let is_workbook =
            bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0");
        ensure!(!is_workbook, "it is a workbook or a zip; save it as CSV");
        let (text, encoding) = text::decode_with_encoding(bytes);
        let mark = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let byte_order_mark = bytes[..mark].to_vec();
        let sheet = Sheet { text, encoding, byte_order_mark, separator: ',', rows: Vec::new() };
        ensure!(
            sheet.encode(&sheet.text) == bytes,
            "it starts as {}, but does not go on so; save it again as CSV",
            encoding.name()
        );
        Ok(sheet)
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let body = if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            self.encoding.encode(text).0.into_owned()
        };
        [self.byte_order_mark.as_slice(), &body].concat()
    }

    /// The file with a new value in each `(row, column)`. A row that is too short is lengthened.
    pub(crate) fn with_cells(&self, mut changes: Vec<(usize, usize, String)>) -> Vec<u8> {
        changes.sort();
        let (mut text, mut copied) = (String::new(), 0);
        let mut lengthened = (usize::MAX, 0);
        for (index, column, value) in changes {
            let row = &self.rows[index];
            let last = &row.cells[row.width() - 1];
            let span =
                row.cells.get(column).map_or(last.span.end..last.span.end, |c| c.span.clone());
            text += &self.text[copied..span.start];
            if column >= row.width() {
                let width = if lengthened.0 == index { lengthened.1 } else { row.width() };
                text.extend(std::iter::repeat_n(self.separator, column + 1 - width));
                lengthened = (index, column + 1);
            }
            let is_quoted = row
                .cells
                .get(column)
                .map_or_else(|| row.cells.iter().all(|cell| cell.is_quoted), |cell| cell.is_quoted);
            if is_quoted || value.contains([self.separator, '"']) {
                text += &format!("\"{}\"", value.replace('"', "\"\""));
            } else {
                text += &value;
            }
            copied = span.end;
        }
        self.encode(&(text + &self.text[copied..]))
    }
}

fn scan(text: &str, separator: char) -> Vec<Row> {
    let (mut rows, mut at, mut line) = (Vec::new(), 0, 1);
    while at < text.len() {
        let mut row = Row { line, cells: Vec::new(), has_open_quote: false };
        loop {
            let (cell, is_closed) = scan_cell(text, at, separator);
            line += cell.value.matches('\n').count();
            row.has_open_quote |= !is_closed;
            at = cell.span.end + 1;
            let goes_on = text[cell.span.end..].starts_with(separator);
            row.cells.push(cell);
            if !goes_on {
                break;
            }
        }
        at += usize::from(text[at - 1..].starts_with("\r\n"));
        line += 1;
        if row.has_open_quote || row.values().any(|value| !value.is_empty()) {
            rows.push(row);
        }
    }
    rows
}

/// Also tells whether its quotes, if it has any, were closed.
fn scan_cell(text: &str, start: usize, separator: char) -> (Cell, bool) {
    let inside_quotes = text[start..].trim_start_matches(' ').strip_prefix('"');
    let (mut value, mut rest) = (String::new(), inside_quotes.unwrap_or(&text[start..]));
    let mut is_closed = true;
    while inside_quotes.is_some() {
        let split = rest.split_once('"');
        is_closed = split.is_some();
        let (piece, after) = split.unwrap_or((rest, ""));
        value += piece;
        rest = after.strip_prefix('"').unwrap_or(after);
        if rest.len() == after.len() {
            break;
        }
        value.push('"');
    }
    let length = rest.find([separator, '\r', '\n']).unwrap_or(rest.len());
    value += &rest[..length];
    // The end-of-file mark of DOS, and marks without width that pasting leaves.
    value.retain(|c| !matches!(c, '\u{1a}' | '\u{feff}' | '\u{200b}'));
    let span = start..text.len() - rest.len() + length;
    (Cell { span, value, is_quoted: inside_quotes.is_some() }, is_closed)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn sheet_of(text: &str) -> Sheet {
        Sheet { rows: scan(text, ','), ..Sheet::decode(text.as_bytes()).unwrap() }
    }

    #[test]
    fn changes_only_the_cells_that_it_is_given() {
        let sheet = sheet_of("a, \"b,\n\"\"c\"\"\",\"\"\r\n\r\n,,\nd\re,f");
        assert_eq!(sheet.rows[0].get(1), "b,\n\"c\"");
        assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [1, 5, 6]);
        let changes = [(0, 2, "1"), (1, 3, "3"), (1, 2, "2"), (2, 0, "4,5")];
        let changed = sheet.with_cells(changes.map(|(r, c, v)| (r, c, v.to_owned())).to_vec());
        assert_eq!(changed, b"a, \"b,\n\"\"c\"\"\",\"1\"\r\n\r\n,,\nd,,2,3\r\"4,5\",f");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]
        #[test]
        fn reads_what_a_csv_library_writes(rows in prop::collection::vec(["x[aé,\"\n ]{0,4}x"; 3], 1..4)) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            rows.iter().for_each(|row| writer.write_record(row).unwrap());
            let sheet = sheet_of(&String::from_utf8(writer.into_inner().unwrap()).unwrap());
            let read: Vec<Vec<&str>> = sheet.rows.iter().map(|row| row.values().collect()).collect();
            prop_assert_eq!(read, rows);
        }
    }
}
