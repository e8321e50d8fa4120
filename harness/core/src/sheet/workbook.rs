//! An `.xlsx` workbook, as the CSV that a spreadsheet would save.

use std::io::{self, Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::FILE;
use crate::error::{Error, Result, ensure};

/// XML takes several times the room of CSV.
const MAX_UNPACKED_MIB: u64 = 64;

/// Each visible sheet that is not empty, with its name.
pub(super) fn as_csv(bytes: Vec<u8>) -> Result<Vec<(String, String)>> {
    check_unpacked_size(&bytes)?;
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let shown = book.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
    });
    let (mut sheets, mut room) = (Vec::new(), (FILE.max_mib << 20) as usize);
    for name in Vec::from_iter(shown.map(|sheet| sheet.name.clone())) {
        let mut cells = book.worksheet_cells_reader(&name).map_err(unreadable)?;
        let (mut csv, mut at) = (String::new(), (0, 0));
        while let Some(cell) = cells.next_cell().map_err(unreadable)? {
            let ((row, column), value) = (cell.get_position(), text_of(cell.get_value()));
            if value.trim().is_empty() {
                continue;
            }
            ensure!(
                csv.is_empty() || (row, column) > at,
                "its cells are out of order; save it again"
            );
            super::check_size(row as usize + 1, column as usize + 1)?;
            let commas = if row == at.0 { column - at.1 } else { column };
            csv += &("\n".repeat((row - at.0) as usize) + &",".repeat(commas as usize));
            match value.contains([',', '"', '\n', '\r']) {
                true => csv += &super::quoted(&value),
                false => csv += &value,
            }
            ensure!(
                csv.len() <= room,
                "it holds over {} MiB of text, which is the limit; {}",
                FILE.max_mib,
                FILE.fix
            );
            at = (row, column);
        }
        room -= csv.len();
        sheets.extend((!csv.is_empty()).then(|| (name, csv + "\n")));
    }
    Ok(sheets)
}

fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        // A spreadsheet keeps 15 digits, so a longer id is shown as one that it has shortened.
        DataRef::Float(number) if number.abs() >= 1e15 => format!("{number:E}"),
        other => calamine::Data::from(other.clone()).to_string(),
    }
}

/// The library holds the workbook's texts in memory, and a zip's stated sizes may be false.
fn check_unpacked_size(bytes: &[u8]) -> Result<()> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut room = MAX_UNPACKED_MIB << 20;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut file.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        ensure!(
            size <= room,
            "it unpacks to over {MAX_UNPACKED_MIB} MiB, which is the limit; {}",
            FILE.fix
        );
        room -= size;
    }
    Ok(())
}

fn unreadable(error: impl Into<XlsxError>) -> Error {
    let error = error.into();
    Error::invalid(format!(
        "it is a zip, but no .xlsx workbook that can be read ({error}); save it as CSV or .xlsx"
    ))
}
