//! Grading the editor's text for practice.

use std::time::{Duration, Instant};

use serde::Serialize;
use tank_core::grade::{GradeReport, explain};
use tank_core::matches::{CauseCount, MatchSetup};
use tank_core::progress::Progress;

use super::play::{MatchChoice, Problem, Script, refused};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::lanes::Length;

const TIME_LIMIT: Duration = Duration::from_secs(60);

struct Stopwatch(Instant);

impl Progress for Stopwatch {
    fn is_cancelled(&self) -> bool {
        self.0.elapsed() > TIME_LIMIT
    }

    fn time_used(&self) -> Option<f64> {
        Some(self.0.elapsed().div_duration_f64(TIME_LIMIT))
    }
}

/// The editor's text is graded on the public seed.
pub(crate) fn grade(call: &Call) -> Result<Reply> {
    let Script { code } = call.json()?;
    let report = call.app.checks.run(call.member()?.team, Length::Long, move |app| {
        let stopwatch = Stopwatch(Instant::now());
        app.lab.practise(code.into(), &stopwatch).map_err(|error| match stopwatch.is_cancelled() {
            true => refusal!(UNPROCESSABLE_ENTITY, "the matches took over {} seconds, the limit for practice; do less work in a tick. The real grading has no such limit", TIME_LIMIT.as_secs()),
            false => error.into(),
        })
    })?;
    practice_reply(&report)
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

fn practice_reply(report: &GradeReport) -> Result<Reply> {
    let (grade, lab) = (&report.grades[0], &report.grades[0].lab);
    if let Some(rejection) = &lab.rejection {
        return refused(rejection);
    }
    let choice = |MatchSetup { seed, seat, solo_start }: &MatchSetup| MatchChoice {
        opponent: report.opponent.clone(),
        seed: Some(seed.clone()),
        seat: *seat,
        at: solo_start.map(|at| [at.x as _, at.y as _]),
    };
    let setback = |same: &CauseCount| Setback {
        heading: explain::heading(same),
        hint: explain::hint(&lab.judgement, same),
        matches: same.setups.iter().map(choice).collect(),
    };
    Reply::json(Practice {
        passed: lab.judgement.passed,
        goal: &lab.goal,
        points: grade.points,
        points_possible: report.points_possible,
        result: explain::result(&lab.judgement),
        rubric: explain::points(report, grade),
        advice: &lab.judgement.advice,
        setbacks: lab.judgement.causes.iter().map(setback).collect(),
        problem: lab.judgement.causes.iter().find_map(|same| same.fault.as_ref()).map(Problem::of),
    })
}
