//! Extra credit by rank in a finished tournament.

use std::collections::HashMap;

use tank_games::Game;

use super::Grade;
use crate::contest::Contest;
use crate::tournament::Run;

/// A team that was disqualified after the run leaves the ranking, and those below it move up.
pub fn award_extra_credit(grades: &mut [Grade], game: Game, run: &Run, contest: &Contest) {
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
            grade
                .notes
                .push("disqualified: keeps the lab's points, and gets no extra credit".into());
        }
        let is_graded_file =
            |sha256: &String| grade.sha256.as_ref().is_none_or(|own| own == sha256);
        if game == run.game() && standing.is_some_and(|row| !is_graded_file(&row.sha256)) {
            grade.notes.push("its rank is that of another file than the one graded".into());
        }
    }
}
