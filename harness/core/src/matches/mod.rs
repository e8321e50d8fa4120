//! One match, and series of them: the use cases that need no folder of entries.

pub(crate) mod causes;
mod check;
mod compare;
mod count;
mod debug;
mod fuel_use;
pub(crate) mod habits;
mod pass_mark;
mod series;
mod single;
mod stuck;
mod tally;
mod verify;

pub use causes::{Cause, CauseCount};
pub(crate) use check::trials;
pub use check::{Admitted, CheckReport, CheckRequest, Finding, FuelReport, TRIAL_SEED, check};
pub use compare::{CompareRequest, Comparison, Duel, compare};
pub(crate) use count::Count;
pub use debug::{DebugReport, DebugRequest, DebugStep, debug, source_files};
pub use fuel_use::Spending;
pub use habits::MixUp;
pub(crate) use pass_mark::PassMark;
pub use pass_mark::{Hunting, Judgement, WinRate};
pub use series::MatchSetup;
pub(crate) use series::{Match, Played, Series};
pub use single::{MatchRequest, play};
pub(crate) use stuck::StuckNote;
pub use tally::{Hunts, MatchResult, Tally};
pub use verify::{Verification, VerifyRequest, verify};
