//! Results go to stdout; progress, notes and errors to stderr.
//!
//! `print` passes styles through, so text from a user or a bot must go through
//! [`printable`] first. The other functions see to that themselves.

use std::io::{ErrorKind, Write};

use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::text::{printable, printable_json};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const STRONG: Style = Style::new().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Prints with a newline. Styles are dropped off a terminal and under `NO_COLOR`.
/// A closed pipe is no error: the reader has what it wanted.
pub fn print(text: impl AsRef<str>) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match writeln!(stdout, "{}", text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write the output"),
    }
}

pub fn print_json(document: &impl Serialize) -> Result<()> {
    print(printable_json(&serde_json::to_string_pretty(document)?))
}

pub fn styled(style: Style, text: &str) -> String {
    format!("{style}{}{style:#}", printable(text))
}

pub fn note(text: impl AsRef<str>) {
    to_stderr("", text.as_ref());
}

pub fn warn(text: impl AsRef<str>) {
    to_stderr(&styled(WARNING, "warning: "), text.as_ref());
}

pub fn error(error: &anyhow::Error) {
    to_stderr(&styled(BAD, "error: "), &format!("{error:#}"));
}

fn to_stderr(label: &str, text: &str) {
    let lines: Vec<_> = text.lines().map(printable).collect();
    // With stderr gone, there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{label}{}", lines.join("\n"));
}

/// Aligned columns. Those named in `left` hold words; the others hold numbers.
pub fn table(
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
        column.set_cell_alignment(if left.contains(title) {
            CellAlignment::Left
        } else {
            CellAlignment::Right
        });
    }
    let mut lines: Vec<String> = table.lines().map(|line| line.trim_end().to_owned()).collect();
    lines[0] = styled(STRONG, &lines[0]);
    lines.join("\n")
}

/// A bar with a time estimate, shown on a terminal only, and gone when it is dropped.
pub fn progress(total: u64, what: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left ");
    let bar = ProgressBar::new(total).with_message(what).with_finish(ProgressFinish::AndClear);
    bar.with_style(style.expect("the template is valid"))
}
