//! Round robins: the schedule, the run folder and the standings.
//!
//! [`Tournament`] plays into a run folder, and [`Run`] reads a finished one.

pub mod compare;
mod conditions;
mod folder;
mod ledger;
mod merge;
pub mod qualifying;
mod report;
mod run;
mod standings;
mod table;
mod unfinished;
mod workers;

pub use conditions::{Conditions, Roster, Shard, Unqualified};
pub use folder::{Folder, belongs_to_run, is_run_folder};
pub use merge::merge;
pub use run::{Pairing, Replayer, Run, repeat_match};
pub use standings::{Duels, Hunts, Record, Standing};
pub use table::{MatchResult, Tally};
pub use unfinished::Tournament;
