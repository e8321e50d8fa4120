//! The lab as a condition of entry. Verdicts are kept in the run folder, so each is played once.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::Seed;

use super::conditions::Unqualified;
use super::folder::{Folder, QUALIFYING};
use crate::grade::{self, Standard};
use crate::text::grouped;

#[derive(Serialize, Deserialize)]
struct Verdict {
    passed: bool,
    wins: u32,
    wins_needed: u32,
}

/// `None` if the bot qualifies. `on_played` is told how many more matches are settled.
pub fn shortfall(
    folder: &Folder,
    arena: &Arena,
    standard: &Standard,
    seed: &Seed,
    bot: &Bot,
    on_played: impl Fn(u32) + Sync,
) -> Result<Option<Unqualified>> {
    // The seed and the rules are the folder's own, and cannot change.
    let opponent = standard.opponent.as_ref().map(Bot::id);
    let question = serde_json::to_vec(&(bot.id(), opponent, standard.matches, standard.percent))?;
    let name = format!("{QUALIFYING}/{}.json", sha256_hex(&question));
    let kept = std::fs::read(folder.path().join(&name)).ok();
    let verdict = match kept.and_then(|json| serde_json::from_slice::<Verdict>(&json).ok()) {
        Some(verdict) => {
            on_played(standard.matches);
            verdict
        }
        None => {
            let grade::Judgement { passed, wins, wins_needed, .. } =
                grade::judge(arena, standard, bot, seed, || on_played(1))?;
            let verdict = Verdict { passed, wins, wins_needed };
            folder.write(&name, &serde_json::to_vec(&verdict)?)?;
            verdict
        }
    };
    let [wins, matches, needed] =
        [verdict.wins, standard.matches, verdict.wins_needed].map(grouped);
    let reason = match opponent {
        Some(opponent) => {
            format!("won {wins} of {matches} matches against {}, and needs {needed}", opponent.name)
        }
        None => format!("killed {wins} of {matches} snarks, and needs {needed}"),
    };
    Ok((!verdict.passed).then(|| Unqualified { bot: bot.id().clone(), reason }))
}
