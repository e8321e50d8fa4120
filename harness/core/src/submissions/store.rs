//! Puts a bot in place without losing the one before it.

use std::path::{Path, PathBuf};

use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::sha256_hex;

use super::history::{Arrival, History, Receipt};
use super::{TeamName, shared_folder};
use crate::bots::{self, Format};
use crate::error::{Context, Result, bail, ensure};
use crate::text;

pub struct Filed {
    pub path: PathBuf,
    pub receipt: Receipt,
    /// Where the bot that this one replaced is kept.
    pub earlier: Option<PathBuf>,
}

/// Makes `bytes` the team's bot. Whatever fails, the previous one is in place or in the history.
pub(crate) fn save(folder: &Path, team: &TeamName, format: Format, bytes: &[u8]) -> Result<Filed> {
    let mut history = History::lock(folder, team)?;
    let latest = history.latest()?;
    for format in Format::all() {
        ensure_one_spelling(folder, team, format, latest.as_ref())?;
    }
    let path_of = |format| folder.join(team.file_name(format));
    let mut earlier = None;
    for format in Format::all() {
        earlier =
            earlier.or(keep_current(&mut history, &path_of(format), format, latest.as_ref())?);
    }

    // All that can fill a disk is written before the old bot is replaced.
    let (bot, path) = (shared_folder::stage(&history.folder, bytes)?, path_of(format));
    let version = history.stage(format, bytes, Arrival::Submitted, std::time::SystemTime::now())?;
    shared_folder::rename(bot, &path)
        .with_context(|| format!("cannot replace {}", path.display()))?;
    // A bot in another language that stayed would count beside this one.
    let others = Format::all().filter(|other| *other != format).map(path_of);
    for other in others.filter(|other| other.exists()) {
        std::fs::remove_file(&other).with_context(|| {
            format!(
                "cannot remove {}, the team's earlier bot; have it moved away, and submit again",
                other.display()
            )
        })?;
    }
    // The receipt comes last, so that there is never one for a bot that was not put in place.
    Ok(Filed { path, receipt: version.commit()?, earlier })
}

/// Windows and macOS would take two such names for one file.
fn ensure_one_spelling(
    folder: &Path,
    team: &TeamName,
    format: Format,
    latest: Option<&Receipt>,
) -> Result<()> {
    let ending = format!(".{}", format.extension());
    let listed = folder.read_dir().into_iter().flatten().flatten();
    let listed = listed.filter_map(|entry| entry.file_name().into_string().ok());
    // A drop box cannot be listed, but the last receipt knows the spelling.
    let remembered = latest.map(|receipt| format!("{}{ending}", receipt.team));
    let remembered = remembered.filter(|file| folder.join(file).symlink_metadata().is_ok());
    let own = team.file_name(format);
    let is_rival =
        |file: &String| text::composed(file) != own && text::folded(file) == text::folded(&own);
    let Some(rival) = listed.chain(remembered).find(is_rival) else { return Ok(()) };
    let name = team.name();
    match rival.strip_suffix(&ending) {
        Some(other) => bail!(
            conflict: "the team {other:?} is there already, and its name differs from {name:?} only in case; \
            if that is your team, use " [TeamName = other] ", and otherwise choose another name"
        ),
        None => {
            bail!(conflict: "{rival} differs from {own} only in case; rename it, or choose another name")
        }
    }
}

/// Gives the copy of the team's current bot, which is made now if the bot was put there by hand.
fn keep_current(
    history: &mut History,
    path: &Path,
    format: Format,
    latest: Option<&Receipt>,
) -> Result<Option<PathBuf>> {
    let Ok(metadata) = path.symlink_metadata() else { return Ok(None) };
    ensure!(
        metadata.is_file() && metadata.len() <= MAX_FILE_BYTES as u64,
        "{} is a link, a folder or a huge file, and not a bot to replace; have it moved away",
        path.display()
    );
    let current = bots::read_file(path)
        .context("if another user handed in under this name, only they may replace it")?;
    let sha256 = sha256_hex(&current);
    let same = latest.filter(|latest| latest.sha256 == sha256);
    let kept = same.map(|latest| history.bot(latest.number, format));
    if let Some(kept) = kept.filter(|kept| kept.is_file()) {
        return Ok(Some(kept));
    }
    let found = history.stage(format, &current, Arrival::Found, metadata.modified()?)?.commit()?;
    Ok(Some(history.bot(found.number, format)))
}
