//! `harness replay`.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tank_games::Replay;

use super::{Verdict, destination, output, setup, watch};
use crate::{account, files, text, tournament, verify};

/// Far above a replay of the longest match that the rules allow.
const MAX_REPLAY_BYTES: u64 = 256 << 20;

const EXAMPLES: &str = "\
Examples:
  harness replay match.json                        Tell what happened
  harness replay match.json --html match.html      Make a page that shows it
  harness replay match.json --verify --bots bots/  Play it again, and compare
  harness replay run/ team-a team-b --match 7      Any match of a tournament";

/// Show a saved match, or any match of a tournament
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A replay file, or a tournament's run folder
    #[arg(value_name = "FILE|RUN")]
    path: PathBuf,
    /// With a run folder: the two bots of the pairing, or the one Snark bot
    #[arg(value_name = "NAME", num_args = 0..=2)]
    names: Vec<String>,
    /// With a run folder: which match of the pairing, from 0
    #[arg(long = "match", value_name = "K")]
    number: Option<u32>,
    /// Play the match again, and name the first tick that differs
    #[arg(long)]
    verify: bool,
    /// Files or folders in which --verify looks for the bots, besides the current folder
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "verify")]
    bots: Vec<PathBuf>,
    /// Write a self-contained page that shows the match
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show the match in a browser
    #[arg(long)]
    watch: bool,
    /// Save the replay, as `harness match --out` does
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print one JSON document, with every frame
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args) -> Result<Verdict> {
    args.out.as_deref().map(watch::check_out).transpose()?;
    if let Some(path) = &args.html {
        let is_input = files::is_same_file(path, &args.path);
        ensure!(!is_input, "--html names the replay itself; choose a name that ends in .html");
        destination::check(path, destination::PAGE)?;
    }
    let shown = args.path.display();
    let replay = match (args.path.is_dir(), args.number) {
        (true, Some(number)) if !args.names.is_empty() => {
            args.bots.push(args.path.clone());
            tournament::repeat_match(&args.path, &args.names, number, setup::one_job()?)?
        }
        (true, _) => bail!(
            "{shown} is a folder; for a match of a tournament, give `RUN NAME [NAME] --match K`"
        ),
        (false, None) if args.names.is_empty() => read(&args.path)?,
        (false, _) => bail!("{shown} is not a run folder; names and --match go only with one"),
    };
    let verified = args
        .verify
        .then(|| verify::first_difference(&replay, &args.bots, setup::one_job()?))
        .transpose()?;

    if args.json {
        let mut keys = account::replay_json(&replay);
        if let Some(difference) = verified {
            keys.insert("verified".into(), difference.is_none().into());
            keys.insert("first_difference".into(), difference.into());
        }
        output::print_json(&keys)?;
    } else if let Some(difference) = verified {
        output::print(format!(
            "{}\n{}",
            account::summary(&replay),
            verdict_line(&replay, difference)
        ))?;
    } else if args.watch || args.html.is_some() {
        output::print(account::summary(&replay))?;
    } else {
        output::print(account::story(&replay))?;
    }

    if let Some(path) = &args.out {
        watch::save_replay(&replay, path)?;
    }
    if let Some(path) = &args.html {
        watch::save_page(&replay, path)?;
    }
    if args.watch {
        watch::open(&replay)?;
    }
    Ok(verified.flatten().is_none().into())
}

fn verdict_line(replay: &Replay, difference: Option<u32>) -> String {
    match difference {
        None => format!(
            "{} playing it again gave the same match.",
            output::styled(output::GOOD, "Verified:")
        ),
        Some(tick) => format!(
            "{} playing it again first differs at {} {tick}.",
            output::styled(output::BAD, "Not verified:"),
            replay.game().tick_noun()
        ),
    }
}

fn read(path: &Path) -> Result<Replay> {
    let shown = path.display();
    ensure!(
        path.exists(),
        "there is no file {shown}; check the path, or save a replay with `harness match --out FILE`"
    );
    let mut bytes = Vec::new();
    fs_err::File::open(path)?.take(MAX_REPLAY_BYTES).read_to_end(&mut bytes)?;
    Replay::from_json(&text::decode(&bytes)).with_context(|| format!("cannot open {shown}"))
}
