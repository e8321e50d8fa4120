//! Extra credit by rank in a finished tournament.

use std::collections::{HashMap, HashSet};

use tank_games::Game;

use super::{ClassRequest, Grade};
use crate::class::Entry;
use crate::contest::MAX_FINALISTS;
use crate::error::{Result, bail, ensure};
use crate::message::message;
use crate::progress::Progress;
use crate::text;
use crate::tournament::{Run, Standing};

/// By the run's ranks, or else by those that the class came with. `entries` are those of `grades`.
pub(super) fn award(
    grades: &mut [Grade],
    entries: &[&Entry],
    game: Game,
    request: &ClassRequest<'_>,
) -> Result<()> {
    let ClassRequest { class, contest, run, .. } = *request;
    if run.is_none() && class.ranks.is_none() {
        // Only a rank still depends on which file counts.
        grades
            .iter_mut()
            .for_each(|grade| grade.needs_decision &= grade.adjustments.set_points.is_none());
        return Ok(());
    }
    let mut disqualified = class.disqualified(contest)?;
    // A team that was disqualified after the run leaves the ranking, and those below it move up.
    let (removed, ranked): (Vec<&Standing>, Vec<_>) = run
        .iter()
        .flat_map(|run| run.standings())
        .partition(|row| disqualified.contains(&*row.name));
    let rank = |row: &Standing| row.rank - removed.iter().filter(|out| out.rank < row.rank).count();
    let ranks = HashMap::<_, _>::from_iter(ranked.iter().map(|row| (row.name.as_str(), rank(row))));
    disqualified
        .extend(run.iter().flat_map(|run| &run.roster().disqualified).map(|bot| bot.name.as_str()));
    let bots = run.iter().flat_map(|run| run.roster().all_bots());
    let played = HashMap::<_, _>::from_iter(bots.map(|bot| (bot.name.as_str(), &bot.sha256)));
    for (grade, entry) in grades.iter_mut().zip(entries) {
        let (name, own) = (entry.name.as_str(), class.ranks.as_ref().filter(|_| run.is_none()));
        grade.rank = own.map_or(ranks.get(name), |own| own.get(&entry.id)).copied();
        let prize =
            grade.rank.and_then(|rank| contest.rubric.extra_credit.get(rank.checked_sub(1)?));
        grade.extra_credit = Some(prize.map_or(0.0, |points| points.0));
        let (is_late, mut notes) = (!contest.late.ranked && grade.counts_as_late(), Vec::new());
        notes.extend(
            disqualified
                .contains(name)
                .then_some("disqualified: keeps the lab's points, and gets no extra credit"),
        );
        notes.extend(is_late.then_some("late, so it is not ranked"));
        if let Some(run) = run {
            let (shown, file) = (run.path().display(), played.get(name).copied());
            // A late bot that played has changed the others' scores too.
            ensure!(!is_late || grade.rank.is_none(), conflict: "{shown} ranks {name}, which is late; play the tournament again, with the same contest file, gradebook and overrides");
            let is_decided = entry.decision.file.is_some()
                || (!contest.late.ranked && grade.adjustments.late_excused);
            match file {
                _ if game != run.game() || is_late || file == grade.sha256.as_ref() => {}
                _ if is_decided && !disqualified.contains(name) => {
                    bail!(conflict: "{shown} was not played with the file that the overrides give {name}; play the tournament again, with the same overrides")
                }
                None => notes.push("not in the run; to rank it, play the tournament again"),
                Some(_) if grade.rank.is_some() && grade.sha256.is_some() => {
                    notes.push("its rank is that of another file than the one graded")
                }
                Some(_) => {}
            }
        }
        grade.notes.extend(notes.into_iter().map(|note| note.to_owned().into()));
    }
    Ok(())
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

/// A bot that the run ranks under a name which no entry has now would lose its extra credit.
pub(crate) fn check_names(grades: &[Grade], run: &Run) -> Result<()> {
    let names: HashSet<&str> = grades.iter().map(|grade| grade.name.as_str()).collect();
    let entered: HashSet<&str> = run.roster().all_bots().map(|bot| bot.name.as_str()).collect();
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
    let unmatched: Vec<&str> = ranked.filter(|name| names.binary_search(name).is_err()).collect();
    let shown = run.path().display();
    ensure!(
        unmatched.len() < run.standings().len(),
        conflict: "none of the bots ranked in {shown} is among these entries; play the tournament with the same entries and " [TeamsFile]
    );
    for team in entries {
        if let Some(member) =
            unmatched.iter().find(|name| team.parts.iter().any(|own| own == *name))
        {
            let team = &team.name;
            bail!(conflict: "{shown} ranks {member} alone, who is in {team} here; play the tournament with the same " [TeamsFile]);
        }
    }
    if !unmatched.is_empty() {
        let unmatched = unmatched.join(", ");
        progress
            .warn(format!("ranked in {shown}, but not among these entries: {unmatched}").into());
    }
    Ok(())
}
