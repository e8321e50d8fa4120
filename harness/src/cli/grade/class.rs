//! A whole class's grades, and the repeat of one row.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tank_games::Game;

use super::gradebook::Book;
use super::report::report;
use super::{Plan, document, one, path_word, save};
use crate::cli::{Verdict, output, watch};
use crate::entries::{self, Entry};
use crate::grade::{self, DEFAULT_SEED, Grade, Grader, Lookalikes};
use crate::text::{self, counted, printable, shell_flag};
use crate::tournament::Run;

/// Everything is read and checked before the first match is played.
struct Class<'a> {
    plan: &'a Plan<'a>,
    entries: Vec<Entry>,
    book: Option<Book>,
    run: Option<Run>,
}

pub fn run(plan: &Plan<'_>, path: &Path) -> Result<Verdict> {
    if path.join(crate::project::MANIFEST).is_file() {
        output::warn(format!(
            "{} is a bot project, and is not built for this; to grade its code, go into it and run: harness grade .",
            path.display()
        ));
    }
    let entries = entries::read(path, plan.teams())?;
    ensure!(
        !entries.is_empty(),
        "{} holds no submissions; give a folder or a zip of .wasm files, or a Canvas or Moodle download",
        path.display()
    );
    let names = || entries.iter().map(|entry| entry.name.as_str());
    let run = plan.args.course.run.as_deref().map(Run::open).transpose()?;
    if let Some(run) = &run {
        plan.contest.check_disqualified(names())?;
        check_ranked(run, &entries)?;
    }
    let class = Class { plan, book: Book::open(plan, &entries)?, entries, run };
    let arena = plan.arena(Some(path))?;
    let game = plan.contest.game.unwrap_or_else(|| entries::common_game(&arena, &class.entries));
    let grader = plan.grader(&arena, game)?;
    match &plan.args.course.only {
        Some(name) => class.grade_only(&grader, name),
        None => class.grade_all(&grader),
    }
}

/// `entries` are in byte order of name.
fn check_ranked(run: &Run, entries: &[Entry]) -> Result<()> {
    let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let ranked = run.standings().iter().map(|row| row.name.as_str());
    let strangers: Vec<&str> = ranked.filter(|name| names.binary_search(name).is_err()).collect();
    let shown = run.path().display();
    ensure!(
        strangers.len() < run.standings().len(),
        "none of the bots ranked in {shown} is among these entries; play the tournament with the same entries and --teams"
    );
    for team in entries {
        if let Some(member) =
            strangers.iter().find(|name| team.absorbed.iter().any(|own| own == *name))
        {
            bail!(
                "{shown} ranks {member} alone, who is in {} here; play the tournament with the same --teams",
                team.name
            );
        }
    }
    if !strangers.is_empty() {
        output::warn(format!(
            "ranked in {shown}, but not among these entries: {}",
            strangers.join(", ")
        ));
    }
    Ok(())
}

impl Class<'_> {
    fn grade_all(&self, grader: &Grader<'_>) -> Result<Verdict> {
        if grader.seed.as_str() == DEFAULT_SEED {
            output::warn(
                "this class is graded on the public default seed, to which a bot can be fitted; give a secret one with --seed",
            );
        }
        let lookalikes = Lookalikes::new(grader.arena, grader.game())?;
        let progress =
            output::progress(grader.matches_an_entry() * self.entries.len() as u64, "matches");
        let (mut grades, likenesses) = grader.grade_all(
            &self.entries,
            |matches| progress.inc(matches),
            |bot| lookalikes.of(bot),
        );
        drop(progress);
        if let Some(run) = &self.run {
            grade::check_names(&grades, run)?;
        }
        let flags = grade::flags(&grades, &likenesses);
        self.complete(&mut grades, grader.game());
        let grades = self.without_other_games(grades, grader.game())?;

        let appeal = |grade: &Grade| self.appeal(grader, &grade.name);
        if self.plan.args.json {
            let mut document = document(grader, &grades, &flags);
            if let Some(book) = &self.book {
                document["gradebook"] = book.unmatched();
            }
            output::print_json(&document)?;
        } else {
            output::print(report(grader, &grades, &flags))?;
            output::print(format!(
                "\nTo repeat a row for an appeal, put its name last:\n  {}",
                appeal(&grades[0])
            ))?;
        }
        let ungraded = grades.iter().filter(|grade| grade.points.is_none());
        for grade in ungraded {
            output::warn(format!(
                "{} has no points, not even 0; it is {}",
                grade.name,
                grade.why_not_graded()
            ));
        }
        if let Some(book) = &self.book {
            let told = book.fill(grader, &grades)?;
            if self.plan.args.json { output::note(told) } else { output::print(told)? }
        } else if let Some(path) = &self.plan.args.course.csv {
            save(path, &grade::csv(&grades, &flags, appeal)?)?;
            output::note(format!("Wrote {}.", path.display()));
        }
        Ok(Verdict::Yes)
    }

    /// Adds what the run and the gradebook know.
    fn complete(&self, grades: &mut [Grade], game: Game) {
        if let Some(run) = &self.run {
            grade::award_extra_credit(grades, game, run, &self.plan.contest);
        }
        for grade in grades {
            grade.late |= self.book.as_ref().is_some_and(|book| book.says_late(&grade.name));
        }
    }

    /// A folder may hold bots for several games, but a student who sent the wrong one needs a row.
    fn without_other_games(&self, grades: Vec<Grade>, game: Game) -> Result<Vec<Grade>> {
        let count = grades.iter().filter(|grade| grade.is_for_other_game).count();
        let has_row = |(grade, entry): &(Grade, &Entry)| {
            let played = grade.challenges.iter().any(|attempt| attempt.reason.is_none());
            !grade.is_for_other_game || played || self.book.is_some() || !entry.people.is_empty()
        };
        let rows = grades.into_iter().zip(&self.entries).filter(has_row);
        let rows: Vec<Grade> = rows.map(|(grade, _)| grade).collect();
        ensure!(!rows.is_empty(), "none of the bots plays {game}; choose the game with --game");
        if count > 0 {
            let bots = counted(count, "bot is", "bots are");
            let line = format!("{bots} for another game than {game}; --game chooses the game.");
            // One stray tank is enough to make tanks the game of a whole class of puzzle bots.
            if 2 * count > self.entries.len() { output::warn(line) } else { output::note(line) }
        }
        Ok(rows)
    }

    fn grade_only(&self, grader: &Grader<'_>, name: &str) -> Result<Verdict> {
        let name = entries::composed(name);
        // A name with control codes is shown, and so typed, with them spelt out.
        let exact = self.entries.iter().find(|entry| entry.name == name);
        let shown = || self.entries.iter().find(|entry| printable(&entry.name) == name);
        let Some(entry) = exact.or_else(shown) else {
            let meant = text::closest(&name, self.entries.iter().map(|entry| entry.name.as_str()));
            let hint =
                meant.map_or("write it as the grades do".into(), |n| format!("did you mean {n}?"));
            bail!("there is no entry {name:?}; {hint}");
        };
        if let Some(number) = self.plan.args.course.watch {
            return watch_match(grader, entry, number);
        }
        let (mut grade, bot) = one::play(grader, entry);
        self.complete(std::slice::from_mut(&mut grade), grader.game());
        let again = self.appeal(grader, &entry.name);
        one::show(self.plan, grader, &grade, bot.as_ref(), |_, number| {
            format!("{again} --watch {number}")
        })
    }

    /// The game is named, so that the row does not depend on who else is in the class.
    fn appeal(&self, grader: &Grader<'_>, name: &str) -> String {
        let (args, course) = (self.plan.args, &self.plan.args.course);
        let mut rules = args.rules.clone();
        rules.game = Some(grader.game());
        let knows_more = self.book.as_ref().is_some_and(Book::marks_late);
        let path = |path: &Option<std::path::PathBuf>| Some(path.as_ref()?.display().to_string());
        let flags = [
            ("seed", Some(grader.seed.to_string())),
            ("teams", path(&course.teams)),
            ("run", path(&course.run)),
            ("gradebook", path(&course.gradebook).filter(|_| knows_more)),
            ("only", Some(name.into())),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some(shell_flag(flag, &value?)));
        let (subject, matches) = (path_word(&args.subject), args.matches.as_flag());
        format!(
            "harness grade {subject}{}{matches} {}",
            rules.as_flags(),
            Vec::from_iter(flags).join(" ")
        )
    }
}

fn watch_match(grader: &Grader<'_>, entry: &Entry, number: u32) -> Result<Verdict> {
    let (standard, arena) = (&grader.lab.standard, grader.arena);
    ensure!(number < standard.matches, "--watch must be from 0 to {}", standard.matches - 1);
    let bot =
        entry.pick(arena, grader.game()).bot.map_err(|problem| anyhow::anyhow!(problem.reason));
    let bot = bot.with_context(|| format!("{} has no matches", entry.name))?;
    let replay = standard.series(&bot, grader.seed).nth(number, arena.rules()).record(arena)?;
    output::print(crate::account::summary(&replay))?;
    watch::open(&replay)?;
    Ok(Verdict::Yes)
}
