//! Saves a match as a replay or as a page, and opens the page.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use tank_core::files::{has_extension, save};
use tank_core::{report, text};
use tank_games::Replay;

use super::{destination, output};

const PAGE_PREFIX: &str = "harness-match-";
const PAGE_SUFFIX: &str = ".html";
const SNAP_BROWSERS: [&str; 5] = ["firefox", "chromium", "brave", "opera", "vivaldi"];
/// In the home folder, which the system never clears.
const VISIBLE_FOLDER: &str = "harness-matches";
const PAGE_LIFE: Duration = Duration::from_secs(7 * 24 * 3_600);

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

pub(crate) fn open_page(page: &str) -> Result<()> {
    let folder = folder_for_snaps().unwrap_or_else(std::env::temp_dir);
    let mut file =
        tempfile::Builder::new().prefix(PAGE_PREFIX).suffix(PAGE_SUFFIX).tempfile_in(folder)?;
    file.write_all(page.as_bytes())?;
    open_file(&file.keep()?.1);
    Ok(())
}

/// Having no browser is no error, since the page is named for opening by hand.
pub(crate) fn open_file(path: &Path) {
    let opened = match std::env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(path, browser),
        _ => open::that_detached(path),
    };
    let lead =
        if opened.is_ok() { "If no browser shows it" } else { "No browser was found. To see it" };
    output::note(format!("{lead}, open {}", path.display()));
}

/// A browser that is a snap, as Ubuntu's is, has a `/tmp` of its own, and cannot open hidden folders.
fn folder_for_snaps() -> Option<PathBuf> {
    let home = etcetera::home_dir().ok()?;
    let places = [home.join("snap"), "/snap/bin".into()];
    let is_snap = |browser: &&str| places.iter().any(|place| place.join(browser).exists());
    SNAP_BROWSERS.into_iter().find(is_snap)?;
    let folder = home.join(VISIBLE_FOLDER);
    std::fs::create_dir_all(&folder).ok()?;
    for file in folder.read_dir().ok()?.flatten().filter(is_old_page) {
        let _ = std::fs::remove_file(file.path());
    }
    Some(folder)
}

fn is_old_page(file: &std::fs::DirEntry) -> bool {
    let name = file.file_name().to_string_lossy().into_owned();
    let age = file
        .metadata()
        .and_then(|about| about.modified())
        .ok()
        .and_then(|time| time.elapsed().ok());
    name.starts_with(PAGE_PREFIX)
        && name.ends_with(PAGE_SUFFIX)
        && age.is_some_and(|age| age > PAGE_LIFE)
}
