//! What returning a lab's grades would change. It only reads the course system.

use std::collections::HashMap;

use super::gradebook::{Cell, Column, Gradebook};
use super::{roster, short};
use crate::error::{Result, refusal};
use crate::labs::OpenLab;
use crate::results::{self, Marks};
use crate::store::{Account, Author, Course, Db, Score, ScoreState};

/// An error unless they are released and current.
pub(crate) fn released_marks(lab: &OpenLab, db: &Db<'_>) -> Result<Marks> {
    if !db.settings()?.is_released {
        return Err(refusal!(
            CONFLICT,
            "nothing goes to the course system before the grades are released; release them first"
        ));
    }
    results::current_marks(lab, db)
}

pub(crate) fn check_idle(db: &Db<'_>) -> Result<()> {
    match db.scores()?.iter().any(|score| score.state == ScoreState::Waiting) {
        true => Err(refusal!(CONFLICT, "grades are being sent; wait for that to end, or stop it")),
        false => Ok(()),
    }
}

/// Moodle cuts a grade down to the maximum, and so does the gradebook's file.
pub(crate) fn points_for(marks: &Marks, account: &Account, score: &Score) -> Option<f64> {
    let mark = marks.of_member(account.member?)?;
    let points = if score.is_extra {
        mark.extra_credit.filter(|_| !mark.needs_decision)
    } else {
        mark.points
    };
    Some(points?.min(score.maximum))
}

/// Notes what the cell holds, and says whether a score must be posted. If not, the state says why.
pub(super) fn look_at(score: &mut Score, cell: &Cell) -> bool {
    let ours =
        [score.posted, score.confirmed].into_iter().flatten().find(|share| cell.holds(*share));
    score.held = cell.share().map(|share| (share * score.maximum * 100.0).round() / 100.0);
    if ours.is_some() && ours == score.posted {
        score.confirmed = score.posted.take();
    }
    let (state, note) = match (score.points, score.held) {
        (Some(points), _) if cell.holds(points / score.maximum) => (ScoreState::Confirmed, ""),
        (Some(_), None) => return true,
        (Some(_), Some(_)) if ours.is_some() => return true,
        (None, None) => (ScoreState::Confirmed, ""),
        (None, Some(_)) if ours.is_some() => (
            ScoreState::Kept,
            "there is no such grade here any more; remove it in the course system",
        ),
        (_, Some(_)) => {
            (ScoreState::Kept, "the course system has a grade that did not come from here")
        }
    };
    (score.state, score.note) = (state, note.into());
    false
}

/// A column, as it is now.
struct Read {
    /// `None` if it is not there.
    url: Option<String>,
    title: String,
    cells: HashMap<String, Cell>,
}

/// That of the grades, and that of the extra credit.
fn read_columns(lab: &OpenLab, course: &Course) -> Result<Vec<Read>> {
    let (platform, settings) =
        lab.store.read(|db| Ok((db.platform(course.platform)?, db.settings()?)))?;
    let book = Gradebook::of(&lab.app, &platform, course)?;
    let listed = book.columns().map_err(|failure| failure.error)?;
    let read = |is_extra| {
        let known = lab.store.read(|db| db.known_columns(course.id, is_extra))?;
        let url = Column::of(&lab.app, &settings, is_extra)?.among(listed.as_deref(), known);
        let cells = url
            .as_ref()
            .map(|url| book.cells(url, None))
            .transpose()
            .map_err(|failure| failure.error)?;
        let own = listed.iter().flatten().find(|own| Some(&own.id) == url.as_ref());
        let title = short(own.and_then(|own| own.label.as_deref()).unwrap_or_default());
        Ok(Read { url, title, cells: cells.unwrap_or_default() })
    };
    [false, true].into_iter().map(read).collect()
}

pub(crate) fn make(lab: &OpenLab, author: &Author) -> Result<()> {
    let courses = lab
        .store
        .read(|db| released_marks(lab, db).and(check_idle(db)).and(db.linked_courses()))?;
    if courses.is_empty() {
        return Err(refusal!(CONFLICT, "no course is linked; link one on the page Course system"));
    }
    let mut read = Vec::new();
    for course in &courses {
        // It finds those who came by a link. A newcomer has no grade, and would make the others stale.
        course
            .details
            .roster_url
            .is_some()
            .then(|| roster::read(&lab.app, course, author.clone(), false))
            .transpose()?;
        read.push(read_columns(lab, course)?);
    }
    lab.store.write(|db| {
        check_idle(db)?;
        let (marks, settings) = (released_marks(lab, db)?, db.settings()?);
        for score in db.scores()? {
            let note = "they are no student in that course any more".into();
            db.save_score(&Score { state: ScoreState::Kept, note, ..score })?;
        }
        for (course, columns) in courses.iter().zip(read) {
            for (is_extra, Read { url, title, cells }) in [false, true].into_iter().zip(columns) {
                db.set_column(course.id, is_extra, url.as_deref())?;
                url.map(|url| db.set_column_title(course.id, &url, &title)).transpose()?;
                let maximum = Column::of(&lab.app, &settings, is_extra)?.maximum();
                for account in
                    db.enrolled(course.id)?.into_iter().filter(|own| !own.identity.is_teacher)
                {
                    let cell = cells.get(&account.identity.subject).cloned().unwrap_or_default();
                    plan(
                        db,
                        &marks,
                        &account,
                        Score::new(course.id, lab.id, account.id, is_extra, maximum),
                        &cell,
                    )?;
                }
            }
        }
        Ok(())
    })
}

fn plan(
    db: &Db<'_>,
    marks: &Marks,
    account: &Account,
    mut score: Score,
    cell: &Cell,
) -> Result<()> {
    let earlier = db.score_again(&score)?;
    (score.confirmed, score.posted) =
        earlier.as_ref().map_or((None, None), |own| (own.confirmed, own.posted));
    // Until a teacher marks the column as extra credit, a 0 there would lower the total.
    let is_needed = |points: &f64| {
        score.maximum > 0.0 && (!score.is_extra || *points > 0.0 || cell.share().is_some())
    };
    score.points = points_for(marks, account, &score).filter(is_needed);
    look_at(&mut score, cell);
    match score.points.is_some() || (earlier.is_some() && score.held.is_some()) {
        true => db.save_score(&score),
        false => db.remove_score(&score),
    }
}
