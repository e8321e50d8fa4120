//! Matches on request, and the ladder's standings.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tank_arena::Bot;
use tank_core::bots::{self, Format, Rejection};
use tank_core::contest::fresh_seed;
use tank_core::lab::ladder::series_seed;
use tank_core::matches::{self, MatchSetup, MixUp};
use tank_core::report::{self, ReplayDocument, SourceFile};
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
    /// Which of that team's versions. Without it, the latest plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent_sha256: Option<String>,
    pub seed: Option<Seed>,
    #[serde(default)]
    pub seat: usize,
    /// Where the snark hides.
    pub at: Option<[u32; 2]>,
}

impl MatchChoice {
    pub(crate) fn of(
        opponent: Option<String>,
        MatchSetup { seed, seat, solo_start }: MatchSetup,
    ) -> Self {
        let at = solo_start.map(|at| [at.x as _, at.y as _]);
        MatchChoice { opponent, seed: Some(seed), seat, at, ..MatchChoice::default() }
    }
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
        MatchChoice { opponent, opponent_sha256, seed, seat, at, .. }: MatchChoice,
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
            Some(name) => Some(find_opponent(lab, &name, opponent_sha256)?),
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

    /// What plays this very match again, whatever the opponent hands in meanwhile.
    fn as_choice(&self) -> MatchChoice {
        let (opponent_sha256, name) =
            self.opponent.as_ref().map(|(file, name)| (file.sha256.clone(), name.clone())).unzip();
        MatchChoice { opponent_sha256, ..MatchChoice::of(name, self.setup.clone()) }
    }

    /// On a lane's thread, as is the next.
    pub(super) fn opponent_bot(&self, lab: &OpenLab) -> Result<Option<Bot>> {
        // Why another team's file does not load could quote it.
        let hide_cause = |_| {
            refusal!(CONFLICT, "that opponent cannot play on this server just now; choose another")
        };
        self.opponent.as_ref().map(|(file, _)| lab.bot(file).map_err(hide_cause)).transpose()
    }

    fn play(self, lab: &OpenLab, own: &Bot) -> Result<Replay> {
        let (other, name) =
            (self.opponent_bot(lab)?, self.opponent.as_ref().map(|(_, name)| name.as_str()));
        Ok(lab.core.record((own, &self.own_name), other.as_ref().zip(name), self.setup)?)
    }

    /// One of the caller's matches on the ladder, which the query names, with the team's file and its version.
    pub(crate) fn on_ladder(call: &Call) -> Result<(Self, Arc<StoredFile>, u32)> {
        let (lab, team, board) = (&call.lab, call.member()?.team, call.lab.ladder.board().0);
        let gone = || {
            refusal!(
                NOT_FOUND,
                "that match is not on the ladder; go back to it, and choose another"
            )
        };
        let own = &board.row_of(team).ok_or_else(gone)?.record;
        let met = own.met.iter().find(|(other, _)| Some(&*other.name) == call.text("opponent"));
        let (other, side) = met.ok_or_else(gone)?;
        let number = u32::try_from(call.number("match")?).ok();
        let number = number.filter(|&number| number < side.0.played()).ok_or_else(gone)?;
        let seed =
            series_seed(&lab.ladder.seed, side.0.is_sampled, [&own.player.name, &other.name]);
        let plan = PlannedMatch {
            own_name: own.player.name.clone(),
            opponent: (!lab.core.game().is_solo())
                .then(|| (other.file.clone(), other.name.clone())),
            setup: lab.core.setup(&seed, number),
        };
        Ok((plan, own.player.file.clone(), own.player.version))
    }
}

/// What the workbench needs to play it as a run.
pub(crate) fn ladder_match(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Found {
        version: u32,
        code: String,
        r#match: MatchChoice,
    }
    let ((plan, file, version), language) =
        (PlannedMatch::on_ladder(call)?, call.lab.core.language());
    if file.format.language() != Some(language) {
        return Err(invalid!(
            "version {version} is not in {language}, so the workbench cannot show it"
        ));
    }
    // This mark says that it is UTF-8 now, whatever a coding line says.
    let code = format!("\u{feff}{}", bots::script_text(language, &call.app.folder.read(&file)?)?);
    Reply::json(Found { version, code, r#match: plan.as_choice() })
}

fn find_opponent(
    lab: &OpenLab,
    name: &str,
    sha256: Option<String>,
) -> Result<(Arc<StoredFile>, String)> {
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
        if let Some(sha256) = sha256 {
            let version = db.versions(team.id)?.into_iter().find(|own| own.file.sha256 == sha256);
            return Ok((version.ok_or_else(unknown)?.file, team.public_name));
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
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    variables: BTreeMap<String, String>,
}

impl Problem {
    pub(super) fn new(message: String, at: Option<&Location>) -> Self {
        Problem {
            message,
            file: at.map(|at| at.file.clone()),
            line: at.map(|at| at.line),
            variables: BTreeMap::new(),
        }
    }

    pub(super) fn of(fault: &Fault) -> Self {
        Problem {
            variables: fault.variables.clone(),
            ..Problem::new(fault.message.clone(), fault.location.as_ref())
        }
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
    r#match: MatchChoice,
    files: &'a [SourceFile],
    problem: Option<Problem>,
    page: String,
}

/// Waits for the team's turn, and gives `work` the bot of a text. A mistake in that is an ordinary answer.
pub(super) fn with_script<T: Send + 'static>(
    call: &Call,
    code: String,
    work: impl FnOnce(&OpenLab, &Bot) -> Result<T> + Send + 'static,
) -> Result<Result<T, Rejection>> {
    let lab = Arc::clone(&call.lab);
    call.app.runs.run(call.member()?.team, move || {
        match lab.core.load(Format::Script(lab.core.language()), code.into()) {
            Ok(bot) => work(&lab, &bot).map(Ok),
            Err(failure @ Rejection::NotGraded(_)) => Err(failure.into()),
            Err(refusal) => Ok(Err(refusal)),
        }
    })
}

/// The editor's text plays.
pub(crate) fn run(call: &Call) -> Result<Reply> {
    let (team, mut choice) = (call.member()?.team, call.json::<MatchChoice>()?);
    let code = choice.code.take().ok_or_else(|| invalid!("give the script as `code`"))?;
    let plan = PlannedMatch::of(call, team, choice)?;
    let (seat, choice) = (plan.setup.seat, plan.as_choice());
    match &with_script(call, code, |lab, bot| {
        Ok((plan.play(lab, bot)?, matches::source_files(bot), MixUp::of_bot(bot)))
    })? {
        Err(rejection) => refused(rejection),
        Ok((replay, files, mix_up)) => Reply::json(Played {
            r#match: choice,
            files,
            result: report::result(replay),
            seed: &replay.seed,
            problem: replay.outcome.fault_of(seat).map(Problem::of).or_else(|| {
                let text = mix_up.as_ref().map(|found| found.text.clone());
                let text = text.or_else(|| report::idle_call(replay, seat))?;
                Some(Problem::new(
                    format!("Your bot {text}"),
                    mix_up.as_ref().map(|found| &found.location),
                ))
            }),
            page: report::viewer(replay)?,
        }),
    }
}
