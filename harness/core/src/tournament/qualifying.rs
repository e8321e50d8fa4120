//! The lab as a condition of entry. Verdicts are kept in the run folder, so each is played once.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot, sha256_hex};

use super::folder::{self, Folder, MANIFEST_FILE, QUALIFYING};
use super::manifest::{Manifest, Unqualified};
use super::origin::{self, Origin};
use crate::error::Result;
use crate::matches::{Judgement, PassMark};
use crate::progress::Progress;
use crate::text::grouped;

#[derive(Serialize, Deserialize)]
struct Verdict {
    passed: bool,
    wins: u32,
    wins_needed: u32,
    /// Run format 1 has neither of these.
    origin: Option<Origin>,
    /// The file's own name, less `.json`, which tells the bot and the pass mark.
    question: Option<String>,
}

impl Verdict {
    /// `None` if it is missing or damaged, and an error if it says that it is another run's.
    fn read(path: &Path, manifest: &Manifest) -> Result<Option<Self>> {
        let json = MANIFEST_FILE.read(path).unwrap_or_default();
        let Ok(verdict) = serde_json::from_slice::<Verdict>(&json) else { return Ok(None) };
        origin::check(path, verdict.origin.as_ref(), manifest)?;
        let is_misnamed = |question: &String| path.file_stem() != Some(question.as_ref());
        Ok((!verdict.question.as_ref().is_some_and(is_misnamed)).then_some(verdict))
    }
}

pub(super) fn check_origins(run: &Path, manifest: &Manifest) -> Result<()> {
    let files = folder::files_in(run, QUALIFYING)?;
    files.iter().try_for_each(|file| Verdict::read(file, manifest).map(drop))
}

/// Copies the verdicts that name their origin. The others are played again if they are needed.
pub(super) fn copy_verdicts(shard: &Path, manifest: &Manifest, to: &Folder) -> Result<()> {
    for file in folder::files_in(shard, QUALIFYING)? {
        let verdict = Verdict::read(&file, manifest)?;
        if let Some(verdict @ Verdict { question: Some(question), .. }) = &verdict {
            to.write(&format!("{QUALIFYING}/{question}.json"), &serde_json::to_vec(verdict)?)?;
        }
    }
    Ok(())
}

/// `None` if the bot qualifies.
pub(super) fn shortfall(
    folder: &Folder,
    manifest: &Manifest,
    arena: &Arena,
    pass_mark: &PassMark,
    bot: &Bot,
    progress: &dyn Progress,
) -> Result<Option<Unqualified>> {
    let opponent = pass_mark.opponent.as_ref().map(Bot::id);
    let question = serde_json::to_vec(&(bot.id(), opponent, pass_mark.matches, pass_mark.percent))?;
    let question = sha256_hex(&question);
    let name = format!("{QUALIFYING}/{question}.json");
    let path = folder.path().join(&name);
    let verdict = match Verdict::read(&path, manifest)? {
        Some(verdict) if verdict.origin.is_some() => {
            progress.advance(pass_mark.matches.into());
            verdict
        }
        unbound => {
            let Judgement { passed, wins, wins_needed, .. } =
                pass_mark.judge(arena, bot, &manifest.seed, progress)?;
            if unbound.is_some_and(|kept| (kept.passed, kept.wins) != (passed, wins)) {
                let bot = bot.name();
                let cause =
                    format!("played again, the qualifying of {bot} does not end as it says");
                return Err(origin::foreign(&path, &cause));
            }
            let (origin, question) = (Some(Origin::of(manifest)), Some(question));
            let verdict = Verdict { passed, wins, wins_needed, origin, question };
            folder.write(&name, &serde_json::to_vec(&verdict)?)?;
            verdict
        }
    };
    let [wins, matches, needed] =
        [verdict.wins, pass_mark.matches, verdict.wins_needed].map(grouped);
    let reason = match opponent {
        Some(opponent) => {
            format!("won {wins} of {matches} matches against {}, and needs {needed}", opponent.name)
        }
        None => format!("killed {wins} of {matches} snarks, and needs {needed}"),
    };
    Ok((!verdict.passed).then(|| Unqualified { bot: bot.id().clone(), reason }))
}
