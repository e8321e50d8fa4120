//! `--gradescope`: one student's submission, and a `results.json` whatever happens.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use tank_games::Game;

use super::{Args, Plan, document, is_builtin, one, save};
use crate::bots::Source;
use crate::cli::{Verdict, destination, output};
use crate::course::gradescope;
use crate::entries::{self, Entry};
use crate::grade::{DEFAULT_SEED, Lookalikes, account};
use crate::text::printable_json;

pub fn run(args: &Args, results: &Path) -> Result<Verdict> {
    let write = |json: &Value| save(results, printable_json(&format!("{json:#}\n")).as_bytes());
    args.check_output(results, destination::RESULTS, None)?;
    // First, so that it stands if anything fails. An error may quote the seed, so it is not in there.
    write(&gradescope::not_graded())?;
    let plan = Plan::of(args)?;
    if plan.seed.as_str() == DEFAULT_SEED {
        output::warn("this is graded on the public default seed; give a secret one with --seed");
    }
    // The submission does not get to choose the game.
    let game = plan.contest.game.unwrap_or(Game::Tank);
    let path = plan.entries.as_ref().unwrap_or(&args.subject);
    let entry = if is_builtin(path) {
        let source = Source::find(&path.to_string_lossy())?;
        Entry::of_bot(&source.name(), source.read(Some(game))?)
    } else {
        entries::read_submission(path)
    };
    let arena = plan.arena(Some(path))?;
    let grader = plan.grader(&arena, game)?;
    let (grade, bot) = one::play(&grader, &entry);
    ensure!(grade.points.is_some(), "the harness failed: {}", grade.why_not_graded());
    let likeness = bot.as_ref().and_then(|bot| Lookalikes::new(&arena, game).ok()?.of(bot));
    write(&gradescope::results(&grader, &grade, bot.as_ref(), likeness.as_deref()))?;

    if args.json {
        let mut document = document(&grader, std::slice::from_ref(&grade), &[]);
        document["seed"] = Value::Null;
        output::print_json(&document)?;
    } else {
        output::print(format!("{}: {}", grade.lab.status.word(), account::brief(&grade.lab)))?;
    }
    let is_one_bot = plan.entries.is_none() && (path.is_file() || is_builtin(path));
    Ok((grade.lab.judgement.passed || !is_one_bot).into())
}
