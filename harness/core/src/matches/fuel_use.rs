//! Where the fuel of a bot goes, found by sampling.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;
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
/// A profile is asked for, so it may take some seconds. With all its samples, a share is right to
/// within about 5 points.
const PROFILE_SAMPLES: u64 = 400;
const PROFILE_BUDGET_FUEL: u64 = 20_000_000_000;
const MAX_PLACES: usize = 15;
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

#[derive(Debug, Serialize)]
pub struct Spending {
    /// A script's line, as `line 7 (think)`, or else a function. It is the bot's own text.
    pub place: String,
    pub percent: u32,
}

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
    for moment in heavy_moments(replay, seat) {
        let Some(call) = &own_call_at(arena, spec, moment)? else { continue };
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

/// Where a bot's fuel goes in a whole match, the largest share first.
pub(super) fn profile(
    arena: &Arena,
    spec: MatchSpec<'_>,
    replay: &Replay,
) -> Result<Vec<Spending>> {
    let mut costs = costs_until_tick(replay);
    // Ticks are much alike, so many samples of the early ones say more than few of all.
    let affordable =
        costs.partition_point(|cost| cost * PROFILE_SAMPLES / 2 <= PROFILE_BUDGET_FUEL);
    costs.truncate(affordable.max(MAX_TICKS));
    let mean_cost = (costs[costs.len() - 1] / 2).max(1);
    let samples = (PROFILE_BUDGET_FUEL / mean_cost).clamp(MIN_SAMPLES, PROFILE_SAMPLES);
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for moment in spread(replay, 0, &Vec::from_iter(0..costs.len()), samples) {
        if let Some(call) = own_call_at(arena, spec, moment)? {
            *counts.entry(call).or_default() += 1;
        }
    }
    let total: u32 = counts.values().sum();
    let share = |(place, count)| Spending { place, percent: (100 * count + total / 2) / total };
    let mut shares = Vec::from_iter(counts.into_iter().map(share));
    shares.sort_by_key(|share| Reverse(share.percent));
    shares.truncate(MAX_PLACES);
    Ok(shares)
}

/// The innermost that is the bot's own code.
fn own_call_at(arena: &Arena, spec: MatchSpec<'_>, moment: Moment) -> Result<Option<String>> {
    let calls = arena.stop_at(spec, moment)?.calls;
    let is_own = |call: &&String| !LIBRARIES.iter().any(|start| call.starts_with(start));
    Ok(calls.iter().find(is_own).or(calls.first()).cloned())
}

/// What a seat used in each tick. A match of turns counts as one tick.
fn used_by_tick(replay: &Replay, seat: usize) -> Vec<u64> {
    match replay.play.fuel_by_tick(seat) {
        [] => vec![replay.outcome.fuel[seat]],
        ticks => ticks.iter().map(|tick| tick.used).collect(),
    }
}

/// What it takes to play to the end of each tick, in the modules' own fuel.
fn costs_until_tick(replay: &Replay) -> Vec<u64> {
    let mut costs = vec![0u64; used_by_tick(replay, 0).len()];
    for (seat, bot) in replay.bots.iter().enumerate() {
        let (factor, mut sum) = (u64::from(bot.fuel_factor(&replay.rules)), 0u64);
        for (cost, used) in costs.iter_mut().zip(used_by_tick(replay, seat)) {
            sum = sum.saturating_add(used * factor);
            *cost = cost.saturating_add(sum).min(u64::MAX / PROFILE_SAMPLES);
        }
    }
    costs
}

/// In the overruns, and in the ticks that finish their work.
fn heavy_moments(replay: &Replay, seat: usize) -> Vec<Moment> {
    let ticks = replay.play.fuel_by_tick(seat);
    let is_heavy = |&at: &usize| ticks[at].overrun || (at > 0 && ticks[at - 1].overrun);
    let heavy = Vec::from_iter((0..ticks.len()).filter(is_heavy).take(MAX_TICKS));
    let Some(&last) = heavy.last() else { return Vec::new() };
    let samples = BUDGET_FUEL / costs_until_tick(replay)[last].max(1);
    spread(replay, seat, &heavy, samples.clamp(MIN_SAMPLES, MAX_SAMPLES))
}

/// Evenly over the fuel that was used in these ticks, which count from 0.
fn spread(replay: &Replay, seat: usize, ticks: &[usize], samples: u64) -> Vec<Moment> {
    let used = used_by_tick(replay, seat);
    let total: u64 = ticks.iter().map(|&at| used[at]).sum();
    let moment = |sample: u64| {
        // Steps of the golden ratio fall in with no loop's period, as even steps could.
        let mut fuel =
            ((sample as f64 * std::f64::consts::GOLDEN_RATIO).fract() * total as f64) as u64;
        ticks.iter().find_map(|&at| match fuel.checked_sub(used[at]) {
            None => Some(Moment { seat, tick: at as u32 + 1, fuel }),
            Some(rest) => {
                fuel = rest;
                None
            }
        })
    };
    (1..=samples).filter_map(moment).collect()
}
