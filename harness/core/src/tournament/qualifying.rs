//! The lab as a condition of entry. Verdicts are kept in the run folder, so each is played once.

use crate::error::Result;
use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::Seed;

use super::folder::{Folder, QUALIFYING};
use super::manifest::Unqualified;
use crate::matches::{Judgement, PassMark};
use crate::progress::Progress;
use crate::text::grouped;

#[derive(Serialize, Deserialize)]
struct Verdict {
    passed: bool,
    wins: u32,
    wins_needed: u32,
}

/// `None` if the bot qualifies.
pub(crate) fn shortfall(
    folder: &Folder,
    arena: &Arena,
    pass_mark: &PassMark,
    seed: &Seed,
    bot: &Bot,
    progress: &dyn Progress,
) -> Result<Option<Unqualified>> {
    // The seed and the rules are the folder's own, and cannot change.
    let opponent = pass_mark.opponent.as_ref().map(Bot::id);
    let question = serde_json::to_vec(&(bot.id(), opponent, pass_mark.matches, pass_mark.percent))?;
    let name = format!("{QUALIFYING}/{}.json", sha256_hex(&question));
    let kept = std::fs::read(folder.path().join(&name)).ok();
    let verdict = match kept.and_then(|json| serde_json::from_slice::<Verdict>(&json).ok()) {
        Some(verdict) => {
            progress.advance(pass_mark.matches.into());
            verdict
        }
        None => {
            let Judgement { passed, wins, wins_needed, .. } =
                pass_mark.judge(arena, bot, seed, progress)?;
            let verdict = Verdict { passed, wins, wins_needed };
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
