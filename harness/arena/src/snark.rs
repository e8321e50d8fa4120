//! The `snark_v1` imports, and the one call that makes a hunt.

use anyhow::ensure;
use tank_games::snark::{Cell, Hunt, ShotError};
use tank_games::{Ending, Fault, Game, Outcome, Play, Stalls};

use crate::sandbox::{Call, GameImports, Imports, Player, Result, Seat, Stop, fault, halt};
use crate::{Arena, MatchSpec, Moment, Played, Trace, Watch};

/// What `shoot` returns when no shot was fired.
const NO_HINT: i32 = -1;

struct SnarkPlayer {
    hunt: Hunt,
    in_play: bool,
}

impl GameImports for SnarkPlayer {
    fn define(imports: &mut Imports<Self>) -> Result<()> {
        imports.plain("grid_size", |call, ()| Ok(call.player().hunt.record().grid_size))?;
        imports.plain("shots_left", |call, ()| Ok(call.player().hunt.shots_left()))?;
        imports.plain("shoot", shoot)
    }
}

impl Player for SnarkPlayer {
    const GAME: Option<Game> = Some(Game::Snark);

    /// The shot that is being prepared.
    fn tick(&self) -> u32 {
        if self.in_play { self.hunt.shots_fired() + 1 } else { 0 }
    }
}

fn shoot(call: &mut Call<'_, SnarkPlayer>, (x, y): (i32, i32)) -> Result<i32> {
    if !call.player().in_play {
        return Ok(NO_HINT);
    }
    match call.player().hunt.shoot(x.into(), y.into()) {
        Ok(hint) => Ok(hint.map_or(NO_HINT, |hint| hint as i32)),
        Err(ShotError::Over) => Err(halt()),
        Err(off_grid) => Err(fault(format!("bad shot: {off_grid}"))),
    }
}

fn start(
    arena: &Arena,
    spec: MatchSpec<'_>,
    recording: bool,
) -> anyhow::Result<(Seat<SnarkPlayer>, Option<Fault>)> {
    let rules = &arena.rules.snark;
    let snark = spec.snark_at.unwrap_or_else(|| Cell::of_seed(spec.seed, rules.grid_size));
    let last = rules.grid_size - 1;
    ensure!(
        snark.is_on_grid(rules.grid_size),
        "the snark cannot hide at {snark}: x and y go from 0 to {last}"
    );
    let player = SnarkPlayer { hunt: Hunt::new(rules, snark), in_play: false };
    arena.engines.make_room([Some(spec.bots[0]), None]);
    Seat::start(&arena.engines, spec.bots[0], 0, spec.seed, player, recording)
}

pub(crate) fn trace(arena: &Arena, spec: MatchSpec<'_>, watch: &Watch) -> anyhow::Result<Trace> {
    let ((mut seat, fault), fuel) = (start(arena, spec, false)?, arena.rules.snark.fuel);
    seat.watch(watch)?;
    if fault.is_some() {
        return seat.into_trace(0, 0);
    }
    seat.player().in_play = true;
    seat.begin_looking();
    let (_, left) = seat.run(fuel as i64)?;
    seat.end_step(left);
    let last_shot = seat.player().tick();
    seat.into_trace(last_shot, fuel.saturating_sub(left.max(0) as u64))
}

/// The bot's fuel runs out at the moment `until`, if there is one.
pub(crate) fn play(
    arena: &Arena,
    spec: MatchSpec<'_>,
    recording: bool,
    until: Option<Moment>,
) -> anyhow::Result<Played> {
    let (rules, (mut seat, mut fault)) = (&arena.rules.snark, start(arena, spec, recording)?);
    let mut fuel_used = 0;
    if fault.is_none() {
        seat.player().in_play = true;
        let fuel = until.map_or(rules.fuel, |moment| moment.fuel);
        seat.host().withheld_fuel = rules.fuel - fuel;
        let (stop, left) = seat.run(fuel as i64)?;
        if let Stop::Faulted(in_play) = stop {
            fault = Some(*in_play);
        }
        fuel_used = rules.fuel.saturating_sub(left.max(0) as u64);
    }

    let hunt = &mut seat.player().hunt;
    match fault {
        Some(_) => hunt.fault(),
        None => hunt.give_up(),
    }
    let (winner, ending) = hunt.result().expect("a fault or giving up ends the hunt");
    let outcome = Outcome {
        winner,
        ending,
        // A fault after the end is none: it must not turn a kill into a forfeit.
        faults: fault.filter(|_| ending == Ending::Fault).into_iter().collect(),
        ticks: hunt.shots_fired(),
        overruns: [0; 2],
        fuel: [fuel_used, 0],
        scores: None,
        stalls: Stalls::default(),
    };
    let play = recording.then(|| Play::Snark(hunt.record().clone()));
    Ok(Played { outcome, play, log: seat.finish(&arena.engines)? })
}
