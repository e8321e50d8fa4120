//! Extra credit by rank in a finished tournament.

use std::collections::{HashMap, HashSet};

use super::{ClassRequest, Grade, Grader, Status};
use crate::class::{Class, Entry};
use crate::contest::Contest;
use crate::error::{Result, bail, ensure};
use crate::progress::Progress;
use crate::tournament::{Run, Standing};

/// By the run's ranks, or else by those that the class came with. `entries` are those of `grades`.
pub(super) fn award(
    grades: &mut [Grade],
    entries: &[&Entry],
    grader: &Grader<'_>,
    request: &ClassRequest<'_>,
) -> Result<()> {
    let ClassRequest { class, contest, run, .. } = *request;
    let has_ranks = run.is_some() || class.ranks.is_some();
    // Once the points are set, only a rank still depends on which of several files counts.
    for grade in grades.iter_mut().filter(|grade| grade.adjustments.set_points.is_some()) {
        grade.needs_decision &= has_ranks && !grade.rival_files.is_empty();
    }
    if !has_ranks {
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
        let (is_late, mut notes) = (
            !contest.late.ranked && grade.counts_as_late() && entry.extended.is_empty(),
            Vec::new(),
        );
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
            let own = match grader.game() == run.game() {
                true => grade.sha256.clone().filter(|_| grade.lab.status != Status::Undecided),
                false => entry
                    .choose(grader.arena, run.game())
                    .only_bot()
                    .ok()
                    .map(|bot| bot.id().sha256.clone()),
            };
            if file != own.as_ref() && !is_late && !disqualified.contains(name) {
                // The others' ranks would change too, so it is not enough to withhold this one's.
                ensure!(
                grade.rank.is_none() && (own.is_none() || (grade.counts_as_late() && entry.decision.file.is_none())),
                conflict: "{shown} was not played with the file that now counts for {name}; give its tournament's command again, which plays only what has changed"
                );
                notes.extend(
                    own.map(|_| "it came after the tournament, so it gets no extra credit"),
                );
            }
        }
        grade.extra_credit = Some(grade.rank.map_or(0.0, |rank| contest.rubric.prize(rank)));
        grade.notes.extend(notes.into_iter().map(|note| note.to_owned().into()));
    }
    Ok(())
}

/// Another seed must not be able to give the extra credit to another bot.
pub(crate) fn check_no_luck(run: &Run, class: &Class, contest: &Contest) -> Result<()> {
    let Some(luck) = run.luck_in_prizes(&contest.rubric, &class.disqualified(contest)?) else {
        return Ok(());
    };
    let (shown, leads) = (run.path().display(), &luck.leads);
    bail!(conflict: "extra credit would rest on leads that could be luck: {leads}. To settle them, give the tournament's command again, with " [Output = shown] " " [..luck.cure.as_message()]);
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
