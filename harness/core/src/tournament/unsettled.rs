//! A tournament that lacks a bot through no fault of the bot's has no standings to give.

use std::collections::HashSet;
use std::path::Path;

use super::Roster;
use crate::bots::Rejection;
use crate::class::Entrants;
use crate::error::{Error, Result};
use crate::message::message;
use crate::text::{counted, printable, single_spaced};

/// More would bury the fix.
const MAX_LISTED: usize = 20;

/// The entries that need a decision or could not be loaded, each with its file and the cause.
pub(super) struct Unsettled(Vec<(String, String, Rejection)>);

impl Unsettled {
    pub(super) fn of(entrants: &Entrants, disqualified: &HashSet<&str>) -> Self {
        let ranked = entrants.unsettled.iter().filter(|(name, ..)| !disqualified.contains(&**name));
        Unsettled(ranked.cloned().collect())
    }

    /// Whether one of them is not on this roster.
    pub(super) fn has_newcomer_to(&self, roster: &Roster) -> bool {
        self.0.iter().any(|(name, ..)| roster.all_bots().all(|bot| bot.name != *name))
    }

    /// An error if there are any. `run` is where what was played is kept, if it got that far.
    pub(super) fn check(&self, run: Option<&Path>) -> Result<()> {
        let Some((first, ..)) = self.0.first() else { return Ok(()) };
        let line = |(name, file, why): &(String, String, Rejection)| {
            let line = format!("{name} ({file}): {}", single_spaced(&why.to_string()));
            format!("\n  {}", printable(&line))
        };
        let lines: String = self.0.iter().take(MAX_LISTED).map(line).collect();
        let entries = counted(self.0.len(), "entry", "entries");
        let again =
            run.map(|run| message!(" with " [Output = run.display()] "; what was played is kept"));
        let host_failed = self.0.iter().any(|(.., why)| why.is_hosts());
        let (cause, fix) = match host_failed {
            true => ("this machine failed to load", "Fix that"),
            false => (
                "it is not known which bot plays for",
                "Name the file that counts in the overrides (as ./NAME, if it is on your disk)",
            ),
        };
        let message = message!(
            "no standings were written, since {cause} {entries}, and the others would move up:{lines}\n\
            {fix}, and give the same command again" [..again.unwrap_or_default()] ".\n\
            To go on without an entry, take it out of the entries, or add disqualified = [{first:?}] to the contest file."
        );
        Err(if host_failed { Error::host(message) } else { Error::conflict(message) })
    }
}
