//! Grading and the final. Each gives the class to the core's own use case, and stores what comes back.

mod aliases;
mod details;
mod grading;
mod kept;
mod marks;
mod summary;
mod the_final;
mod upgrade;

pub(crate) use aliases::{check_publishable, final_page, name_in_final};
pub(crate) use details::{TeamGrade, own_grade};
pub(crate) use grading::{Choices, GradingPlan, grade, plan_grading};
pub(crate) use marks::Marks;
use serde::Serialize;
pub(crate) use summary::{Final, GradeRow, Grading, Summary};
use tank_core::import::export;
pub(crate) use the_final::{last_final, play_final};
pub(crate) use upgrade::upgrade;

use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::jobs::{self, Running};
use crate::labs::OpenLab;
use crate::store::Db;

pub(crate) const DOWNLOADS: [&str; 4] =
    ["grades.csv", "grades.json", "gradebook.csv", "extra-credit.csv"];
pub(crate) const FINAL_PAGE: &str = "final.html";
pub(crate) const FINAL_SUMMARY: &str = <Final as summary::Stored>::DOCUMENT;
pub(crate) const GRADING_SUMMARY: &str = <Grading as summary::Stored>::DOCUMENT;

pub(crate) fn rows_with_work(lab: &OpenLab) -> Result<Rows> {
    // An earlier release could store such a seed, and the results that it gave must still open.
    if lab.core.contest().seed.as_ref().is_some_and(tank_core::contest::seeds::is_printed) {
        return Err(refusal!(
            CONFLICT,
            "the lab's seed is from an example, so students know it; give it a secret one on its Settings page"
        ));
    }
    let rows = Some(lab.store.read(Rows::read)?).filter(|rows| rows.bots().next().is_some());
    rows.ok_or_else(|| refusal!(CONFLICT, "no team has handed in a bot yet"))
}

pub(crate) fn last_grading(
    lab: &OpenLab,
    db: &Db<'_>,
    rows: &Rows,
) -> Result<Option<Summary<Grading>>> {
    Summary::read(db, &rows.grading_fingerprint(lab)?)
}

/// An earlier release kept no marks, so a lab that it graded must be graded again for them.
pub(crate) fn is_grading_stale(
    lab: &OpenLab,
    db: &Db<'_>,
    marks: Option<&Marks>,
    rows: impl FnOnce() -> Result<Rows>,
) -> Result<bool> {
    match marks {
        Some(marks) => Ok(marks.fingerprint != rows()?.grading_fingerprint(lab)?),
        None => db.has_document(GRADING_SUMMARY),
    }
}

/// An error unless they are fit to be given out.
pub(crate) fn current_marks(lab: &OpenLab, db: &Db<'_>) -> Result<Marks> {
    let marks = Marks::read(db)?;
    if is_grading_stale(lab, db, marks.as_ref(), || Rows::read(db))? {
        return Err(refusal!(
            CONFLICT,
            "something has changed since the class was graded; grade it again first"
        ));
    }
    marks.ok_or_else(|| refusal!(CONFLICT, "there are no grades to release; grade the class first"))
}

/// If the grades have extra credit, it has their ranks, so those must be current.
pub(crate) fn export(lab: &OpenLab) -> Result<Vec<u8>> {
    let (grading, rows) = lab.store.read(|db| {
        let rows = Rows::read(db)?;
        Ok((last_grading(lab, db, &rows)?, rows))
    })?;
    let is_stale = grading.as_ref().is_some_and(|grading| grading.stale);
    let grades = grading.map_or(Vec::new(), |grading| grading.own.grades);
    let (mut class, _) = rows.class(lab, &())?;
    if grades.iter().any(|row| row.extra_credit.is_some()) {
        if is_stale {
            return Err(refusal!(
                CONFLICT,
                "the export carries the extra credit, and something has changed since the class was graded; grade it again"
            ));
        }
        class.ranks = Some(grades.iter().filter_map(|row| row.team.zip(row.rank)).collect());
    }
    class.seed_sha256 = export::seed_sha256(lab.core.contest());
    Ok(export::write(&class)?)
}

#[derive(Serialize)]
pub(crate) struct State {
    running: Option<Running>,
    failure: Option<String>,
    pub grading: Option<Summary<Grading>>,
    pub r#final: Option<Summary<Final>>,
    published: bool,
    released: bool,
    has_gradebook: bool,
    has_overrides: bool,
    choices: Choices,
}

pub(crate) fn state(lab: &OpenLab) -> Result<State> {
    lab.store.read(|db| state_of(lab, db, &Rows::read(db)?))
}

pub(crate) fn state_of(lab: &OpenLab, db: &Db<'_>, rows: &Rows) -> Result<State> {
    let ((running, failure), settings) = (jobs::state(&lab.app, db)?, db.settings()?);
    let mut the_final = last_final(lab, db, rows)?;
    the_final.iter_mut().for_each(|summary| summary.own.entrants = None);
    Ok(State {
        running,
        failure,
        grading: last_grading(lab, db, rows)?,
        r#final: the_final,
        published: settings.is_published,
        released: settings.is_released,
        has_gradebook: rows.gradebook.is_some(),
        has_overrides: rows.overrides.is_some() || !rows.decisions.is_empty(),
        choices: Choices::kept(db)?,
    })
}
