//! Extra credit by rank in a finished tournament.

use std::collections::{HashMap, HashSet};

use tank_games::Game;

use super::Grade;
use crate::contest::{Contest, MAX_FINALISTS};
use crate::entries::{self, Entry};
use crate::error::{Result, bail, ensure};
use crate::message::message;
use crate::progress::Progress;
use crate::text;
use crate::tournament::{Run, Standing};

/// A team that was disqualified after the run leaves the ranking, and those below it move up.
pub(crate) fn award_extra_credit(grades: &mut [Grade], game: Game, run: &Run, contest: &Contest) {
    let entered = entered_names(run);
    let (removed, ranked): (Vec<_>, Vec<_>) =
        run.standings().iter().partition(|row| contest.is_disqualified(&row.name));
    let ranked: HashMap<&str, _> = ranked.into_iter().map(|row| (row.name.as_str(), row)).collect();
    for grade in grades {
        let standing = ranked.get(grade.name.as_str());
        grade.rank =
            standing.map(|row| row.rank - removed.iter().filter(|r| r.rank < row.rank).count());
        let prize = grade.rank.and_then(|rank| contest.rubric.extra_credit.get(rank - 1));
        grade.extra_credit = Some(prize.map_or(0.0, |points| points.0));

        let was_disqualified = run.roster().disqualified.iter().any(|bot| bot.name == grade.name);
        if was_disqualified || contest.is_disqualified(&grade.name) {
            grade.notes.push(
                "disqualified: keeps the lab's points, and gets no extra credit".to_owned().into(),
            );
        }
        if !contest.late.ranked && grade.counts_as_late() {
            grade.notes.push("late, so it is not ranked".to_owned().into());
        } else if game == run.game()
            && grade.sha256.is_some()
            && !entered.contains(grade.name.as_str())
        {
            grade
                .notes
                .push("not in the run; to rank it, play the tournament again".to_owned().into());
        }
        let is_graded_file =
            |sha256: &String| grade.sha256.as_ref().is_none_or(|own| own == sha256);
        if game == run.game() && standing.is_some_and(|row| !is_graded_file(&row.sha256)) {
            grade
                .notes
                .push("its rank is that of another file than the one graded".to_owned().into());
        }
    }
}

/// Warns where another seed could have given the extra credit to another bot.
pub(crate) fn warn_of_luck(grades: &[Grade], run: &Run, progress: &dyn Progress) {
    run.warn_of_short_finals(progress);
    let ranked = grades.iter().filter(|grade| grade.rank.is_some());
    let credits: HashMap<&str, f64> =
        ranked.filter_map(|grade| Some((grade.name.as_str(), grade.extra_credit?))).collect();
    let lines = run.standings().iter().enumerate();
    let rows = Vec::from_iter(
        lines.filter_map(|(line, row)| Some((line, row, *credits.get(row.name.as_str())?))),
    );
    let is_finalist = |row: &Standing| run.finals().is_some_and(|finals| finals.has(row.bot));
    let (mut gaps, mut finalists) = (Vec::new(), 0);
    for (at, &(_, upper, credit)) in rows.iter().enumerate().filter(|(_, row)| row.2 > 0.0) {
        // The finals settled the order of their own bots, but not who just missed them.
        let is_rival = |&&(_, lower, less): &&(usize, &Standing, f64)| {
            less != credit && !(is_finalist(upper) && is_finalist(lower))
        };
        let rivals = rows[at + 1..].iter().filter(is_rival);
        let close = Vec::from_iter(rivals.take_while(|row| run.is_too_close(upper.bot, row.1.bot)));
        if let Some((first, last)) = close.first().zip(close.last()) {
            gaps.push(format!("{} over {}", upper.name, first.1.name));
            finalists = finalists.max(last.0 + 1);
        }
    }
    if !gaps.is_empty() {
        let gaps = text::first_few(&gaps);
        progress.warn(message!(
            "extra credit rests on leads that could be luck: {gaps}. To settle them, give the tournament's command again with "
                [Finals = finalists.min(MAX_FINALISTS as usize)]
        ));
    }
}

/// A late bot that played has changed the others' scores too.
pub(crate) fn check_none_late(grades: &[Grade], contest: &Contest, run: &Run) -> Result<()> {
    let is_wrong =
        |grade: &&Grade| !contest.late.ranked && grade.counts_as_late() && grade.rank.is_some();
    if let Some(Grade { name, .. }) = grades.iter().find(is_wrong) {
        let shown = run.path().display();
        bail!(conflict: "{shown} ranks {name}, which is late; play the tournament again, with the same contest file, gradebook and overrides");
    }
    Ok(())
}

/// A run from before a decision ranks another file, or lacks the entry. `entries` are in byte order of name.
pub(crate) fn check_follows_overrides(
    grades: &[Grade],
    entries: &[Entry],
    game: Game,
    run: &Run,
    contest: &Contest,
) -> Result<()> {
    let played: HashMap<&str, &str> =
        run.roster().all_bots().map(|bot| (bot.name.as_str(), bot.sha256.as_str())).collect();
    let is_stale = |grade: &&Grade| {
        let entry = entries::named(entries, &grade.name);
        let is_let_in = !contest.late.ranked && grade.adjustments.late_excused;
        let is_out = (!contest.late.ranked && grade.counts_as_late())
            || contest.is_disqualified(&grade.name);
        let ranked = played.get(grade.name.as_str()).copied();
        (entry.decision.has_file || is_let_in) && !is_out && ranked != grade.sha256.as_deref()
    };
    if let Some(Grade { name, .. }) = grades.iter().find(is_stale).filter(|_| game == run.game()) {
        let shown = run.path().display();
        bail!(conflict: "{shown} was not played with the file that the overrides give {name}; play the tournament again, with the same overrides");
    }
    Ok(())
}

/// A bot that the run ranks under a name which no entry has now would lose its extra credit.
pub(crate) fn check_names(grades: &[Grade], run: &Run) -> Result<()> {
    let names: HashSet<&str> = grades.iter().map(|grade| grade.name.as_str()).collect();
    let entered = entered_names(run);
    let unknown = || grades.iter().filter(|grade| !entered.contains(grade.name.as_str()));
    for row in run.standings().iter().filter(|row| !names.contains(row.name.as_str())) {
        if let Some(grade) = unknown().find(|grade| grade.sha256.as_ref() == Some(&row.sha256)) {
            let (shown, name, ranked) = (run.path().display(), &grade.name, &row.name);
            bail!(conflict: "{shown} ranks the bot of {name} as {ranked}; give the same " [TeamsFile] " and gradebook as to the tournament, or play it again with these entries");
        }
    }
    Ok(())
}

/// `entries` are in byte order of name.
pub(crate) fn check_ranked(run: &Run, entries: &[Entry], progress: &dyn Progress) -> Result<()> {
    let names: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let ranked = run.standings().iter().map(|row| row.name.as_str());
    let strangers: Vec<&str> = ranked.filter(|name| names.binary_search(name).is_err()).collect();
    let shown = run.path().display();
    ensure!(
        strangers.len() < run.standings().len(),
        conflict: "none of the bots ranked in {shown} is among these entries; play the tournament with the same entries and " [TeamsFile]
    );
    for team in entries {
        if let Some(member) = strangers
            .iter()
            .find(|name| team.owner.absorbed.iter().flatten().any(|own| own == *name))
        {
            let team = &team.name;
            bail!(conflict: "{shown} ranks {member} alone, who is in {team} here; play the tournament with the same " [TeamsFile]);
        }
    }
    if !strangers.is_empty() {
        let strangers = strangers.join(", ");
        progress
            .warn(format!("ranked in {shown}, but not among these entries: {strangers}").into());
    }
    Ok(())
}

/// Ranked or not.
fn entered_names(run: &Run) -> HashSet<&str> {
    run.roster().all_bots().map(|bot| bot.name.as_str()).collect()
}
