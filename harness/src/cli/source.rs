//! The `BOT` of a command line. This is the one place from which a bot's name leads to a compiler.

use std::path::Path;

use anyhow::{Result, bail};
use clap::error::{ContextKind, ContextValue, ErrorKind};
use tank_bots::BUILTINS;
use tank_core::bots::{self, Format, Source, builtins, builtins_named};
use tank_core::matches::MixUp;
use tank_core::text::{closest, shell_word};
use tank_games::{Game, Replay};

use super::output;
use crate::project;

/// A bare word is a built-in name and never a file. `.` builds the project that one stands in.
pub(crate) fn find(word: &str) -> Result<Source> {
    let path = match builtin(word) {
        Some(builtin) => {
            if let Some(file) = file_named(word) {
                output::note(format!(
                    "{word} is the built-in bot. For your own file, write {file}."
                ));
            }
            return Ok(builtin);
        }
        None if word == "." => project::build(Path::new("."))?,
        None if word.contains(['.', '/', '\\']) => word.into(),
        None => bail!("there is no built-in bot {word:?}; {}", hint_for_unknown(word)),
    };
    project::warnings(&path).into_iter().for_each(output::warn);
    // A pipe can be read only once.
    let file = path.is_file().then(|| bots::read_file(&path).ok()).flatten();
    if let Some(caution) = file.and_then(|bytes| tank_admission::caution(&bytes)) {
        output::warn(format!("{}: {caution}.", path.display()));
    }
    let source = Source::File(path.clone());
    let file = path.is_file().then(|| source.read(None).ok()).flatten();
    if let Some(main) = file.as_ref().and_then(bots::main_file_in_errors)
        && let Some(MixUp { text, location }) = file.and_then(MixUp::of_file)
    {
        let place = if location.file == main { path } else { path.with_file_name(location.file) };
        output::warn(format!("{} {text}", place.display()));
    }
    Ok(source)
}

pub(crate) fn builtin(word: &str) -> Option<Source> {
    builtins_named(word).next().map(|builtin| Source::Builtin(builtin.name))
}

/// For a command that was given no bot inside a project, which only `.` may build.
pub(crate) fn hint_for_missing(error: &clap::Error) -> Option<String> {
    let Some(ContextValue::Strings(missing)) = error.get(ContextKind::InvalidArg) else {
        return None;
    };
    let lacks_bot = error.kind() == ErrorKind::MissingRequiredArgument
        && missing.iter().any(|name| name.starts_with("<BOT"));
    project::Project::find(Path::new(".")).ok().filter(|_| lacks_bot)?;
    let given = std::env::args_os().skip(1);
    let mut words = Vec::from_iter(given.map(|word| shell_word(&word.to_string_lossy())));
    words.insert(1, ".".into());
    let words = words.join(" ");
    Some(format!("no bot was given; for the project that you are in, write a dot: harness {words}"))
}

fn file_named(word: &str) -> Option<String> {
    let mut files = Format::all().map(|format| format!("{word}.{}", format.extension()));
    files.find(|file| Path::new(file).is_file())
}

fn hint_for_unknown(word: &str) -> String {
    if let Some(file) = file_named(word) {
        return format!("did you mean the file {}?", shell_word(&file));
    }
    if Path::new(word).join(project::MANIFEST).is_file() {
        let folder = shell_word(word);
        return format!(
            "for the project of that name, go into it with `cd {folder}`, and give `.`"
        );
    }
    if Path::new(word).is_file() {
        return format!("to use the file of that name, write {}", shell_word(&format!("./{word}")));
    }
    if let Some(name) = closest(word, BUILTINS.iter().map(|builtin| builtin.name)) {
        return format!("did you mean {name}?");
    }
    let lists = Game::ALL.map(|game| {
        let names: Vec<&str> = builtins(game).map(|builtin| builtin.name).collect();
        format!("\n  {game}: {}", names.join(", "))
    });
    let (endings, lists) = (Format::endings(), lists.concat());
    format!("give a {endings} file, `.` for the bot project that you are in, or one of{lists}")
}

/// For showing a match whose bots these words name, by seat. A runtime is never told what a script's
/// main file is called, since that must not change how it plays.
pub(crate) fn with_file_names(replay: &Replay, words: &[impl AsRef<str>]) -> Replay {
    let mut shown = replay.clone();
    for fault in &mut shown.outcome.faults {
        let path = words.get(fault.seat).map(|word| Path::new(word.as_ref()));
        if let Some(path) = path.filter(|path| path.is_file())
            && let Ok(file) = Source::File(path.into()).read(None)
            && let Some(given) = bots::main_file_in_errors(&file)
        {
            let real = path.file_name().unwrap_or_default().to_string_lossy();
            fault.message = fault.message.replace(&format!("\"{given}\""), &format!("\"{real}\""));
        }
    }
    shown
}
