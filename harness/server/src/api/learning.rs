//! Lessons, sparring and the examples' source. Long work comes in parts, which the caller asks for in turn.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tank_core::bots::Rejection;
use tank_core::lab::Sparred;
use tank_core::lab::lessons::{Checked, Count};
use tank_core::report::SourceFile;

use super::play::{MatchChoice, Problem, refused, with_script};
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};

pub(crate) fn check_lesson(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        code: String,
        #[serde(default)]
        count: Count,
    }
    #[derive(Serialize)]
    struct Answer {
        count: Count,
        done: Option<bool>,
        problem: Option<Problem>,
    }
    let (Body { code, count }, lab) = (call.json()?, Arc::clone(&call.lab));
    let lesson = usize::try_from(call.number("lesson")?).unwrap_or_default().wrapping_sub(1);
    match call.app.runs.run(call.member()?.team, move || {
        Ok(lab.core.check_lesson(lesson, code.into(), count)?)
    })? {
        Err(failure @ Rejection::NotGraded(_)) => Err(failure.into()),
        Err(rejection) => refused(&rejection),
        Ok(Checked { count, is_done, fault }) => {
            Reply::json(Answer { count, done: is_done, problem: fault.as_ref().map(Problem::of) })
        }
    }
}

pub(crate) fn spar(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        code: String,
        opponent: Option<String>,
        #[serde(default)]
        first: u32,
    }
    #[derive(Serialize)]
    struct Answer {
        matches: u32,
        results: Vec<Played>,
    }
    #[derive(Serialize)]
    struct Played {
        points: f64,
        r#match: MatchChoice,
    }
    let Body { code, opponent, first } = call.json()?;
    let name = opponent.clone().unwrap_or_default();
    match with_script(call, code, move |lab, bot| Ok(lab.core.spar(bot, &name, first)?))? {
        Err(rejection) => refused(&rejection),
        Ok(Sparred { matches, results }) => {
            let played = |(setup, points)| Played {
                points,
                r#match: MatchChoice::of(opponent.clone(), setup),
            };
            Reply::json(Answer { matches, results: results.into_iter().map(played).collect() })
        }
    }
}

pub(crate) fn example(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Source {
        files: Vec<SourceFile>,
    }
    let example = call.lab.core.examples().find(|own| Some(own.name) == call.text("example"));
    let example = example.ok_or_else(|| refusal!(NOT_FOUND, "this lab has no such example"))?;
    Reply::json(Source { files: call.lab.core.source_of(example) })
}
