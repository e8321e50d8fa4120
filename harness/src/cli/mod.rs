//! The command line: a file for each command, and the only code that prints a report.

mod autograder;
mod build;
mod check;
mod class_files;
mod compare;
mod completions;
mod debug;
mod destination;
mod flags;
mod grade;
mod manual;
mod r#match;
mod merge;
mod new;
mod output;
mod play;
mod preset;
mod progress;
mod replay;
mod runtimes;
mod serve;
mod setup;
mod source;
mod spar;
mod submit;
mod tournament;
mod upload;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  harness match hunter kiter --watch   Watch two built-in tanks fight
  harness new my-bot --lang python     Start a bot of your own
  harness grade my-bot/bot.py          Does it defeat the random tank?
  harness spar my-bot/bot.py           And how does it do against the examples?
  harness tournament submissions/      Rank a class
  harness serve lab/                   Run the whole lab in a browser

Exit codes: 0 done; 1 done, and the verdict is no; 2 could not be done.";

/// Plays, replays, ranks and grades Python, Java and WebAssembly bots for Tanks, Snark and Memory Atlas.
#[derive(Parser)]
#[command(name = "harness", version, after_help = EXAMPLES, max_term_width = 110)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Build(build::Args),
    Match(r#match::Args),
    Replay(replay::Args),
    Debug(debug::Args),
    Check(check::Args),
    Grade(Box<grade::Args>),
    Spar(spar::Args),
    Compare(compare::Args),
    Submit(submit::Args),
    Tournament(tournament::Args),
    Merge(merge::Args),
    Autograder(autograder::Args),
    Serve(serve::Args),
    Play(play::Args),
    Manual(manual::Args),
    Completions(completions::Args),
}

/// The answer of a command that could be carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Yes,
    No,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Verdict::Yes } else { Verdict::No }
    }
}

pub fn main() -> ExitCode {
    match run() {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        Err(error) => {
            output::error(&error);
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<Verdict> {
    let mut words = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    if words.next().is_some_and(|first| first == tank_arena::COMPILE_ARGUMENT) {
        return tank_arena::serve_compile(&Vec::from_iter(words)).map(|()| Verdict::Yes);
    }
    let cli = Cli::try_parse().or_else(|error| match source::hint_for_missing(&error) {
        Some(hint) => anyhow::bail!(hint),
        None => error.exit(),
    })?;
    match cli.command {
        Command::New(args) => new::run(args),
        Command::Build(args) => build::run(args),
        Command::Match(args) => r#match::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Debug(args) => debug::run(args),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(*args),
        Command::Spar(args) => spar::run(args),
        Command::Compare(args) => compare::run(args),
        Command::Submit(args) => submit::run(args),
        Command::Tournament(args) => tournament::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Autograder(args) => autograder::run(args),
        Command::Serve(args) => serve::run(args),
        Command::Play(args) => play::run(args),
        Command::Manual(args) => manual::run(args),
        Command::Completions(args) => completions::run(args),
    }
}
