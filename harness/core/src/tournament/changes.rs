//! What resuming a run takes away from it, which a wrong folder would do unseen.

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
    ensure!(
    last.grading == contest.grading || !(last.qualify && contest.qualify),
    conflict: "{shown} was qualified by other pass marks; give the contest file that it began with, or give " [Output] " a new folder"
    );
    if let Some(gone) = listed(last.all_bots().filter(|bot| !is_entered(bot))) {
        progress.warn(message!(
            "no longer in the run: {gone}. Their results count again if they come back."
        ));
    }
    Ok(())
}

fn listed<'a>(bots: impl Iterator<Item = &'a BotId>) -> Option<String> {
    let names: Vec<&str> = bots.map(|bot| bot.name.as_str()).collect();
    (!names.is_empty()).then(|| crate::text::first_few(&names))
}
