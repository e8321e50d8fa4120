//! Matches and grades on request, and the ladder's standings.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tank_arena::Bot;
use tank_core::bots::{Format, Rejection};
use tank_core::contest::fresh_seed;
use tank_core::grade::{GradeReport, explain};
use tank_core::matches::{CauseCount, MatchSetup};
use tank_core::progress::Progress;
use tank_core::report::{self, ReplayDocument};
use tank_core::submissions::TeamName;
use tank_games::snark::Cell;
use tank_games::{Fault, Game, Location, Replay, Seed};

use crate::app::App;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::ladder::BoardRow;
use crate::lanes::Length;
use crate::store::StoredFile;

const MAX_SEED_BYTES: usize = 200;
const PRACTICE_TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) fn ladder(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Ladder<'a> {
        game: Game,
        seed: &'a Seed,
        matches_a_pairing: u32,
        pending: usize,
        standings: &'a [BoardRow],
    }
    let (app, (board, pending)) = (&call.app, call.app.ladder.board());
    let (game, seed, matches) = (app.lab.game(), &app.ladder.seed, app.lab.matches());
    Reply::json(Ladder { game, seed, matches_a_pairing: matches, pending, standings: &board.rows })
}

#[derive(Serialize, Deserialize)]
struct Wanted {
    /// An example, or a team's public name. A solo game has none.
    opponent: Option<String>,
    seed: Option<Seed>,
    #[serde(default)]
    seat: usize,
    /// Where the snark hides.
    at: Option<[u32; 2]>,
}

/// A match that is ready to play, but for the caller's own bot.
pub(crate) struct Plan {
    pub own_name: String,
    pub opponent: Option<(Arc<StoredFile>, String)>,
    pub setup: MatchSetup,
}

impl Plan {
    fn of(call: &Call, Wanted { opponent, seed, seat, at }: Wanted) -> Result<Self> {
        let (app, game) = (&call.app, call.app.lab.game());
        let seed = seed.filter(|seed| !seed.as_str().is_empty()).map_or_else(fresh_seed, Ok)?;
        let solo_start = at.map(|[x, y]| Cell { x: x as _, y: y as _ });
        let is_on_grid = |cell: Cell| {
            game.solo(&app.lab.contest().rules).is_some_and(|solo| cell.is_on_grid(solo.grid_size))
        };
        if seed.as_str().len() > MAX_SEED_BYTES
            || seat >= game.seats()
            || !solo_start.is_none_or(is_on_grid)
        {
            return Err(invalid!(
                "give a seed of up to {MAX_SEED_BYTES} bytes, a seat below {}, and `at` only on Snark's grid",
                game.seats()
            ));
        }
        let opponent = match opponent {
            _ if game.is_solo() => None,
            Some(name) => Some(find_opponent(app, &name)?),
            None => {
                return Err(invalid!(
                    "give \"opponent\" the name of an example or of a team on the ladder"
                ));
            }
        };
        let own_name = app.store.read(|db| db.team(call.member()?.team))?.public_name;
        Ok(Plan { own_name, opponent, setup: MatchSetup { seed, seat, solo_start } })
    }

    /// On a lane's thread.
    pub(crate) fn play(self, app: &App, own: &Bot) -> Result<Replay> {
        // Why another team's file does not load could quote it.
        let hide_cause = |_| {
            refusal!(CONFLICT, "that opponent cannot play on this server just now; choose another")
        };
        let load = |(file, name): (Arc<StoredFile>, String)| {
            app.bots.get(app, &file).map(|bot| (bot, name)).map_err(hide_cause)
        };
        let opponent = self.opponent.map(load).transpose()?;
        Ok(app.lab.record(
            (own, &self.own_name),
            opponent.as_ref().map(|(bot, name)| (bot, name.as_str())),
            self.setup,
        )?)
    }
}

fn find_opponent(app: &App, name: &str) -> Result<(Arc<StoredFile>, String)> {
    if let Some((name, file)) = app.ladder.examples.iter().find(|(own, _)| *own == name) {
        return Ok((Arc::clone(file), (*name).into()));
    }
    app.store.read(|db| {
        let team =
            TeamName::new(name).ok().map(|name| db.team_shown_as(&name)).transpose()?.flatten();
        let is_active = |team: &crate::store::Team| {
            db.members_of(team.id).is_ok_and(|members| !members.is_empty())
        };
        let team = team.filter(is_active).ok_or_else(|| {
            refusal!(NOT_FOUND, "there is no opponent {name:?}; give a name from the ladder")
        })?;
        let latest = db.latest(team.id)?.ok_or_else(|| {
            refusal!(CONFLICT, "{name} has handed in no bot yet; choose another opponent")
        })?;
        Ok((latest.file, team.public_name))
    })
}

/// The team's latest version plays.
pub(crate) fn scrimmage(call: &Call) -> Result<Reply> {
    let (team, plan) = (call.member()?.team, Plan::of(call, call.json()?)?);
    let own = call.app.store.read(|db| db.latest(team))?;
    let own = own.ok_or_else(|| {
        refusal!(CONFLICT, "your team has handed in no bot yet; hand one in first")
    })?;
    let replay = call
        .app
        .runs
        .run(team, Length::Short, move |app| plan.play(app, &app.bots.get(app, &own.file)?))?;
    Reply::json(ReplayDocument::of(&replay))
}

#[derive(Deserialize)]
struct Script {
    code: String,
}

#[derive(Serialize)]
struct Problem {
    message: String,
    file: Option<String>,
    line: Option<u32>,
}

impl Problem {
    fn new(message: String, at: Option<&Location>) -> Self {
        Problem { message, file: at.map(|at| at.file.clone()), line: at.map(|at| at.line) }
    }

    fn of(fault: &Fault) -> Self {
        Problem::new(fault.message.clone(), fault.location.as_ref())
    }
}

fn refused(rejection: &Rejection) -> Result<Reply> {
    #[derive(Serialize)]
    struct Refused {
        problem: Problem,
    }
    Reply::json(Refused { problem: Problem::new(rejection.to_string(), rejection.location()) })
}

#[derive(Serialize)]
struct Played<'a> {
    result: String,
    seed: &'a Seed,
    problem: Option<Problem>,
    page: String,
}

/// The editor's text plays. A mistake in it is an ordinary answer.
pub(crate) fn run(call: &Call) -> Result<Reply> {
    let (Script { code }, plan) = (call.json()?, Plan::of(call, call.json()?)?);
    let seat = plan.setup.seat;
    let played = call.app.runs.run(call.member()?.team, Length::Short, move |app| {
        match app.lab.load(Format::Script(app.lab.language()), code.into()) {
            Ok(bot) => plan.play(app, &bot).map(Ok),
            Err(failure @ Rejection::NotGraded(_)) => Err(failure.into()),
            Err(refusal) => Ok(Err(refusal)),
        }
    })?;
    match &played {
        Err(rejection) => refused(rejection),
        Ok(replay) => Reply::json(Played {
            result: report::result(replay),
            seed: &replay.seed,
            problem: replay.outcome.fault_of(seat).map(Problem::of),
            page: report::viewer(replay)?,
        }),
    }
}

struct Stopwatch(Instant);

impl Progress for Stopwatch {
    fn is_cancelled(&self) -> bool {
        self.0.elapsed() > PRACTICE_TIME_LIMIT
    }

    fn time_used(&self) -> Option<f64> {
        Some(self.0.elapsed().div_duration_f64(PRACTICE_TIME_LIMIT))
    }
}

/// The editor's text is graded on the public seed.
pub(crate) fn practise(call: &Call) -> Result<Reply> {
    let Script { code } = call.json()?;
    let report = call.app.checks.run(call.member()?.team, Length::Long, move |app| {
        let stopwatch = Stopwatch(Instant::now());
        app.lab.practise(code.into(), &stopwatch).map_err(|error| match stopwatch.is_cancelled() {
            true => refusal!(UNPROCESSABLE_ENTITY, "the matches took over {} seconds, the limit for practice; do less work in a tick. The real grading has no such limit", PRACTICE_TIME_LIMIT.as_secs()),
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
    matches: Vec<Wanted>,
}

fn practice_reply(report: &GradeReport) -> Result<Reply> {
    let (grade, lab) = (&report.grades[0], &report.grades[0].lab);
    if let Some(rejection) = &lab.rejection {
        return refused(rejection);
    }
    let wanted = |MatchSetup { seed, seat, solo_start }: &MatchSetup| Wanted {
        opponent: report.opponent.clone(),
        seed: Some(seed.clone()),
        seat: *seat,
        at: solo_start.map(|at| [at.x as _, at.y as _]),
    };
    let setback = |same: &CauseCount| Setback {
        heading: explain::heading(same),
        hint: explain::hint(&lab.judgement, same),
        matches: same.setups.iter().map(wanted).collect(),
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
