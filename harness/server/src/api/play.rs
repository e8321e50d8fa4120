//! Matches on request, and the ladder's standings.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tank_arena::Bot;
use tank_core::bots::{Format, Rejection};
use tank_core::contest::fresh_seed;
use tank_core::matches::MatchSetup;
use tank_core::report::{self, ReplayDocument};
use tank_core::submissions::TeamName;
use tank_games::snark::Cell;
use tank_games::{Fault, Game, Location, Replay, Seed};

use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::labs::OpenLab;
use crate::ladder::BoardRow;
use crate::store::{StoredFile, TeamId};

const MAX_SEED_BYTES: usize = 200;

pub(crate) fn ladder(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Ladder<'a> {
        game: Game,
        seed: &'a Seed,
        matches_a_pairing: u32,
        /// Where the round robin is sampled, this takes the place of that.
        matches_each: Option<u32>,
        pending: usize,
        standings: &'a [BoardRow],
    }
    let (lab, (board, pending)) = (&call.lab, call.lab.ladder.board());
    let (game, seed, matches) = (lab.core.game(), &lab.ladder.seed, lab.core.matches());
    let (matches_each, standings) = (board.matches_each, &board.rows);
    Reply::json(Ladder { game, seed, matches_a_pairing: matches, matches_each, pending, standings })
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MatchChoice {
    /// The editor's text, for a run.
    #[serde(skip_serializing)]
    pub code: Option<String>,
    /// An example, or a team's public name. A solo game has none.
    pub opponent: Option<String>,
    pub seed: Option<Seed>,
    #[serde(default)]
    pub seat: usize,
    /// Where the snark hides.
    pub at: Option<[u32; 2]>,
}

/// A match that is ready to play, but for the caller's own bot.
pub(crate) struct PlannedMatch {
    pub own_name: String,
    pub opponent: Option<(Arc<StoredFile>, String)>,
    pub setup: MatchSetup,
}

impl PlannedMatch {
    pub(crate) fn of(
        call: &Call,
        team: TeamId,
        MatchChoice { opponent, seed, seat, at, .. }: MatchChoice,
    ) -> Result<Self> {
        let (lab, game) = (&call.lab, call.lab.core.game());
        let seed = seed.filter(|seed| !seed.as_str().is_empty()).map_or_else(fresh_seed, Ok)?;
        let solo_start = at.map(|[x, y]| Cell { x: x as _, y: y as _ });
        let is_on_grid = |cell: Cell| {
            game.solo(&lab.core.contest().rules).is_some_and(|solo| cell.is_on_grid(solo.grid_size))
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
            Some(name) => Some(find_opponent(lab, &name)?),
            None => {
                return Err(invalid!(
                    "give \"opponent\" the name of an example or of a team on the ladder"
                ));
            }
        };
        let own_name = lab.store.read(|db| db.team(team))?.public_name;
        Ok(PlannedMatch { own_name, opponent, setup: MatchSetup { seed, seat, solo_start } })
    }

    /// Waits for the team's turn, and plays one of its stored files.
    pub(crate) fn play_file(self, call: &Call, own: Arc<StoredFile>) -> Result<Replay> {
        call.lab.play_file(call.turn()?, own, |lab, bot| self.play(lab, bot))
    }

    /// On a lane's thread.
    fn play(self, lab: &OpenLab, own: &Bot) -> Result<Replay> {
        // Why another team's file does not load could quote it.
        let hide_cause = |_| {
            refusal!(CONFLICT, "that opponent cannot play on this server just now; choose another")
        };
        let opponent = match &self.opponent {
            Some((file, name)) => Some((lab.bot(file).map_err(hide_cause)?, name.as_str())),
            None => None,
        };
        let opponent = opponent.as_ref().map(|(bot, name)| (bot, *name));
        Ok(lab.core.record((own, &self.own_name), opponent, self.setup)?)
    }
}

fn find_opponent(lab: &OpenLab, name: &str) -> Result<(Arc<StoredFile>, String)> {
    if let Some((name, file)) = lab.ladder.examples.iter().find(|(own, _)| *own == name) {
        return Ok((Arc::clone(file), (*name).into()));
    }
    let unknown =
        || refusal!(NOT_FOUND, "there is no opponent {name:?}; give a name from the ladder");
    lab.store.read(|db| {
        let team = db.team_shown_as(&TeamName::new(name).map_err(|_| unknown())?)?;
        let team = team.ok_or_else(unknown)?;
        if db.members_of(team.id)?.is_empty() {
            return Err(unknown());
        }
        let latest = db.latest(team.id)?.ok_or_else(|| {
            refusal!(CONFLICT, "{name} has handed in no bot yet; choose another opponent")
        })?;
        Ok((latest.file, team.public_name))
    })
}

/// The team's latest version plays.
pub(crate) fn scrimmage(call: &Call) -> Result<Reply> {
    let (team, choice) = (call.member()?.team, call.json::<MatchChoice>()?);
    if choice.code.is_some() {
        return Err(invalid!(
            "a scrimmage plays your latest version, and takes no `code`; send that to /runs"
        ));
    }
    let plan = PlannedMatch::of(call, team, choice)?;
    let own = call.lab.store.read(|db| db.latest(team))?;
    let own = own.ok_or_else(|| {
        refusal!(CONFLICT, "your team has handed in no bot yet; hand one in first")
    })?;
    Reply::json(ReplayDocument::of(&plan.play_file(call, own.file)?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Script {
    pub code: String,
}

#[derive(Serialize)]
pub(super) struct Problem {
    message: String,
    file: Option<String>,
    line: Option<u32>,
}

impl Problem {
    pub(super) fn new(message: String, at: Option<&Location>) -> Self {
        Problem { message, file: at.map(|at| at.file.clone()), line: at.map(|at| at.line) }
    }

    pub(super) fn of(fault: &Fault) -> Self {
        Problem::new(fault.message.clone(), fault.location.as_ref())
    }
}

pub(super) fn refused(rejection: &Rejection) -> Result<Reply> {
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
    let (team, mut choice) = (call.member()?.team, call.json::<MatchChoice>()?);
    let code = choice.code.take().ok_or_else(|| invalid!("give the script as `code`"))?;
    let (plan, lab) = (PlannedMatch::of(call, team, choice)?, Arc::clone(&call.lab));
    let seat = plan.setup.seat;
    let played = call.app.runs.run(team, move || {
        match lab.core.load(Format::Script(lab.core.language()), code.into()) {
            Ok(bot) => plan.play(&lab, &bot).map(Ok),
            Err(failure @ Rejection::NotGraded(_)) => Err(failure.into()),
            Err(refusal) => Ok(Err(refusal)),
        }
    })?;
    match &played {
        Err(rejection) => refused(rejection),
        Ok(replay) => Reply::json(Played {
            result: report::result(replay),
            seed: &replay.seed,
            problem: replay.outcome.fault_of(seat).map(Problem::of).or_else(|| {
                Some(Problem::new(format!("Your bot {}", report::idle_call(replay, seat)?), None))
            }),
            page: report::viewer(replay)?,
        }),
    }
}
