//! `harness replay`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tank_core::files::{self, Input};
use tank_core::matches::{self, Tally, Verification, VerifyRequest};
use tank_core::report::{self, ReplayDocument};
use tank_core::text::{grouped, printable, shell_word};
use tank_core::tournament::{self, ListedMatch, RepeatRequest};
use tank_games::{Replay, ReplayError};

use super::flags::path_word;
use super::output::{self, BAD, GOOD, styled};
use super::progress::while_busy;
use super::{Verdict, destination, setup, watch};

/// Far above a replay of the longest match that the rules allow.
const FILE: Input =
    Input { noun: "replay", max_mib: 256, fix: "give a file that `harness match --out` saved" };

const EXAMPLES: &str = "\
Examples:
  harness replay match.json                        Tell what happened
  harness replay match.json --html match.html      Make a page that shows it
  harness replay match.json --verify --bots bots/  Play it again, and compare
  harness replay run/ team-a team-b                List a pairing's matches in a tournament
  harness replay run/ team-a team-b --match 7      Any one of them";

/// Show a saved match, or any match of a tournament
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A replay file, or a tournament's run folder
    #[arg(value_name = "FILE|RUN")]
    path: PathBuf,
    /// With a run folder: the two bots of the pairing, or the one Snark bot
    #[arg(value_name = "NAME", num_args = 0..=2)]
    names: Vec<String>,
    /// With a run folder: which match of the pairing, from 0 [default: list them]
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

#[derive(serde::Serialize)]
struct VerifiedReplay<'a> {
    #[serde(flatten)]
    keys: ReplayDocument<'a>,
    #[serde(flatten)]
    verified: Option<Verification>,
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    let inputs = [("the replay itself", Some(args.path.as_path()))];
    if let Some(path) = &args.out {
        watch::check_out(path, &inputs)?;
    }
    if let Some(path) = &args.html {
        destination::check(path, destination::PAGE, &inputs)?;
        let replay = args.out.as_deref().filter(|out| !files::has_extension(out, "html"));
        ensure!(
            !replay.is_some_and(|replay| destination::are_one_file(replay, path)),
            "--out and --html name one file, so the page would replace the replay; give each its own"
        );
    }
    let shown = args.path.display();
    let replay = match (args.path.is_dir(), args.number) {
        (true, Some(number)) if !args.names.is_empty() => {
            args.bots.push(args.path.clone());
            let (run, sandbox) = (args.path.clone(), setup::one_job(&[&args.path])?);
            let request = RepeatRequest { run, names: args.names, number, sandbox };
            while_busy("playing the match again", || tournament::repeat_match(&request))?
        }
        (true, None) if !args.names.is_empty() => return list(&args),
        (true, _) => bail!(
            "{shown} is a folder; for a match of a tournament, give `RUN NAME [NAME] --match K`"
        ),
        (false, None) if args.names.is_empty() => read(&args.path, args.verify)?,
        (false, _) => bail!("{shown} is not a run folder; names and --match go only with one"),
    };
    let request =
        VerifyRequest { replay: &replay, places: &args.bots, sandbox: setup::one_job(&[])? };
    let contradiction = replay.check_outcome().err();
    let verify = || while_busy("playing the match again", || matches::verify(&request));
    let verified = args.verify.then(verify).transpose()?;

    if args.json {
        output::print_json(&VerifiedReplay { keys: ReplayDocument::of(&replay), verified })?;
    } else if let Some(Verification { first_difference, .. }) = verified {
        if contradiction.is_none() {
            output::print(report::summary(&replay))?;
        }
        output::print(verdict_line(&replay, first_difference))?;
    } else if args.watch || args.html.is_some() {
        output::print(report::summary(&replay))?;
    } else {
        output::print(report::story(&replay))?;
    }

    if let Some(why) = contradiction {
        output::note(format!("{shown} is neither shown nor saved: {why}"));
        return Ok(Verdict::No);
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
    Ok(verified.is_none_or(|verification| verification.verified).into())
}

fn list(args: &Args) -> Result<Verdict> {
    ensure!(
        !(args.verify || args.watch) && args.html.is_none() && args.out.is_none(),
        "choose one match with --match K; without --verify, --watch, --html and --out, this lists them"
    );
    let listing = tournament::list_matches(&args.path, &args.names)?;
    if args.json {
        return output::print_json(&listing).map(|()| Verdict::Yes);
    }
    let words = Vec::from_iter(args.names.iter().map(|name| shell_word(name))).join(" ");
    if listing.matches.is_empty() {
        return output::print(format!(
            "These two did not meet in the sampled round robin. To watch a match that does not count:\n  harness replay {} {words} --match 0 --watch",
            path_word(&args.path)
        )).map(|()| Verdict::Yes);
    }
    let row = |ListedMatch { number, result, seat, ticks, faulted, .. }: &ListedMatch| {
        let seat = listing.game.info().seat_names[*seat].into();
        vec![number.to_string(), result.to_string(), seat, grouped(*ticks), faulted.join(", ")]
    };
    let header = ["Match", "Result", "Seat", "Length", "Faulted"];
    let table =
        output::table(&header, &["Result", "Seat", "Faulted"], listing.matches.iter().map(row));
    let Tally { wins, draws, losses, .. } = listing.tally;
    let first_loss = listing.matches.iter().find(|listed| listed.result == "lost");
    let shown = first_loss.map_or(0, |listed| listed.number);
    output::print(format!(
        "{table}\n\n{}: {wins} won, {draws} drawn, {losses} lost. To watch one:\n  harness replay {} {words} --match {shown} --watch",
        printable(&args.names.join(" against ")),
        path_word(&args.path)
    ))?;
    Ok(Verdict::Yes)
}

fn verdict_line(replay: &Replay, difference: Option<u32>) -> String {
    let Some(tick) = difference else {
        return format!("{} playing it again gave the same match.", styled(GOOD, "Verified:"));
    };
    let noun = replay.game().tick_noun();
    format!("{} playing it again first differs at {noun} {tick}.", styled(BAD, "Not verified:"))
}

fn read(path: &Path, is_to_verify: bool) -> Result<Replay> {
    let shown = path.display();
    ensure!(
        path.exists(),
        "there is no file {shown}; check the path, or save a replay with `harness match --out FILE`"
    );
    // A forged outcome is what --verify is for, and gets its verdict.
    let open = if is_to_verify { Replay::from_doubtful_json } else { Replay::from_json };
    match open(&FILE.read_text(path)?) {
        Err(error @ ReplayError::NotAReplay) => {
            bail!("cannot open {shown}: {error}; `harness match --out FILE` saves one")
        }
        read => read.with_context(|| format!("cannot open {shown}")),
    }
}
