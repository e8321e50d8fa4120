//! A spreadsheet as it was saved, of which a part can be written as CSV in the same form.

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

    /// These rows and columns alone, saved as the file is. `new_value` is asked about each cell,
    /// with its row, its column and what it holds.
    pub(crate) fn excerpt(
        &self,
        rows: &[usize],
        columns: &[usize],
        new_value: impl Fn(usize, usize, &str) -> Option<String>,
    ) -> Vec<u8> {
        let after_header = rows
            .first()
            .and_then(|&at| self.rows[at].cells.last())
            .map_or(0, |cell| cell.span.end as usize);
        let line_end = ["\r\n", "\r"]
            .into_iter()
            .find(|end| self.text[after_header..].starts_with(end))
            .unwrap_or("\n");
        let mut text = String::new();
        for (&at, row) in rows.iter().map(|at| (at, &self.rows[*at])) {
            let are_all_quoted = row.cells.iter().all(|cell| cell.is_quoted);
            let write = |&column: &usize| {
                let cell = row.cells.get(column);
                let Some(value) = new_value(at, column, row.get(column)) else {
                    return cell
                        .map_or("", |cell| {
                            &self.text[cell.span.start as usize..cell.span.end as usize]
                        })
                        .to_owned();
                };
                // What the encoding lacks is written as `&#N;`, which may hold the separator.
                let is_plain =
                    value.is_ascii() && !value.contains([self.separator, '"', '\r', '\n']);
                if is_plain && !cell.map_or(are_all_quoted, |cell| cell.is_quoted) {
                    value
                } else {
                    quoted(&value)
                }
            };
            text += &Vec::from_iter(columns.iter().map(write)).join(&self.separator.to_string());
            text += line_end;
        }
        self.encode(&text)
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
    fn an_excerpt_changes_only_the_cells_that_it_is_given() {
        let sheet = sheet_of("a, \"b,\n\"\"c\"\"\",\"\"\r\n\r\n,,\nd\re,f");
        assert_eq!(sheet.rows[0].get(1), "b,\n\"c\"");
        assert_eq!(sheet.rows.iter().map(|row| row.line).collect::<Vec<_>>(), [1, 5, 6]);
        let changes = [(0, 2, "1"), (2, 0, "4,5"), (2, 3, "3")];
        let new_value = |row, column, _: &str| {
            Some(changes.iter().find(|cell| (cell.0, cell.1) == (row, column))?.2.into())
        };
        let all = sheet.excerpt(&[0, 1, 2], &[0, 1, 2], new_value);
        assert_eq!(all, b"a, \"b,\n\"\"c\"\"\",\"1\"\r\nd,,\r\n\"4,5\",f,\r\n");
        assert_eq!(sheet.excerpt(&[0, 2], &[0, 3], new_value), b"a,\r\n\"4,5\",3\r\n");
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
