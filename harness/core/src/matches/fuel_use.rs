//! In which functions the fuel of an overrunning tank goes, found by sampling.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tank_arena::{Arena, MatchSpec, Moment};
use tank_games::{FuelShare, Replay};

use crate::error::Result;

const MAX_SAMPLES: u64 = 40;
const MIN_SAMPLES: u64 = 8;
/// Each sample plays the match again, so only the first heavy ticks are looked at.
const MAX_TICKS: usize = 32;
/// For playing up to all the samples, in the module's own fuel: about a second.
const BUDGET_FUEL: u64 = 3_000_000_000;
const MAX_FUNCTIONS: usize = 4;
/// The fuel of these counts for the function that called them.
const LIBRARIES: [&str; 9] = [
    "core::",
    "alloc::",
    "std::",
    "tank_sdk::",
    "compiler_builtins::",
    "dlmalloc",
    "~lib/",
    "__",
    "<",
];

/// Records a match, with the use of fuel of each tank that overran in it.
pub(crate) fn record(arena: &Arena, spec: MatchSpec<'_>) -> Result<Replay> {
    let mut replay = arena.record(spec)?;
    for seat in 0..spec.bots.len() {
        let shares = shares(arena, spec, &replay, seat)?;
        replay.fuel_use.extend(shares);
    }
    Ok(replay)
}

pub(super) fn shares(
    arena: &Arena,
    spec: MatchSpec<'_>,
    replay: &Replay,
    seat: usize,
) -> Result<Vec<FuelShare>> {
    let is_script = replay.bots[seat].runtime.is_some();
    let mut lines_by_function: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for moment in moments(replay, seat) {
        let calls = arena.calls_at(spec, moment)?;
        let is_own = |call: &&String| !LIBRARIES.iter().any(|start| call.starts_with(start));
        let Some(call) = calls.iter().find(is_own).or(calls.first()) else { continue };
        let in_script = call.strip_suffix(')').and_then(|call| call.split_once(" ("));
        let (line, function) = in_script.filter(|_| is_script).unwrap_or(("", call));
        lines_by_function.entry(function.into()).or_default().push(line.into());
    }
    let samples: usize = lines_by_function.values().map(Vec::len).sum();
    let share = |(function, lines): (String, Vec<String>)| {
        let count = |line: &&String| lines.iter().filter(|other| other == line).count();
        let function = match lines.iter().max_by_key(count).filter(|line| !line.is_empty()) {
            Some(line) => format!("{function} near {line}"),
            None => function,
        };
        FuelShare { seat, function, percent: (100 * lines.len() / samples) as u32 }
    };
    let mut shares = Vec::from_iter(lines_by_function.into_iter().map(share));
    shares.sort_by_key(|share| Reverse(share.percent));
    shares.truncate(MAX_FUNCTIONS);
    Ok(shares)
}

/// Spread over the fuel of the overruns, and of the ticks that finish their work.
fn moments(replay: &Replay, seat: usize) -> Vec<Moment> {
    let ticks = replay.play.fuel_by_tick(seat);
    let is_heavy = |&at: &usize| ticks[at].overrun || (at > 0 && ticks[at - 1].overrun);
    let heavy = Vec::from_iter((0..ticks.len()).filter(is_heavy).take(MAX_TICKS));
    let Some(&last) = heavy.last() else { return Vec::new() };
    let cost_of_seat = |seat: usize| {
        let factor = replay.bots[seat].fuel_factor(&replay.rules);
        let until_then = &replay.play.fuel_by_tick(seat)[..=last];
        let used: u64 = until_then.iter().map(|tick| tick.used).sum();
        used.saturating_mul(factor.into())
    };
    let cost = cost_of_seat(0).saturating_add(cost_of_seat(1)).max(1);
    let samples = (BUDGET_FUEL / cost).clamp(MIN_SAMPLES, MAX_SAMPLES);
    let total: u64 = heavy.iter().map(|&at| ticks[at].used).sum();
    let moment = |sample: u64| {
        // Steps of the golden ratio fall in with no loop's period, as even steps could.
        let mut fuel =
            ((sample as f64 * std::f64::consts::GOLDEN_RATIO).fract() * total as f64) as u64;
        heavy.iter().find_map(|&at| match fuel.checked_sub(ticks[at].used) {
            None => Some(Moment { seat, tick: at as u32 + 1, fuel }),
            Some(rest) => {
                fuel = rest;
                None
            }
        })
    };
    (1..=samples).filter_map(moment).collect()
}
