//! Looks into a tank's code, by playing its match up to the moment or the tick in question.

use anyhow::Result;
use tank_games::TankRules;
use tank_games::tank::Duel;

use super::side::Side;
use crate::{Arena, MatchSpec, Moment, Stopped, Trace, Watch};

pub(crate) fn stop_at(arena: &Arena, spec: MatchSpec<'_>, moment: Moment) -> Result<Stopped> {
    let rules = &arena.rules.tank;
    let cut_short = TankRules { fuel: moment.fuel, stuck_ticks: 0, ..rules.clone() };
    super::with_restarts(|| {
        let mut duel = Duel::new(rules, spec.seed);
        arena.engines.make_room([0, 1].map(|seat| Some(spec.bots[seat])));
        let start = |seat| Side::start(arena, spec, &duel, seat, false);
        let mut sides = [start(0)?, start(1)?];
        for _ in 1..moment.tick {
            sides[0].tick(&duel, 0, rules)?;
            sides[1].tick(&duel, 1, rules)?;
            duel.end_tick(sides.each_mut().map(|side| &side.seat.player().turn));
        }
        let side = &mut sides[moment.seat];
        side.seat.host().withheld_fuel = rules.fuel - moment.fuel;
        side.tick(&duel, moment.seat, &cut_short)?;
        let (place, calls) = side.seat.halt_and_locate()?;
        let location = side.seat.fault(String::new(), Vec::new()).location;
        for side in sides {
            side.finish(arena)?;
        }
        Ok(Stopped {
            calls: if calls.is_empty() { Vec::from_iter(place) } else { calls },
            location,
        })
    })
}

pub(crate) fn trace(arena: &Arena, spec: MatchSpec<'_>, watch: &Watch) -> Result<Trace> {
    let (rules, ticks, seat) = (&arena.rules.tank, watch.ticks(), watch.seat);
    super::with_restarts(|| {
        let mut duel = Duel::new(rules, spec.seed);
        arena.engines.make_room([0, 1].map(|seat| Some(spec.bots[seat])));
        let start = |seat| Side::start(arena, spec, &duel, seat, false);
        let mut sides = [start(0)?, start(1)?];
        sides[seat].seat.watch(watch)?;
        while duel.ticks() < *ticks.end()
            && duel.result().is_none()
            && sides.iter().all(|side| side.fault.is_none())
        {
            if duel.ticks() + 1 == *ticks.start() {
                sides[seat].seat.begin_looking();
            }
            let fuel = [sides[0].tick(&duel, 0, rules)?, sides[1].tick(&duel, 1, rules)?];
            sides[seat].seat.end_step((rules.fuel - fuel[seat].used) as i64);
            duel.end_tick(sides.each_mut().map(|side| &side.seat.player().turn));
        }
        sides.rotate_left(seat);
        let [own, other] = sides;
        other.finish(arena)?;
        own.seat.into_trace(duel.ticks(), own.fuel_used)
    })
}
