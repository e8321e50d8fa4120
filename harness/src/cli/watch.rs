//! Saves a match as a replay or as a page, and opens the page.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tank_games::Replay;

use super::output;
use crate::files::has_extension;
use crate::tournament::is_run_folder;
use crate::{pages, text};

pub fn save_replay(replay: &Replay, path: &Path) -> Result<()> {
    if has_extension(path, "html") {
        return save_page(replay, path);
    }
    write_whole(path, &text::printable_json(&replay.to_json()), "json")?;
    output::note(format!(
        "Saved. To see it: harness replay {}",
        text::shell_word(&path.to_string_lossy())
    ));
    Ok(())
}

pub fn save_page(replay: &Replay, path: &Path) -> Result<()> {
    write_whole(path, &pages::viewer(replay)?, "html")?;
    output::note(format!("Wrote {}; open it in a browser.", path.display()));
    Ok(())
}

/// Having no browser is no error, since the page is named for opening by hand.
pub fn open(replay: &Replay) -> Result<()> {
    let page = pages::viewer(replay)?;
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

/// Refuses to write over a bot or a run's own file, which a slip of tab completion makes easy.
fn write_whole(path: &Path, text: &str, ending: &str) -> Result<()> {
    let shown = path.display();
    ensure!(
        !has_extension(path, "wasm"),
        "{shown} is a name for a bot; choose one that ends in .{ending}"
    );
    let in_run = path.canonicalize().is_ok_and(|file| file.parent().is_some_and(is_run_folder));
    ensure!(
        !in_run,
        "{shown} exists in a run folder, whose files are never replaced; choose another name"
    );
    crate::files::write_atomically(path, text.as_bytes())
        .with_context(|| format!("cannot save {}", path.display()))
}
