//! The folder that bots are handed in to: a file such as `TEAM.py` for each team, and a hidden history.
//!
//! Many users may write to it, so no link in it is ever followed.

mod history;
mod shared_folder;
mod store;
mod team;

use std::path::PathBuf;

pub(crate) use history::FOLDER as HISTORY_FOLDER;
pub use history::Receipt;
use serde::Serialize;
pub use store::Filed;
use tank_arena::{Arena, Sandbox};
use tank_games::{Fault, Game, Replay, Rules, Seed};
pub use team::TeamName;

use crate::bots::{self, BotFile, Format, Rejection, Source};
use crate::error::{Context, Result, ensure};
use crate::matches;

pub struct SubmitRequest {
    pub bot: Source,
    pub team: TeamName,
    pub folder: PathBuf,
    /// Without one, a bot for any game is taken.
    pub game: Option<Game>,
    pub rules: Rules,
    pub sandbox: Sandbox,
}

#[derive(Serialize)]
pub struct SubmitReport {
    /// The team's.
    pub name: String,
    pub submitted: bool,
    #[serde(flatten)]
    pub answer: Answer,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Answer {
    Accepted(Box<Accepted>),
    Refused { reason: String },
}

#[derive(Serialize)]
pub struct Accepted {
    pub sha256: String,
    pub size_bytes: usize,
    pub games: Vec<Game>,
    pub number: u32,
    #[serde(skip)]
    pub filed: Filed,
    /// In a trial match. That is no refusal: a bot that sometimes crashes can still earn marks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<TrialFault>,
    /// In a trial match, under rules that make no fault of it.
    #[serde(skip)]
    pub is_stuck: bool,
    /// Those that the team's last bot played, and this one does not.
    #[serde(skip)]
    pub replaced_games: Vec<Game>,
}

#[derive(Serialize)]
pub struct TrialFault {
    pub game: Game,
    #[serde(flatten)]
    pub fault: Fault,
}

/// Checks a bot, and makes it the team's. A refused one leaves the folder as it was.
pub fn submit(request: &SubmitRequest) -> Result<SubmitReport> {
    let answer = answer(request)?;
    let submitted = matches!(answer, Answer::Accepted(_));
    Ok(SubmitReport { name: request.team.name().into(), submitted, answer })
}

fn answer(request: &SubmitRequest) -> Result<Answer> {
    let SubmitRequest { bot: source, team, folder, game, rules, sandbox } = request;
    let (refuse, shown) = (|reason| Ok(Answer::Refused { reason }), folder.display());
    ensure!(
        !folder.exists() || folder.is_dir(),
        invalid: "{shown} is a file; give " [SubmissionFolder] " the folder that takes submissions"
    );
    ensure!(
        folder.exists(),
        "there is no folder {shown}; check the path that your instructor gave you"
    );
    shared_folder::check_private(folder, &folder.join(HISTORY_FOLDER))?;
    if let Source::Builtin(name) = source {
        let endings = Format::endings();
        return refuse(format!("{name} is a built-in bot; give your own {endings} file, or `.`"));
    }
    let arena = Arena::new(sandbox, rules.clone())?;
    let bot = match source.load(&arena, *game)? {
        Ok(bot) => bot,
        Err(Rejection::Refused(problem)) => return refuse(problem.message),
        Err(Rejection::OtherGame { plays, wanted }) => {
            let plays = bots::list_games(&plays);
            return refuse(format!("it plays {plays}, and this contest is {wanted}"));
        }
        Err(failure) => return Err(failure).with_context(|| format!("{source} was not submitted")),
    };
    let trials = matches::trials(&arena, &bot, *game, &Seed::new(matches::TRIAL_SEED))?;
    let fault = |trial: &Replay| {
        Some(TrialFault { game: trial.game(), fault: trial.outcome.fault_of(0)?.clone() })
    };
    let filed = store::save(folder, team, source.format(), bot.file())?;
    // It was stored with its other files, so none is looked for beside it.
    let earlier = filed.earlier.as_deref().and_then(|path| {
        Some(BotFile { format: Format::of_path(path)?, bytes: bots::read_file(path).ok()? })
    });
    let mut replaced_games = earlier.map(|file| bots::games_of(&file, rules)).unwrap_or_default();
    replaced_games.retain(|game| !bot.games().contains(game));
    let is_stuck = |trial: &Replay| trial.outcome.was_stuck(0) && fault(trial).is_none();
    Ok(Answer::Accepted(Box::new(Accepted {
        is_stuck: trials.iter().any(is_stuck),
        replaced_games,
        sha256: filed.receipt.sha256.clone(),
        size_bytes: filed.receipt.size_bytes,
        games: bot.games().to_vec(),
        number: filed.receipt.number,
        faults: trials.iter().filter_map(fault).collect(),
        filed,
    })))
}
