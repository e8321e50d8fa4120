//! Returning a lab's grades to the course system.

use std::collections::{BTreeMap, HashMap, HashSet};

use axum::http::StatusCode;
use serde::Serialize;

use crate::error::Result;
use crate::http::{Call, Reply};
use crate::labs::OpenLab;
use crate::lti::{preview, sender};
use crate::results::Marks;
use crate::store::{Course, Member, Score, ScoreState};

#[derive(Serialize)]
pub(crate) struct State {
    /// Why nothing can be sent now.
    problem: Option<String>,
    /// Whether some were planned or sent with other points than the lab has now.
    stale: bool,
    counts: BTreeMap<ScoreState, usize>,
    columns: Vec<ColumnRow>,
    pub grades: Vec<Row>,
    /// Students with a grade who are in no linked course.
    not_there: Vec<String>,
    /// Students for whom there is nothing to send.
    without_grade: Vec<String>,
}

/// Where the grades of one course go.
#[derive(Serialize)]
struct ColumnRow {
    course_title: String,
    /// `None` if a column will be made.
    title: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub name: String,
    pub key: String,
    course_title: String,
    #[serde(flatten)]
    pub score: Score,
}

pub(crate) fn state_of(lab: &OpenLab) -> Result<State> {
    lab.store.read(|db| {
        let (marks, students, courses) = (Marks::read(db)?, db.students()?, db.linked_courses()?);
        let accounts =
            HashMap::<_, _>::from_iter(db.accounts()?.into_iter().map(|own| (own.id, own)));
        let by_id = HashMap::<_, _>::from_iter(students.iter().map(|own| (own.id, own)));
        let (mut counts, mut grades, mut listed, mut stale) =
            (BTreeMap::new(), Vec::new(), HashSet::new(), false);
        for score in db.scores()? {
            let account = &accounts[&score.account];
            let member = account.member.and_then(|id| by_id.get(&id));
            let (name, key) = member
                .map_or((account.identity.name.clone(), String::new()), |own| {
                    (own.name.clone(), own.key.clone())
                });
            let course_title = String::from_iter(
                courses.iter().filter(|own| own.id == score.course).map(|own| &*own.details.title),
            );
            let now = marks.as_ref().and_then(|marks| preview::points_for(marks, account, &score));
            stale |= score.state != ScoreState::Kept && now != score.points;
            *counts.entry(score.state).or_default() += 1;
            listed.extend(account.member);
            grades.push(Row { name, key, course_title, score });
        }
        let has_grade = |own: &&Member| {
            marks.as_ref().and_then(|marks| marks.of_member(own.id)?.points).is_some()
        };
        let (graded, others) = students
            .iter()
            .filter(|own| !listed.contains(&own.id))
            .partition::<Vec<_>, _>(has_grade);
        let [not_there, without_grade] =
            [graded, others].map(|all| all.into_iter().map(Member::label).collect());
        let problem = preview::released_marks(lab, db).err().map(|error| error.message);
        let column = |own: Course| {
            Ok(ColumnRow { title: db.column_title(own.id)?, course_title: own.details.title })
        };
        let columns = courses.into_iter().map(column).collect::<Result<_>>()?;
        Ok(State { problem, stale, counts, columns, grades, not_there, without_grade })
    })
}

pub(crate) fn state(call: &Call) -> Result<Reply> {
    Reply::json(state_of(&call.lab)?)
}

pub(crate) fn preview(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    preview::make(&call.lab, &call.author()?)?;
    state(call)
}

pub(crate) fn send(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    Ok(Reply::message(sender::start(&call.lab, &call.author()?)?)?.status(StatusCode::ACCEPTED))
}

pub(crate) fn stop(call: &Call) -> Result<Reply> {
    sender::stop(&call.lab, &call.author()?)?;
    Reply::message("Sending has stopped. The grades that have arrived stay there.")
}
