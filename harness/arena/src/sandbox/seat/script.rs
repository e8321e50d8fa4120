//! Asks the runtime what went wrong, and in which line, once a script's match is over.

use std::task::Poll;

use anyhow::{Result, bail};
use tank_admission::runtime::Step;

use super::Seat;
use crate::sandbox::fault::{self, Halt};
use crate::sandbox::host::Pause;
use crate::sandbox::imports::GameImports;
use crate::sandbox::instance::Entry;
use crate::sandbox::program::Mode;

/// Showing an exception can run the script's own code, so it has a limit too.
const ASKING_FUEL: i64 = 500_000_000;
const TOP_LEVEL_HINT: &str = ". The code outside the function that plays must end before the match starts, so move any loop there into that function";

impl<P: GameImports> Seat<P> {
    /// Gives the message and the backtrace of a fault.
    pub(super) fn explain_script(&mut self, mut brief: String) -> Result<(String, Vec<String>)> {
        let calls = self.script_calls()?;
        if brief == fault::OUT_OF_FUEL && self.player().tick() == 0 {
            brief += TOP_LEVEL_HINT;
        }
        Ok((self.describe_script()?.unwrap_or(brief), calls))
    }

    /// Gets its variables, and gives any traceback. That takes as long as many matches.
    pub(super) fn describe_script(&mut self) -> Result<Option<String>> {
        if self.is_recording { self.ask(Step::Describe) } else { Ok(None) }
    }

    /// The script's calls that were cut short, innermost first. An exception leaves none.
    pub(super) fn script_calls(&mut self) -> Result<Vec<String>> {
        Ok(self.ask(Step::Locate)?.unwrap_or_default().lines().map(Into::into).collect())
    }

    /// Ends a script's paused call, and puts in its log what `line` makes of the place.
    pub(crate) fn log_place_of_script(&mut self, line: impl FnOnce(&str) -> String) -> Result<()> {
        if self.is_recording
            && self.program.script.is_some()
            && self.halt()?.is_some()
            && let Some(place) = self.script_calls()?.first()
        {
            let host = self.host();
            host.log.line(host.player.tick(), line(place).as_bytes());
        }
        Ok(())
    }

    /// The runtime answers by faulting.
    fn ask(&mut self, step: Step) -> Result<Option<String>> {
        self.host().pause = Pause::ForGood;
        let (entry, instance) = (Entry::Runtime(step), self.idle()?);
        let answer = match instance.mode {
            Mode::Direct => Poll::Ready(instance.call(entry, ASKING_FUEL)),
            Mode::Pausable => self.run_pausable(entry, ASKING_FUEL),
        };
        match answer {
            Poll::Pending => bail!("a script paused after its match"),
            Poll::Ready(Ok(_)) => Ok(None),
            Poll::Ready(Err(error)) if error.is::<Halt>() => Ok(None),
            Poll::Ready(Err(error)) => match fault::message_of(&error) {
                None => Err(error.into()),
                Some(message) if fault::is_the_hosts_wording(&message) => Ok(None),
                message => Ok(message),
            },
        }
    }
}
