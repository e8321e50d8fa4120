//! A replay as the player shows it: every frame worked out, so that the page needs no rules.
//! `web/types.d.ts` describes the same shapes.

use serde::Serialize;
use serde_json::{Value, json};
use tank_games::{Fault, Game, Replay};

use super::games;
use super::packed::{Column, Texts};
use super::privacy::public_fault;
use super::text::{fault_lines, result, seat_name};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    /// Whoever has the replay sees all of it.
    Owner,
    /// A published page has no seed, and nothing that a bot wrote or drew.
    Public,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ViewerData {
    game: Game,
    pub title: String,
    names: Vec<String>,
    seed: Option<String>,
    /// What a step is called.
    noun: &'static str,
    last_step: u32,
    step_millis: u64,
    winner: Option<usize>,
    result: String,
    faults: Vec<Value>,
    marks: Vec<Mark>,
    log: Option<Value>,
    board: Value,
}

/// The part that is each game's own.
pub(super) struct Scene {
    pub step_millis: u64,
    pub marks: Vec<Mark>,
    pub board: Value,
}

/// One kind of event on the timeline.
#[derive(Serialize)]
pub(super) struct Mark {
    kind: &'static str,
    label: &'static str,
    /// By seat, 1 at each step where it happens and 0 elsewhere.
    steps: Vec<Column>,
}

impl Mark {
    pub(super) fn new(
        replay: &Replay,
        kind: &'static str,
        label: &'static str,
        happens: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let steps = 0..=last_step(replay) as usize;
        let of_seat = |seat| Column::of(steps.clone().map(|step| happens(seat, step)));
        Mark { kind, label, steps: (0..replay.bots.len()).map(of_seat).collect() }
    }
}

/// In a puzzle, a fault comes in a shot or turn that is never finished, which gets a step too.
fn last_step(replay: &Replay) -> u32 {
    let ticks = replay.outcome.ticks;
    let faults_later = replay.outcome.faults.iter().any(|fault| fault.tick > ticks);
    ticks + u32::from(faults_later && !replay.game().info().is_real_time)
}

impl ViewerData {
    pub(crate) fn of(replay: &Replay, audience: Audience) -> Self {
        let Scene { step_millis, mut marks, board } = games::of(replay).scene(replay, audience);
        let last_step = last_step(replay);
        let step_of = |fault: &Fault| fault.tick.min(last_step);
        marks.push(Mark::new(replay, "fault", "Fault", |seat, step| {
            replay.outcome.fault_of(seat).is_some_and(|fault| step_of(fault) as usize == step)
        }));
        let is_owner = audience == Audience::Owner;
        let fault_json = |fault: &Fault| {
            let shown = if is_owner { fault } else { &public_fault(fault) };
            let lines = fault_lines(replay.game(), &seat_name(replay, fault.seat), shown);
            json!({ "seat": fault.seat, "step": step_of(fault), "lines": lines })
        };
        let names: Vec<String> =
            replay.bots.iter().map(|bot| printable(&bot.name).into_owned()).collect();
        ViewerData {
            game: replay.game(),
            title: names.join(" against "),
            names,
            seed: is_owner.then(|| printable(replay.seed.as_str()).into_owned()),
            noun: replay.game().tick_noun(),
            last_step,
            step_millis,
            winner: replay.outcome.winner,
            result: result(replay),
            faults: replay.outcome.faults.iter().map(fault_json).collect(),
            marks,
            log: is_owner.then(|| log(replay, last_step)),
            board,
        }
    }
}

fn log(replay: &Replay, last_step: u32) -> Value {
    let lines = || replay.log.iter();
    json!({
        "seats": Column::of(lines().map(|line| line.seat as i64)),
        "steps": Column::of(lines().map(|line| line.tick.min(last_step))),
        "texts": Texts::of(lines().map(|line| line.text.as_str())),
    })
}
