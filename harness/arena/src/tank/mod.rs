//! The loop that joins the tank rules to two bots.

mod canvas;
mod imports;
mod instruments;
mod moment;
mod player;
mod side;
mod stalemate;

use anyhow::Result;
use tank_games::tank::{Duel, Record, Track};
use tank_games::{Outcome, Play, Stalls};

use crate::sandbox::MustPause;
use crate::{Arena, MatchSpec, Played};
pub(crate) use moment::{stop_at, trace};
pub(crate) use side::Side;
use stalemate::StalemateWatch;

pub(crate) fn play(arena: &Arena, spec: MatchSpec<'_>, recording: bool) -> Result<Played> {
    with_restarts(|| {
        if recording { try_play::<true>(arena, spec) } else { try_play::<false>(arena, spec) }
    })
}

/// A match is a pure function, so starting it again costs only time, and at most once a bot.
pub(crate) fn with_restarts<T>(play: impl Fn() -> Result<T>) -> Result<T> {
    loop {
        match play() {
            Err(error) if error.is::<MustPause>() => {}
            result => return result,
        }
    }
}

fn try_play<const RECORDING: bool>(arena: &Arena, spec: MatchSpec<'_>) -> Result<Played> {
    let rules = &arena.rules.tank;
    let mut duel = Duel::new(rules, spec.seed);
    let mut tracks = RECORDING.then(|| duel.tanks().map(Track::new));
    arena.engines.make_room([0, 1].map(|seat| Some(spec.bots[seat])));
    let start = |seat| Side::start(arena, spec, &duel, seat, RECORDING);
    let mut sides = [start(0)?, start(1)?];
    let mut watch = StalemateWatch::new();

    let (winner, ending) = loop {
        for (seat, side) in sides.iter().enumerate() {
            if side.fault.is_some() {
                duel.fault(seat);
            }
        }
        if let Some(result) = duel.result() {
            break result;
        }
        if !RECORDING {
            watch.skip_repeats(&mut duel, &mut sides);
        }
        let fuel = [sides[0].tick(&duel, 0, rules)?, sides[1].tick(&duel, 1, rules)?];
        let turns = sides.each_mut().map(|side| &side.seat.player().turn);
        let shots = duel.end_tick(turns);
        if RECORDING && let Some([black, blue]) = &mut tracks {
            black.push(turns[0], shots[0], fuel[0]);
            blue.push(turns[1], shots[1], fuel[1]);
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
        scores: duel.scores(),
        stalls: Stalls {
            longest: sides.each_ref().map(|side| side.longest_stall),
            repeats: sides.each_mut().map(|side| side.seat.player().repeats),
            idle_calls: sides.each_mut().map(|side| side.seat.player().idle_call),
        },
    };
    let mut log = Vec::new();
    for side in sides {
        log.extend(side.finish(arena)?);
    }
    let play = tracks.map(|tracks| Play::Tank(Record { tracks, map: duel.map().clone() }));
    Ok(Played { outcome, play, log })
}
