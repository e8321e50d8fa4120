//! What resuming a run takes away from it, which a forgotten setting or a wrong folder does unseen.

use std::collections::HashSet;
use std::path::Path;

use tank_arena::Bot;
use tank_games::BotId;

use super::Roster;
use crate::class::Entrants;
use crate::contest::Contest;
use crate::error::{Result, ensure};
use crate::message::message;
use crate::progress::Progress;

pub(crate) fn check(
    run: &Path,
    last: &Roster,
    Entrants { bots, unsettled, .. }: &Entrants,
    contest: &Contest,
    disqualified: &HashSet<&str>,
    progress: &dyn Progress,
) -> Result<()> {
    let shown = run.display();
    let unloaded = unsettled.iter().map(|(name, ..)| name.as_str());
    let names: HashSet<&str> = bots.iter().map(Bot::name).chain(unloaded).collect();
    let hashes: HashSet<&str> = bots.iter().map(|bot| bot.id().sha256.as_str()).collect();
    let is_entered = |bot: &BotId| names.contains(bot.name.as_str());
    ensure!(
        last.all_bots().any(|bot| is_entered(bot) || hashes.contains(bot.sha256.as_str())),
        conflict: "{shown} holds a run of other bots altogether; check the entries, or give " [Output] " a new folder"
    );
    if last.grading != contest.grading {
        let fix = "give the contest file that it began with";
        ensure!(
            !(last.qualify && contest.qualify),
            conflict: "{shown} was qualified by other pass marks; {fix}, or give " [Output] " a new folder"
        );
        progress
            .warn(message!("the pass marks in the run's rules.toml change; to keep them, {fix}"));
    }
    if let Some(gone) = listed(last.all_bots().filter(|bot| !is_entered(bot))) {
        progress.warn(message!(
            "no longer in the run: {gone}. Their results count again if they come back."
        ));
    }
    let is_readmitted = |bot: &&BotId| is_entered(bot) && !disqualified.contains(&*bot.name);
    if let Some(back) = listed(last.disqualified.iter().filter(is_readmitted)) {
        progress.warn(message!(
            "disqualified last time, and ranked now: {back}. To keep them out, give the contest file that lists them."
        ));
    }
    if last.qualify && !contest.qualify {
        progress.warn(message!("last time bots had to qualify, and now all play; to keep to that, give " [Qualify] " again"));
    }
    Ok(())
}

fn listed<'a>(bots: impl Iterator<Item = &'a BotId>) -> Option<String> {
    let names: Vec<&str> = bots.map(|bot| bot.name.as_str()).collect();
    (!names.is_empty()).then(|| crate::text::first_few(&names))
}
