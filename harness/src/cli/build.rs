//! `harness build`.

use std::path::PathBuf;

use anyhow::Result;
use tank_core::bots::{self, Format};
use tank_core::text::printable;
use tank_games::Rules;

use super::{Verdict, output};
use crate::project;

const EXAMPLES: &str = "\
Examples:
  harness build                   Build the project that you are in
  harness build my-bot            Build the project in that folder

Other commands build first when you give `.` as the bot: harness match . --watch";

/// Compile a bot project, and print the path of its .wasm file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A folder of the project
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let path = std::path::absolute(project::build(&args.dir)?)?;
    if let Some(Format::Script(language)) = Format::of_path(&path) {
        output::note(format!(
            "A {language} bot needs no build. It plays, and is handed in, as it stands."
        ));
    } else if let Err(refusal) =
        tank_admission::admit(&bots::read_file(&path)?, Rules::default().memory_mib)
    {
        output::warn(format!("the bot was built, but would be refused: {refusal}"));
    }
    project::warnings(&path).into_iter().for_each(output::warn);
    output::print(printable(&path.to_string_lossy()))?;
    Ok(Verdict::Yes)
}
