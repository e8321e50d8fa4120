//! Finds where a tank's code stands at one moment, by playing its match up to there.

use anyhow::Result;
use tank_games::TankRules;
use tank_games::tank::Duel;

use super::side::Side;
use crate::{Arena, MatchSpec, Moment, Stopped};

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
