//! Round robins: the schedule, the run folder and the standings.
//!
//! [`play`] and [`merge`] write a run folder, and [`Run`] reads a finished one.

mod changes;
mod costs;
mod finals;
mod folder;
mod forecast;
mod journal;
mod json_rows;
mod kept;
mod listing;
mod luck;
mod manifest;
mod merge;
mod origin;
mod play;
mod pseudonyms;
mod qualifying;
mod recheck;
mod replayer;
mod report;
mod results_file;
mod run;
mod runner;
pub mod sample;
mod schedule;
mod shard;
mod standings;
mod unsettled;
mod workers;

pub use finals::Finals;
pub use folder::{Folder, belongs_to_run};
pub use kept::Kept;
pub(crate) use kept::kept_file;
pub use listing::{ListedMatch, list_matches};
pub use luck::{Cure, Luck};
pub use manifest::Roster;
pub use merge::{MergeRequest, merge};
pub use play::{DEFAULT_MATCHES, Destination, TournamentRequest, play};
pub(crate) use pseudonyms::Pseudonyms;
pub use pseudonyms::made_up_name;
pub(crate) use replayer::Replayer;
pub use replayer::{RepeatRequest, repeat_match};
pub use report::TournamentReport;
pub use run::{Pairing, Run};
pub use shard::Shard;
pub use standings::{Duels, Record, ScoreInterval, SeatWins, Standing};
pub(crate) use standings::{RoundRobin, meeting_of, rank_hunts};
pub use workers::Effort;

pub use crate::class::Skipped;
