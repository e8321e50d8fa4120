//! Results go to stdout; progress, notes and errors to stderr.
//!
//! `print` passes styles through, so text from a user or a bot must go through
//! [`printable`] first. The other functions see to that themselves.

use std::io::{self, BufWriter, ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use comfy_table::CellAlignment::{Left, Right};
use comfy_table::Table;
use serde::Serialize;
use tank_core::error::Error;
use tank_core::text::{counted, printable, printable_json};

use super::flags::with_flags;

pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(crate) const STRONG: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Prints with a newline. Styles are dropped off a terminal and under `NO_COLOR`.
/// A closed pipe is no error: the reader has what it wanted.
pub(crate) fn print(text: impl AsRef<str>) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    ignore_closed_pipe(writeln!(stdout, "{}", text.as_ref()).and_then(|()| stdout.flush()))
}

/// Printed as it is serialised, so that a long document is never in memory.
pub(crate) fn print_json(document: &impl Serialize) -> Result<()> {
    let mut stdout = PrintableJson(BufWriter::new(io::stdout().lock()));
    let written = serde_json::to_writer_pretty(&mut stdout, document).map_err(io::Error::from);
    ignore_closed_pipe(written.and_then(|()| writeln!(stdout)).and_then(|()| stdout.flush()))
}

fn ignore_closed_pipe(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

/// Passes JSON through [`printable_json`]. The serialiser writes only whole characters.
struct PrintableJson<W>(W);

impl<W: Write> Write for PrintableJson<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_ascii() && !bytes.contains(&0x7f) {
            self.0.write_all(bytes)?;
        } else {
            self.0.write_all(printable_json(&String::from_utf8_lossy(bytes)).as_bytes())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub(crate) fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

/// `1 match`, `2,000 matches`.
pub(crate) fn match_count(number: impl TryInto<u64>) -> String {
    counted(number, "match", "matches")
}

pub(crate) fn refusal(bot: &str, reason: &str) -> String {
    format!("{}: {}: {}", printable(bot), styled(BAD, "refused"), printable(reason))
}

/// Each row is a label and a value.
pub(crate) fn receipt(rows: &[(&str, String)]) -> String {
    let lines = rows.iter().map(|(label, value)| format!("\n  {label:<8} {}", printable(value)));
    format!("{} Keep this receipt.{}", styled(GOOD, "Submitted."), String::from_iter(lines))
}

pub(crate) fn note(text: impl AsRef<str>) {
    to_stderr("", text.as_ref());
}

pub(crate) fn warn(text: impl AsRef<str>) {
    to_stderr(&styled(WARNING, "warning: "), text.as_ref());
}

pub(crate) fn error(error: &anyhow::Error) {
    let words = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref::<Error>() {
        Some(ours) => with_flags(&ours.message),
        None => cause.to_string(),
    };
    to_stderr(&styled(BAD, "error: "), &Vec::from_iter(error.chain().map(words)).join(": "));
}

fn to_stderr(label: &str, text: &str) {
    let lines: Vec<_> = text.lines().map(printable).collect();
    // With stderr gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{label}{}", lines.join("\n"));
}

/// Aligned columns. Those named in `left` hold words; the others hold numbers.
pub(crate) fn table(
    header: &[&str],
    left: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header);
    for row in rows {
        table.add_row(row.iter().map(|cell| printable(cell)));
    }
    for (index, (column, title)) in table.column_iter_mut().zip(header).enumerate() {
        column.set_padding((if index == 0 { 0 } else { 2 }, 0));
        column.set_cell_alignment(if left.contains(title) { Left } else { Right });
    }
    let mut lines: Vec<String> = table.lines().map(|line| line.trim_end().to_owned()).collect();
    lines[0] = styled(STRONG, &lines[0]);
    lines.join("\n")
}
