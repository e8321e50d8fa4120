//! Saves a match as a replay or as a page, and opens the page.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use tank_core::files::{has_extension, save};
use tank_core::{report, text};
use tank_games::Replay;

use super::{destination, output};

/// Whether `--out` may write there.
pub(crate) fn check_out(path: &Path, inputs: &[destination::Input<'_>]) -> Result<()> {
    let is_page = has_extension(path, "html");
    destination::check(path, if is_page { destination::PAGE } else { destination::REPLAY }, inputs)
}

pub(crate) fn save_replay(replay: &Replay, path: &Path) -> Result<()> {
    if has_extension(path, "html") {
        return save_page(replay, path);
    }
    save(path, text::printable_json(&replay.to_json()).as_bytes())?;
    let file = text::shell_word(&path.to_string_lossy());
    output::note(format!("Saved. To see it: harness replay {file}"));
    Ok(())
}

pub(crate) fn save_page(replay: &Replay, path: &Path) -> Result<()> {
    save(path, report::viewer(replay)?.as_bytes())?;
    output::note(format!("Wrote {}; open it in a browser.", path.display()));
    Ok(())
}

pub(crate) fn open(replay: &Replay) -> Result<()> {
    open_page(&report::viewer(replay)?)
}

/// Having no browser is no error, since the page is named for opening by hand.
pub(crate) fn open_page(page: &str) -> Result<()> {
    let mut file = tempfile::Builder::new().prefix("harness-match-").suffix(".html").tempfile()?;
    file.write_all(page.as_bytes())?;
    let (_, path) = file.keep()?;
    let opened = match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(&path, browser),
        _ => open::that_detached(&path),
    };
    let lead =
        if opened.is_ok() { "If no browser shows it" } else { "No browser was found. To watch" };
    output::note(format!("{lead}, open {}", path.display()));
    Ok(())
}
