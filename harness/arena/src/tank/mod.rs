//! The loop that joins the tank rules to two bots.

mod canvas;
mod imports;
mod player;

use anyhow::Result;
use tank_games::tank::{Duel, FuelUse, Record, Track};
use tank_games::{Fault, Outcome, Play};

use crate::sandbox::{MustPause, Seat, Stop};
use crate::{Arena, MatchSpec, Played};
use player::TankPlayer;

pub(crate) fn play(arena: &Arena, spec: MatchSpec<'_>, recording: bool) -> Result<Played> {
    // A match is a pure function, so starting it again costs only time, and at most once a bot.
    loop {
        match try_play(arena, spec, recording) {
            Err(error) if error.is::<MustPause>() => {}
            result => return result,
        }
    }
}

fn try_play(arena: &Arena, spec: MatchSpec<'_>, recording: bool) -> Result<Played> {
    let rules = &arena.rules.tank;
    let mut duel = Duel::new(rules, spec.seed);
    let mut tracks = recording.then(|| duel.tanks().map(Track::new));
    arena.sandbox.make_room([0, 1].map(|seat| Some(spec.bots[seat])));
    let start = |seat| {
        Side::start(arena, spec, seat, TankPlayer::new(duel.turn(seat), recording), recording)
    };
    let mut sides = [start(0)?, start(1)?];

    let (winner, ending) = loop {
        for (seat, side) in sides.iter().enumerate() {
            if side.fault.is_some() {
                duel.fault(seat);
            }
        }
        if let Some(result) = duel.result() {
            break result;
        }
        let fuel = [sides[0].tick(&duel, 0, rules.fuel)?, sides[1].tick(&duel, 1, rules.fuel)?];
        let turns = sides.each_mut().map(|side| &side.seat.player().turn);
        let shots = duel.end_tick(turns);
        for (seat, track) in tracks.iter_mut().flatten().enumerate() {
            track.push(turns[seat], shots[seat], fuel[seat]);
        }
    };

    for (track, side) in tracks.iter_mut().flatten().zip(&mut sides) {
        side.seat.player().canvas.move_into(track);
    }
    let outcome = Outcome {
        winner,
        ending,
        faults: sides.iter_mut().filter_map(|side| side.fault.take()).collect(),
        ticks: duel.ticks(),
        overruns: sides.each_ref().map(|side| side.overruns),
        fuel: sides.each_ref().map(|side| side.fuel_used),
    };
    let mut log = Vec::new();
    for side in sides {
        log.extend(side.seat.finish(&arena.sandbox)?);
    }
    Ok(Played { outcome, play: tracks.map(|tracks| Play::Tank(Record { tracks })), log })
}

struct Side {
    seat: Seat<TankPlayer>,
    fault: Option<Fault>,
    /// Fuel spent beyond the allowance of earlier ticks.
    debt: i64,
    overruns: u32,
    fuel_used: u64,
}

impl Side {
    fn start(
        arena: &Arena,
        spec: MatchSpec<'_>,
        seat: usize,
        player: TankPlayer,
        recording: bool,
    ) -> Result<Self> {
        let (seat, fault) =
            Seat::start(&arena.sandbox, spec.bots[seat], seat, spec.seed, player, recording)?;
        Ok(Side { seat, fault, debt: 0, overruns: 0, fuel_used: 0 })
    }

    #[inline(always)]
    fn tick(&mut self, duel: &Duel, seat: usize, allowance: u64) -> Result<FuelUse> {
        let (player, board) = self.seat.player_and_board();
        player.begin_tick(duel.turn(seat), duel.ticks() + 1, board);
        let mut left = allowance as i64 - self.debt;
        let mut overrun = left < 0;
        while !overrun {
            let stop = self.seat.run(left)?;
            left = self.seat.fuel_left();
            let (player, board) = self.seat.player_and_board();
            player.catch_up(board.as_ref());
            match stop {
                Stop::Returned if std::mem::take(&mut player.idle_since_wait) => {
                    continue;
                }
                Stop::Returned | Stop::Waiting => {}
                Stop::OutOfFuel => overrun = true,
                Stop::Faulted(fault) => self.fault = Some(*fault),
            }
            break;
        }
        self.debt = (-left).max(0);
        let used = allowance - left.max(0) as u64;
        self.overruns += u32::from(overrun);
        self.fuel_used += used;
        Ok(FuelUse { used, overrun })
    }
}
