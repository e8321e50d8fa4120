//! `harness tournament`.

mod changes;
mod progress;
pub mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tank_arena::{Arena, Bot};
use tank_games::{Game, Seed};

use super::setup::{self, JobArgs, RuleArgs};
use super::{Verdict, output};
use crate::contest::{self, Contest};
use crate::entries::{self, Field};
use crate::files::has_extension;
use crate::grade::Standard;
use crate::text::{self, counted};
use crate::tournament::{Conditions, Folder, Roster, Shard, Tournament, Unqualified, qualifying};
use crate::{series, tournament};
use progress::Progress;

const DEFAULT_MATCHES: u32 = 100;
const RESULTS_FOLDER: &str = "results";

const EXAMPLES: &str = "\
Examples:
  harness tournament submissions/               Rank a class
  harness tournament class.zip --out run/       Given again, it resumes or adds late entries
  harness tournament contest.toml --out run/    Entries, seed and rules from a contest file
  harness tournament bots/ --game snark         Another game
  harness tournament contest.toml --shard 2/8   An eighth, for `harness merge`";

/// Play every bot against every other, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A folder of bots, a .zip, or a contest .toml
    entries: PathBuf,
    /// Any text; keep it secret until the entries are in [default: the run's own, or a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Matches for each pairing; an even number [default: the run's own, or 100]
    #[arg(long, value_name = "N", value_parser = parse_matches)]
    matches: Option<u32>,
    /// The run folder; naming one again resumes or extends it [default: a new one under results/]
    #[arg(long, value_name = "RUN")]
    out: Option<PathBuf>,
    /// Admit only the bots that pass `harness grade`
    #[arg(long)]
    qualify: bool,
    /// Play only part I of N, counting from 1; `harness merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Who is in which team, so that each team has one entry
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,
    #[command(flatten)]
    show: show::ShowArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn parse_matches(text: &str) -> Result<u32, String> {
    contest::check_matches(text.parse().unwrap_or(0)).map_err(|why| format!("it {why}"))
}

/// If `ENTRIES` is a contest file: that contest under the rule flags, and the entries that it names.
pub fn contest_as_entries(given: &Path, rules: &RuleArgs) -> Result<Option<(Contest, PathBuf)>> {
    if given.is_dir() || !has_extension(given, "toml") {
        return Ok(None);
    }
    let shown = given.display();
    ensure!(rules.contest.is_none(), "{shown} is a contest file already; leave out --contest");
    let contest = rules.apply_to(Contest::read(given)?)?;
    let entries = contest.entries.clone().with_context(|| {
        format!(
            "{shown} names no entries; add a line such as entries = \"submissions\" at its top, \
            or give the bots and {}",
            text::shell_flag("contest", &given.to_string_lossy())
        )
    })?;
    Ok(Some((contest, entries)))
}

impl Args {
    /// The contest with every flag applied, and where its entries are.
    fn contest(&self) -> Result<(Contest, PathBuf)> {
        let (mut contest, entries) = match contest_as_entries(&self.entries, &self.rules)? {
            Some(from_file) => from_file,
            None => (self.rules.contest()?, self.entries.clone()),
        };
        contest.seed = self.seed.clone().map(Seed::new).or(contest.seed);
        contest.matches = self.matches.or(contest.matches);
        contest.teams = self.teams.clone().or(contest.teams);
        contest.qualify |= self.qualify;
        ensure!(
            self.shard.is_none() || contest.seed.is_some(),
            "--shard needs a seed that all the shards share; give --seed, or set one in the contest file"
        );
        ensure!(
            !tournament::is_run_folder(&entries),
            "{} is a run folder; to go on with it, give the folder of entries, and this one as --out",
            entries.display()
        );
        Ok((contest, entries))
    }
}

pub fn run(args: Args) -> Result<Verdict> {
    let (mut contest, source) = args.contest()?;
    let entries = entries::read(&source, contest.teams.as_deref())?;
    // A folder that cannot be used is told before the bots are compiled. A new one is made only after.
    let existing = args.out.as_deref().filter(|out| out.exists()).map(Folder::claim).transpose()?;
    // A late entry for another game must not change what a run plays.
    contest.game = contest.game.or_else(|| Some(existing.as_ref()?.conditions()?.game));
    let options = args.jobs.options(Some(&source))?;
    let arena = Arena::new(contest.rules.clone(), options.clone())?;
    let field = load(&arena, &contest, entries, &source)?;
    if field.game == Game::Snark && args.matches.is_some() {
        output::warn("--matches does nothing in Snark, where each bot hunts once in every cell");
    }

    let mut folder = match (existing, &args.out) {
        (Some(folder), _) => folder,
        (None, Some(out)) => Folder::claim(out)?,
        (None, None) => Folder::claim_new(Path::new(RESULTS_FOLDER))?,
    };
    let own_seed = || Some(folder.conditions()?.seed.clone());
    let seed = contest.seed.clone().or_else(own_seed).map_or_else(setup::fresh_seed, Ok)?;
    folder.agree(Conditions::new(field.game, seed.clone(), args.shard, &contest.rules))?;
    output::note(format!(
        "Seed {seed}. Results go to {}; if this stops, the same command with {} goes on.",
        folder.path().display(),
        text::shell_flag("out", &folder.path().to_string_lossy())
    ));

    let everyone = field.bots.clone();
    let last = folder.last_roster();
    contest.matches = contest.matches.or(last.as_ref().map(|last| last.matches));
    if let Some(last) = &last {
        changes::check(folder.path(), last, &everyone, &contest)?;
    }
    let (roster, players) = admit(&folder, &arena, &contest, &seed, field)?;
    let tournament = Tournament::resume(&folder, roster)?;
    tournament.publish_rules()?;
    everyone.iter().try_for_each(|bot| tournament.keep_copy(bot.id(), bot.wasm()))?;
    let effort = progress::play(&tournament, &arena, &players)?;
    drop((arena, everyone, players));

    let (run, json) = tournament.finish()?;
    args.show.finished(&run, json, options, effort)?;
    Ok(Verdict::Yes)
}

/// At least enough bots for a match.
fn load(
    arena: &Arena,
    contest: &Contest,
    entries: Vec<entries::Entry>,
    source: &Path,
) -> Result<Field> {
    let shown = source.display();
    ensure!(
        !entries.is_empty(),
        "there are no bots in {shown}; put .wasm files there, or give another folder"
    );
    contest.check_disqualified(entries.iter().map(|entry| entry.name.as_str()))?;
    let bar = output::progress(entries.len() as u64, "bots loaded");
    let field = entries::load(arena, entries, contest.game, || bar.inc(1));
    drop(bar);

    let game = field.game;
    let others = (field.other_games > 0).then(|| {
        let count = counted(field.other_games, "bot plays", "bots play");
        format!("{count} another game than {game}; --game chooses the game")
    });
    if field.bots.len() < game.seats() {
        let found = field.bots.first().map_or(format!("no {game} bot"), |bot| {
            format!("only one {game} bot, {}", text::printable(bot.name()))
        });
        let fix = if game.seats() == 2 {
            "a tournament needs two or more, and `harness grade` tries one alone"
        } else {
            "add one"
        };
        let notes = show::skipped_lines(&field.skipped).chain(others);
        bail!("{shown} holds {found}; {fix}{}", indented(notes));
    }
    if let Some(others) = others {
        output::note(format!("Left out: {others}."));
    }
    field.notes.iter().for_each(|note| output::note(text::printable(note)));
    Ok(field)
}

/// The roster, and the bots on it that play.
fn admit(
    folder: &Folder,
    arena: &Arena,
    contest: &Contest,
    seed: &Seed,
    Field { game, bots, skipped, .. }: Field,
) -> Result<(Roster, Vec<Bot>)> {
    let (disqualified, mut players): (Vec<Bot>, Vec<Bot>) =
        bots.into_iter().partition(|bot| contest.is_disqualified(bot.name()));
    let mut unqualified: Vec<Unqualified> = Vec::new();
    if contest.qualify {
        let standard = Standard::lab(arena, game, &contest.grading)?;
        let total = players.len() as u64 * u64::from(standard.matches);
        let progress = Progress::new(total, "qualifying matches");
        for bot in std::mem::take(&mut players) {
            let on_played = |matches: u32| progress.advance(matches.into());
            match qualifying::shortfall(folder, arena, &standard, seed, &bot, on_played)? {
                Some(shortfall) => unqualified.push(shortfall),
                None => players.push(bot),
            }
            progress.log();
        }
    }
    let ids = |bots: &[Bot]| bots.iter().map(|bot| bot.id().clone()).collect();
    let roster = Roster {
        matches: match game {
            Game::Snark => series::hunts(arena.rules()),
            _ => contest.matches.unwrap_or(DEFAULT_MATCHES),
        },
        bots: ids(&players),
        qualify: contest.qualify,
        grading: contest.grading.clone(),
        unqualified,
        disqualified: ids(&disqualified),
        skipped,
    };
    ensure!(
        players.len() >= game.seats(),
        "{} left to play, too few for a tournament; add entries, or admit some of these:{}",
        counted(players.len(), "bot is", "bots are"),
        indented(show::left_out_lines(&roster))
    );
    Ok((roster, players))
}

fn indented(lines: impl Iterator<Item = String>) -> String {
    lines.map(|line| format!("\n  {line}")).collect()
}
