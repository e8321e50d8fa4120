//! The `BOT` of a command line. This is the one place from which a bot's name leads to a compiler.

use std::path::Path;

use anyhow::{Result, bail};
use tank_bots::BUILTINS;
use tank_core::bots::{Format, Source, builtins, builtins_named};
use tank_core::text;
use tank_games::Game;

use super::output;
use crate::project;

/// A bare word is a built-in name and never a file. `.` builds the project that one stands in.
pub(crate) fn find(word: &str) -> Result<Source> {
    let path = match builtin(word) {
        Some(builtin) => return Ok(builtin),
        None if word == "." => project::build(Path::new("."))?,
        None if word.contains(['.', '/', '\\']) => word.into(),
        None => bail!("there is no built-in bot {word:?}; {}", hint_for_unknown(word)),
    };
    project::warnings(&path).into_iter().for_each(output::warn);
    Ok(Source::File(path))
}

pub(crate) fn builtin(word: &str) -> Option<Source> {
    builtins_named(word).next().map(|builtin| Source::Builtin(builtin.name))
}

fn hint_for_unknown(word: &str) -> String {
    let files = Format::ALL.map(|format| format!("{word}.{}", format.extension()));
    if let Some(file) = files.iter().find(|file| Path::new(file).is_file()) {
        return format!("did you mean the file {}?", text::shell_word(file));
    }
    if Path::new(word).is_file() {
        return format!(
            "to use the file of that name, write {}",
            text::shell_word(&format!("./{word}"))
        );
    }
    if let Some(name) = text::closest(word, BUILTINS.iter().map(|builtin| builtin.name)) {
        return format!("did you mean {name}?");
    }
    let lists = Game::ALL.map(|game| {
        let names: Vec<&str> = builtins(game).map(|builtin| builtin.name).collect();
        format!("\n  {game}: {}", names.join(", "))
    });
    format!(
        "give a .py or .wasm file, `.` for the bot project that you are in, or one of{}",
        lists.concat()
    )
}
