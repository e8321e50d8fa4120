//! A tournament that lacks a bot through no fault of the bot's has no standings to give.

use std::path::Path;

use super::Roster;
use crate::contest::Contest;
use crate::entries::{Field, Skipped};
use crate::error::{Result, bail};
use crate::message::message;
use crate::text::{counted, printable};

/// More would bury the fix.
const MAX_LISTED: usize = 20;

/// The entries that would be ranked if the host had not failed for them, by name.
pub(super) struct HostFailures(Vec<(String, Skipped)>);

impl HostFailures {
    pub(super) fn of(field: &Field, contest: &Contest) -> Self {
        let ranked = field.host_failures.iter().filter(|(name, _)| !contest.is_disqualified(name));
        HostFailures(ranked.cloned().collect())
    }

    /// Whether one of them is not on this roster.
    pub(super) fn has_newcomer_to(&self, roster: &Roster) -> bool {
        self.0.iter().any(|(name, _)| roster.all_bots().all(|bot| bot.name != *name))
    }

    /// An error if there are any. `run` is where what was played is kept, if it got that far.
    pub(super) fn check(&self, run: Option<&Path>) -> Result<()> {
        let Some((first, _)) = self.0.first() else { return Ok(()) };
        let line = |(name, skipped): &(String, Skipped)| {
            let reason = skipped.reason_on_one_line();
            format!("\n  {}", printable(&format!("{name} ({}): {reason}", skipped.file)))
        };
        let lines: String = self.0.iter().take(MAX_LISTED).map(line).collect();
        let entries = counted(self.0.len(), "entry", "entries");
        let again =
            run.map(|run| message!(" with " [Output = run.display()] "; what was played is kept"));
        bail!(
            host: "no standings were written, since this machine failed to load {entries}, and the others would move up:{lines}\n\
            Fix that, and give the same command again" [..again.unwrap_or_default()] ".\n\
            To go on without an entry that never loads, take it out of the entries, or add disqualified = [{first:?}] to the contest file."
        )
    }
}
