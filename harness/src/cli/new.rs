//! `harness new`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tank_core::text::{printable, shell_word};
use tank_games::Game;
use tank_games::tank::Preset;

use super::output::{self, STRONG};
use super::{Verdict, setup};
use crate::project::{self, Language};

const EXAMPLES: &str = "\
Examples:
  harness new my-bot --lang python           A tank, in Python
  harness new my-bot --lang java             A tank, in Java
  harness new my-bot                         A tank, in Rust
  harness new my-bot --lang c                A tank, in C; or cpp, or assemblyscript
  harness new my-bot --preset beacons        A tank for walls and beacons
  harness new 'My Hunter' --game snark       A Snark hunter";

/// Start a bot project, with a small bot that already plays
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The project's folder, which must be new or empty
    name: PathBuf,
    /// The game that the bot plays
    #[arg(long, default_value = "tank", value_parser = setup::game_parser())]
    game: Game,
    /// The tank rules that it is for; `.` then plays by them
    #[arg(long, default_value = "classic", value_parser = setup::preset_parser())]
    preset: Preset,
    /// The language that you write it in
    #[arg(long, alias = "language", default_value = "rust", ignore_case = true)]
    lang: Language,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let Args { name, game, preset, lang } = args;
    ensure!(
        game == Game::Tank || preset == Preset::Classic,
        "--preset {preset} is for tanks, and not for {game}; leave out --preset or --game"
    );
    project::create(&name, game, preset, lang)?;
    let rules = (preset != Preset::Classic).then(|| format!(", under the {preset} rules"));
    output::print(format!(
        "Made a project in {} for {game}{}. The code to edit is {}.\n\nNext:",
        lang.title(),
        rules.unwrap_or_default(),
        printable(&name.join(lang.main_source()).to_string_lossy()),
    ))?;

    let suggest = |command: &str| output::print(format!("  {}", output::styled(STRONG, command)));
    let is_script = lang.script().is_some();
    if name != Path::new(".") {
        let folder = name.to_string_lossy();
        let prefix = if folder.starts_with('-') { "./" } else { "" };
        suggest(&format!("cd {prefix}{}", shell_word(&folder)))?;
    } else if !is_script {
        suggest("harness build")?;
    }
    let bot = if is_script { lang.main_source() } else { "." };
    suggest(&format!("harness match {bot} --watch"))?;
    suggest(&format!("harness grade {bot}"))?;
    Ok(Verdict::Yes)
}
