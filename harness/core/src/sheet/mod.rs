//! A spreadsheet as it was saved, which can be written back as CSV with only chosen cells changed.

pub(crate) mod numbers;
mod scan;
mod workbook;

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
pub(crate) use scan::Row;

use crate::error::{Context, Result, bail, ensure};
use crate::files::Input;
use crate::text::{self, folded, grouped};

const FILE: Input = Input { noun: "sheet", max_mib: 8, fix: "give the sheet of one class" };
const MAX_ROWS: usize = 50_000;
/// As many as Excel has.
const MAX_COLUMNS: usize = 16_384;
/// No more of a cell is looked at to see what title it is.
pub(crate) const MAX_TITLE_CHARS: usize = 200;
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
    /// The names of a workbook's visible sheets that were not read.
    pub others: Vec<String>,
}

/// A sheet that was given, not yet understood.
pub struct SheetFile {
    /// For messages.
    pub name: String,
    pub bytes: Vec<u8>,
    /// Where paths in it start from. One that was uploaded can name no file on the disk.
    pub folder: Option<PathBuf>,
}

impl SheetFile {
    pub fn read(path: &Path) -> Result<Self> {
        let (name, folder) = (path.display().to_string(), path.parent().map(Into::into));
        Ok(SheetFile { name, bytes: FILE.read(path)?, folder })
    }

    pub fn uploaded(name: &str, bytes: Vec<u8>) -> Self {
        SheetFile { name: name.into(), bytes, folder: None }
    }
}

/// Excel needs a byte order mark to read UTF-8, and scripts trip on it, so ASCII gets none.
fn mark_for(utf_8: &[u8]) -> &'static [u8] {
    if utf_8.is_ascii() { b"" } else { "\u{feff}".as_bytes() }
}

/// A new CSV file.
pub fn write<Cells: IntoIterator<Item: AsRef<[u8]>>>(
    header: &[&str],
    rows: impl IntoIterator<Item = Cells>,
) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header)?;
    rows.into_iter().try_for_each(|cells| writer.write_record(cells))?;
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    Ok([mark_for(&bytes), &bytes].concat())
}

/// `SIS Login ID` and `sis_login_id` are both `sisloginid`.
pub(crate) fn title_key(title: &str) -> String {
    let start = String::from_iter(title.chars().take(MAX_TITLE_CHARS));
    folded(&start).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Is shown a row and some that follow it.
type HeaderTest<'a> = &'a dyn Fn(&[Row]) -> bool;

impl Sheet {
    /// Reads a CSV file or an `.xlsx` workbook, and gives the index of its header if it has one.
    pub(crate) fn read(bytes: &[u8], is_header: HeaderTest<'_>) -> Result<(Self, Option<usize>)> {
        ensure!(
            !bytes.starts_with(b"\xd0\xcf\x11\xe0"),
            "it is an old or a locked workbook; save it as CSV, or as .xlsx without a password"
        );
        if !bytes.starts_with(b"PK\x03\x04") {
            return Self::decode(bytes)?.split(&SEPARATORS, is_header);
        }
        let mut chosen: Option<(String, Sheet, Option<usize>)> = None;
        let (mut first, mut others) = (None, Vec::new());
        for (name, text) in workbook::as_csv(bytes.to_vec())? {
            let mark = mark_for(text.as_bytes());
            let (sheet, header) = Self::unsplit(text, UTF_8, mark).split(&[','], is_header)?;
            if header.is_none() {
                first.get_or_insert(sheet);
                others.push(name);
            } else if let Some((other, ..)) = &chosen {
                bail!(
                    "both of its sheets {other:?} and {name:?} could be meant; keep or unhide only one"
                );
            } else {
                chosen = Some((name, sheet, header));
            }
        }
        match chosen {
            Some((_, sheet, header)) => Ok((Sheet { others, ..sheet }, header)),
            None => Ok((first.context("it is empty")?, None)),
        }
    }

    fn unsplit(text: String, encoding: &'static Encoding, byte_order_mark: &[u8]) -> Self {
        let (byte_order_mark, rows, others) = (byte_order_mark.into(), Vec::new(), Vec::new());
        Sheet { text, encoding, byte_order_mark, separator: ',', rows, others }
    }

    /// Takes the separator that gives a header, and of those the one that splits it most.
    fn split(
        mut self,
        separators: &[char],
        is_header: HeaderTest<'_>,
    ) -> Result<(Self, Option<usize>)> {
        let try_out = |&separator: &char| {
            let rows = scan::rows(&self.text, separator);
            let rows = Vec::from_iter(rows.take(MAX_TITLE_ROWS + 1));
            let header = (0..rows.len().min(MAX_TITLE_ROWS)).find(|&at| is_header(&rows[at..]));
            let width = rows.get(header.unwrap_or(0)).map(Row::width);
            (separator, header, width)
        };
        let trials = separators.iter().rev().map(try_out);
        let best = trials.max_by_key(|&(_, header, width)| (header.is_some(), width));
        let (separator, header, _) = best.expect("there is a separator");
        self.separator = separator;
        self.rows = scan::rows(&self.text, separator).take(MAX_ROWS + 1).collect();
        let last @ Row { line, .. } = self.rows.last().context("it is empty")?;
        ensure!(!last.has_open_quote, "line {line}: a quote is never closed; is the file cut off?");
        check_size(self.rows.len(), last.width())?;
        Ok((self, header))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let (text, encoding) = text::decode_with_encoding(bytes);
        ensure!(!text.contains('\0'), "it is not plain text; save it as CSV UTF-8, or as .xlsx");
        let mark_length = Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let sheet = Self::unsplit(text, encoding, &bytes[..mark_length]);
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
            let (cell, row_end) = (row.cells.get(column), row.cells[row.width() - 1].span.end);
            let span = cell.map_or(row_end..row_end, |cell| cell.span.clone());
            text += &self.text[copied..span.start as usize];
            if column >= row.width() {
                let width = if lengthened.0 == index { lengthened.1 } else { row.width() };
                text.extend(std::iter::repeat_n(self.separator, column + 1 - width));
                lengthened = (index, column + 1);
            }
            let are_all_quoted = || row.cells.iter().all(|cell| cell.is_quoted);
            let is_quoted = cell.map_or_else(are_all_quoted, |cell| cell.is_quoted);
            if is_quoted || value.contains([self.separator, '"']) {
                text += &quoted(&value);
            } else {
                text += &value;
            }
            copied = span.end as usize;
        }
        self.encode(&(text + &self.text[copied..]))
    }
}

fn quoted(value: &str) -> String {
    format!("\"{}\"", value.replace('"', "\"\""))
}

fn check_size(rows: usize, columns: usize) -> Result<()> {
    for (count, most, what) in [(rows, MAX_ROWS, "rows"), (columns, MAX_COLUMNS, "columns")] {
        ensure!(
            count <= most,
            "it has over {} {what}, which is the limit; {}",
            grouped(most as u64),
            FILE.fix
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn sheet_of(text: &str) -> Sheet {
        Sheet { rows: scan::rows(text, ',').collect(), ..Sheet::decode(text.as_bytes()).unwrap() }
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
