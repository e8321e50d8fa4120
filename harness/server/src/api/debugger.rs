//! The lines that the caller's own text ran in a match.

use serde::Deserialize;
use tank_arena::{OfEachTick, Watch};
use tank_core::report::PackedTrace;
use tank_games::Location;

use super::play::{MatchChoice, PlannedMatch, with_script};
use crate::error::{Result, invalid};
use crate::http::{Call, Reply};

const STEPS_AT_ONCE: u32 = 500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    code: String,
    /// As a run gave it.
    r#match: MatchChoice,
    /// Either this, for its steps from the one numbered `first`,
    tick: Option<u32>,
    #[serde(default)]
    first: u32,
    /// or this, for its first step in each tick.
    line: Option<Location>,
}

pub(crate) fn trace(call: &Call) -> Result<Reply> {
    let Body { code, r#match: choice, tick, first, line } = call.json()?;
    if tick.is_some() == line.is_some() || choice.seed.is_none() {
        return Err(invalid!("give the `match` that a run gave, and either `tick` or `line`"));
    }
    let plan = PlannedMatch::of(call, call.member()?.team, choice)?;
    let watch = Watch {
        seat: plan.setup.seat,
        tick: tick.map(|tick| (tick, first..first.saturating_add(STEPS_AT_ONCE))),
        of_each_tick: line.map_or(OfEachTick::Nothing, OfEachTick::Line),
    };
    let trace = with_script(call, code, move |lab, own| {
        Ok(lab.core.trace(own, plan.opponent_bot(lab)?.as_ref(), plan.setup, &watch)?)
    })??;
    Reply::json(PackedTrace::from(trace))
}
