//! The whole class in one lab: how it is doing, and each team.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use serde::Serialize;
use serde_json::json;

use super::listing::{Listing, sort_by_name};
use super::page;
use crate::api::teams::{self, TeamSummary};
use crate::error::Result;
use crate::http::{Call, Reply};
use crate::results::{self, GradeRow, Grading, Summary};
use crate::{clock, jobs};

const BARS_OF_POINTS: usize = 10;

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    summary: TeamSummary,
    /// If the version that counts is the one that was last graded.
    grade: Option<&'a GradeRow>,
    is_flagged: bool,
    rank: Option<usize>,
    failure: Option<&'a String>,
}

type State = (&'static str, &'static str, fn(&Row<'_>) -> bool);

/// Each with its key and its title. A team is in exactly one of the first [`CHARTED`].
const STATES: [State; 9] = [
    ("passed", "Passed", |row| row.status() == Some("passed")),
    ("failed", "Did not pass", |row| row.status().is_some_and(|status| status != "passed")),
    ("ungraded", "Handed in, not graded yet", |row| {
        row.summary.counting.is_some() && row.status().is_none()
    }),
    ("missing", "Not handed in", |row| row.summary.counting.is_none()),
    ("handed-in", "Handed in", |row| row.summary.counting.is_some()),
    ("late", "Late", |row| row.summary.counting.as_ref().is_some_and(|own| own.late)),
    ("crashed", "Crashed in its trial", |row| {
        row.summary.counting.as_ref().is_some_and(|own| own.crash.is_some())
    }),
    ("extension", "Has an extension", |row| row.summary.team.extension.is_some()),
    ("flagged", "Possible copy", |row| row.is_flagged),
];
const CHARTED: usize = 4;

impl Row<'_> {
    fn status(&self) -> Option<&str> {
        self.summary.counting.as_ref().and(self.grade).map(|grade| grade.status.as_str())
    }

    fn points(&self) -> Option<f64> {
        self.grade?.points
    }

    fn is_found(&self, listing: &Listing<'_>) -> bool {
        let TeamSummary { team, members, .. } = &self.summary;
        listing.finds(
            members
                .iter()
                .flat_map(|own| [&own.name, &own.key])
                .chain([&team.name, &team.public_name]),
        )
    }
}

fn sort(rows: &mut Vec<Row<'_>>, order: &str) {
    sort_by_name(rows, |row| &row.summary.team.name);
    match order {
        "member" => {
            sort_by_name(rows, |row| row.summary.members.first().map_or("", |own| &own.name))
        }
        "section" => {
            sort_by_name(rows, |row| row.summary.members.first().map_or("", |own| &own.section))
        }
        "time" => rows.sort_by_key(|row| Reverse(row.summary.latest.as_ref().map(|own| own.time))),
        "points" => rows.sort_by(|a, b| {
            a.points().unwrap_or(f64::MAX).total_cmp(&b.points().unwrap_or(f64::MAX))
        }),
        "rank" => rows.sort_by_key(|row| row.rank.unwrap_or(usize::MAX)),
        _ => {}
    }
}

/// How many teams have each tenth of the points. Full points are in the last.
fn spread(rows: &[&Row<'_>], possible: f64) -> [usize; BARS_OF_POINTS] {
    let mut bars = [0; BARS_OF_POINTS];
    for points in rows.iter().filter_map(|row| row.points()) {
        bars[((points * BARS_OF_POINTS as f64 / possible) as usize).min(BARS_OF_POINTS - 1)] += 1;
    }
    bars
}

pub(crate) fn class(call: &Call) -> Result<Reply> {
    let (app, (board, pending), mut listing) =
        (&call.app, call.lab.ladder.board(), Listing::of(call));
    let (teams, grading, running, sections, deadlines) = call.lab.store.read(|db| {
        let grading =
            db.json::<Summary<Grading>>(results::GRADING_SUMMARY)?.map(|summary| summary.own);
        Ok((
            teams::summaries(db)?,
            grading,
            jobs::state(app, db)?.0,
            db.sections()?,
            db.section_deadlines()?,
        ))
    })?;
    let ranks = HashMap::<_, _>::from_iter(
        board.rows.iter().map(|row| (row.record.player.team, row.standing.rank)),
    );
    let grades = HashMap::<_, _>::from_iter(
        grading.iter().flat_map(|own| &own.grades).map(|row| ((row.team, row.version), row)),
    );
    let flagged = HashSet::<_>::from_iter(
        grading.iter().flat_map(Grading::copies).flat_map(|flag| &flag.names),
    );
    let row = |summary: TeamSummary| {
        let (id, version) = (summary.team.id, summary.counting.as_ref().map(|own| own.number));
        let grade = grades.get(&(Some(id), version)).copied();
        let is_flagged = grade.is_some_and(|own| flagged.contains(&own.name));
        Row {
            summary,
            grade,
            is_flagged,
            rank: ranks.get(&id).copied(),
            failure: board.failures.get(&id),
        }
    };
    let mut rows = Vec::from_iter(teams.into_iter().map(row));
    let has_teams = !rows.is_empty();
    rows.retain(|row| {
        listing.has_section("")
            || row.summary.members.iter().any(|own| listing.has_section(&own.section))
    });

    let active = Vec::from_iter(rows.iter().filter(|row| !row.summary.members.is_empty()));
    let states = STATES.map(|(key, title, has)| json!({ "key": key, "title": title, "count": active.iter().filter(|row| has(row)).count() }));
    let missing = active
        .iter()
        .filter(|row| row.summary.counting.is_none())
        .flat_map(|row| &row.summary.members);
    let missing = Vec::from_iter(
        missing.filter(|own| listing.has_section(&own.section)).map(|own| own.person()),
    );
    let chart = json!({
        "teams": active.len(),
        "states": states[..CHARTED],
        "points": grading.as_ref().map(|own| spread(&active, own.points_possible)),
        "points_possible": grading.as_ref().map(|own| own.points_possible),
        "addresses": Vec::from_iter(missing.iter().filter_map(|own| own.address())),
        "without_address": missing.iter().filter(|own| own.address().is_none()).count(),
    });

    let wanted = STATES.iter().find(|(key, ..)| *key == listing.state);
    rows.retain(|row| {
        row.is_found(&listing)
            && wanted.is_none_or(|(.., has)| has(row) && !row.summary.members.is_empty())
    });
    sort(&mut rows, listing.sort);
    let rows = listing.cut(rows);
    let checks = app.checks.length() + app.practices.length();
    let own = json!({
        "has_teams": has_teams,
        "rows": rows,
        "listing": listing,
        "states": states,
        "chart": chart,
        "sections": sections,
        "section_deadlines": Vec::from_iter(deadlines.into_iter().map(|(section, time)| (section, clock::rfc_3339(time)))),
        "queue": { "runs": app.runs.length(), "checks": checks, "newcomers": board.newcomers.len(), "pending": pending },
        "running": running,
    });
    page(call, "class.html", own)
}
