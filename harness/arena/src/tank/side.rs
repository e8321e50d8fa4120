//! One bot's side of a duel: its ticks, and the account of its fuel.

use anyhow::Result;
use tank_games::tank::{Duel, FuelUse};
use tank_games::{Fault, LogLine, TankRules};

use super::player::TankPlayer;
use crate::sandbox::{Seat, Stop};
use crate::{Arena, MatchSpec};

pub(crate) struct Side {
    pub seat: Seat<TankPlayer>,
    pub fault: Option<Fault>,
    pub overruns: u32,
    pub fuel_used: u64,
    pub longest_stall: u32,
    /// The overruns in a row, up to now, in which it took no action.
    stall: u32,
    /// Fuel spent beyond the allowance of earlier ticks.
    debt: i64,
}

impl Side {
    pub(crate) fn start(
        arena: &Arena,
        spec: MatchSpec<'_>,
        duel: &Duel,
        seat: usize,
        recording: bool,
    ) -> Result<Self> {
        let player = TankPlayer::new(duel, seat, &arena.rules.tank, recording);
        let (seat, fault) =
            Seat::start(&arena.engines, spec.bots[seat], seat, spec.seed, player, recording)?;
        Ok(Side { seat, fault, overruns: 0, fuel_used: 0, longest_stall: 0, stall: 0, debt: 0 })
    }

    #[inline(always)]
    pub(crate) fn tick(&mut self, duel: &Duel, seat: usize, rules: &TankRules) -> Result<FuelUse> {
        let (player, board) = self.seat.host().player_and_board();
        player.begin_tick(duel, seat, board);
        let mut left = rules.fuel as i64 - self.debt;
        let overrun = left < 0
            || loop {
                let stop;
                (stop, left) = self.seat.run(left)?;
                let (player, board) = self.seat.host().player_and_board();
                player.catch_up(board.as_ref());
                if let Stop::Returned = stop {
                    if !std::mem::take(&mut player.idle_since_wait) {
                        break false;
                    }
                } else {
                    break self.note_stop(stop);
                }
            };
        let unused = left.max(0);
        let used = rules.fuel - unused as u64;
        (self.debt, self.fuel_used) = (unused - left, self.fuel_used + used);
        if overrun {
            self.note_overrun(rules.stuck_ticks)?;
        } else {
            self.stall = 0;
        }
        Ok(FuelUse { used, overrun })
    }

    /// Says whether it is an overrun.
    #[cold]
    fn note_stop(&mut self, stop: Stop) -> bool {
        if let Stop::Faulted(fault) = stop {
            self.fault = Some(*fault);
            return false;
        }
        matches!(stop, Stop::OutOfFuel)
    }

    #[cold]
    fn note_overrun(&mut self, stuck_ticks: u32) -> Result<()> {
        self.overruns += 1;
        self.stall = if self.seat.player().turn.has_acted() { 0 } else { self.stall + 1 };
        self.longest_stall = self.longest_stall.max(self.stall);
        if stuck_ticks > 0 && self.stall == stuck_ticks {
            let (function, backtrace) = self.seat.halt_and_locate()?;
            self.fault = Some(self.seat.fault(stuck(stuck_ticks, function.as_deref()), backtrace));
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, arena: &Arena) -> Result<Vec<LogLine>> {
        if self.stall >= TankRules::SUGGESTED_STUCK_TICKS {
            let ticks = self.stall;
            self.seat.log_place_of_script(|place| format!("[{}]", stuck(ticks, Some(place))))?;
        }
        self.seat.finish(&arena.engines)
    }

    /// All of the bot that can bear on later ticks, if that is known and little enough to compare.
    pub(crate) fn state(&mut self) -> Option<Vec<u8>> {
        if self.debt > 0 || self.stall > 0 { None } else { self.seat.changes() }
    }
}

fn stuck(ticks: u32, function: Option<&str>) -> String {
    let place = function.map(|function| format!(" in {function}")).unwrap_or_default();
    let ticks = if ticks == 1 { "a tick".into() } else { format!("{ticks} ticks in a row") };
    format!(
        "stuck{place}: it used all its fuel for {ticks} without moving, turning or shooting; look for a loop that never ends, and remember that nothing changes until the bot acts, waits or returns"
    )
}
