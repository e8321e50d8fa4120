//! How a long use case tells its caller how it is going, and is told to stop.

use crate::error::{Error, ErrorKind, Result};
use crate::message::Message;

/// Called from any thread. `()` ignores everything and never cancels.
pub trait Progress: Sync {
    /// A step of `total` units begins, such as 600 "matches".
    fn begin(&self, _total: u64, _units: &'static str) {}

    /// A step begins that mostly ends long before `most` units, so no time left can be told.
    fn begin_up_to(&self, most: u64, units: &'static str) {
        self.begin(most, units)
    }

    /// A step begins that has no units, such as "Ranking".
    fn begin_uncounted(&self, _doing: &'static str) {}

    fn advance(&self, _units: u64) {}

    fn end(&self) {}

    /// Something to know, told at once since the work may take long or fail.
    fn note(&self, _message: Message) {}

    /// Something that may be a mistake, and stops nothing.
    fn warn(&self, _message: Message) {}

    /// Asked between matches. What a tournament has played by then is kept.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// The share of its time limit that the work has used, if it has one. Short of time, a series
    /// that is played for a verdict stops once the rest of it cannot change that.
    fn time_used(&self) -> Option<f64> {
        None
    }
}

impl Progress for () {}

impl dyn Progress + '_ {
    pub(crate) fn step<T>(&self, total: u64, units: &'static str, work: impl FnOnce() -> T) -> T {
        self.begin(total, units);
        let result = work();
        self.end();
        result
    }

    pub(crate) fn up_to<T>(&self, most: u64, units: &'static str, work: impl FnOnce() -> T) -> T {
        self.begin_up_to(most, units);
        let result = work();
        self.end();
        result
    }

    pub(crate) fn uncounted<T>(&self, doing: &'static str, work: impl FnOnce() -> T) -> T {
        self.begin_uncounted(doing);
        let result = work();
        self.end();
        result
    }

    pub(crate) fn go_on(&self) -> Result<()> {
        if self.is_cancelled() {
            return Err(Error { kind: ErrorKind::Cancelled, message: "it was cancelled".into() });
        }
        Ok(())
    }
}
