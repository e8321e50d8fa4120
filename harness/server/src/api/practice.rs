//! Grading the editor's text for practice.

use std::time::Duration;

use axum::http::StatusCode;
use serde::Serialize;
use tank_core::grade::{GradeReport, explain};
use tank_core::lab::practice::TaskProgress;
use tank_core::matches::{CauseCount, MatchSetup};
use tank_games::Location;

use super::play::{MatchChoice, Problem, Script, refused};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::practice::{JobId, State};

/// How long a request waits for the end, before it answers with the count or sees if its caller is there.
const PATIENCE: Duration = Duration::from_millis(300);

/// The editor's text is graded on the public seed.
pub(crate) fn grade(call: &Call) -> Result<Reply> {
    let (Script { code }, team) = (call.json()?, call.member()?.team);
    let id = call.app.practices.start(&call.lab, team, code);
    loop {
        let state = state_of(call, id)?;
        if !matches!(state, State::Playing { .. }) || call.text("wait") == Some("false") {
            return reply(id, &state);
        }
        if call.is_abandoned() {
            call.app.practices.stop(team, id);
            return reply(id, &state);
        }
    }
}

pub(crate) fn follow(call: &Call) -> Result<Reply> {
    let id = call.number("practice")? as JobId;
    reply(id, &state_of(call, id)?)
}

pub(crate) fn stop(call: &Call) -> Result<Reply> {
    call.app.practices.stop(call.member()?.team, call.number("practice")? as JobId);
    Reply::json(serde_json::json!({}))
}

fn state_of(call: &Call, id: JobId) -> Result<State> {
    call.app.practices.ask((call.member()?.team, id), PATIENCE).ok_or_else(|| {
        refusal!(CONFLICT, "this grade has ended, since your team asked for another or the server started again; press Grade again")
    })
}

#[derive(Serialize)]
struct Playing<'a> {
    id: JobId,
    progress: &'a [TaskProgress],
    problem: Option<Problem>,
}

fn reply(id: JobId, state: &State) -> Result<Reply> {
    match state {
        State::Playing { tasks, stuck_at } => {
            let playing = Playing { id, progress: tasks, problem: stuck_at.as_ref().map(stuck) };
            Ok(Reply::json(playing)?.status(StatusCode::ACCEPTED))
        }
        State::Refused(rejection) => refused(rejection),
        State::Graded { report, stuck_at } => verdict(report, stuck_at.as_ref()),
        State::Failed(error) => Err(error.clone()),
    }
}

fn stuck(at: &Location) -> Problem {
    let line = at.line;
    let message =
        format!("Your bot ran for a long time near line {line}. Is there a loop that never ends?");
    Problem::new(message, Some(at))
}

#[derive(Serialize)]
struct Practice<'a> {
    passed: bool,
    goal: &'a str,
    points: Option<f64>,
    points_possible: f64,
    result: Vec<String>,
    rubric: Vec<String>,
    advice: &'a [String],
    setbacks: Vec<Setback>,
    problem: Option<Problem>,
}

#[derive(Serialize)]
struct Setback {
    heading: String,
    hint: &'static str,
    matches: Vec<MatchChoice>,
}

fn verdict(report: &GradeReport, stuck_at: Option<&Location>) -> Result<Reply> {
    let (grade, lab) = (&report.grades[0], &report.grades[0].lab);
    if let Some(rejection) = &lab.rejection {
        return refused(rejection);
    }
    let choice = |setup: &MatchSetup| MatchChoice::of(report.opponent.clone(), setup.clone());
    let setback = |same: &CauseCount| Setback {
        heading: explain::heading(same),
        hint: explain::hint(&lab.judgement, same),
        matches: same.setups.iter().map(choice).collect(),
    };
    let fault = lab.judgement.causes.iter().find_map(|same| same.fault.as_ref());
    Reply::json(Practice {
        passed: lab.judgement.passed,
        goal: &lab.goal,
        points: grade.points,
        points_possible: report.points_possible,
        result: explain::result(&lab.judgement),
        rubric: explain::points(report, grade),
        advice: &lab.judgement.advice,
        setbacks: lab.judgement.causes.iter().map(setback).collect(),
        problem: fault
            .map(Problem::of)
            .or(stuck_at.filter(|_| lab.judgement.overruns > 0).map(stuck)),
    })
}
