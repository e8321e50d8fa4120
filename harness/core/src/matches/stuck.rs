//! Suggests `stuck_ticks` on meeting a bot that it would stop.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tank_arena::Bot;
use tank_games::{Outcome, Rules, TankRules};

use crate::message::message;
use crate::progress::Progress;
use crate::text::printable;

/// For one bot. It speaks once, and at once, since the rest of the run may take hours.
#[derive(Default)]
pub(crate) struct StuckNote {
    is_given: AtomicBool,
}

impl StuckNote {
    pub(crate) fn consider(
        &self,
        bot: &Bot,
        (outcome, seat): (&Outcome, usize),
        rules: &Rules,
        progress: &dyn Progress,
    ) {
        if rules.tank.stuck_ticks > 0
            || !outcome.was_stuck(seat)
            || self.is_given.swap(true, Relaxed)
        {
            return;
        }
        let (name, ticks) = (printable(bot.name()), TankRules::SUGGESTED_STUCK_TICKS);
        let line = if bot.runtime().is_some() { "`harness match` shows the line. " } else { "" };
        progress.note(message!(
            "{name} seems stuck in a loop: it used all its fuel for {ticks} ticks in a row and took no action. {line}"
            "To end such matches early, with a fault that names the function, put stuck_ticks = {ticks} under [rules.tank] in a contest file."
        ));
    }
}
