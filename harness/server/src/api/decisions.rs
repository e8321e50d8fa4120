//! What the staff decide about a grade. Decisions add up, and a later one goes before an earlier.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tank_core::text::{printable, single_spaced};

use crate::error::{Result, invalid};
use crate::http::{Call, Reply};
use crate::store::{Db, Decision};

const MAX_REASON_CHARS: usize = 1_000;
const MAX_COMMENT_CHARS: usize = 10_000;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Body {
    /// Without one, the points and the comment are for the whole team.
    member: Option<i64>,
    points: Option<f64>,
    version: Option<u32>,
    late_excused: bool,
    reason: String,
    comment: String,
}

/// Stores it, with a line in the log.
pub(super) fn add(call: &Call, db: &Db<'_>, decision: Decision) -> Result<Decision> {
    let (author, possible) = (call.author()?, call.lab.core.contest().rubric.possible());
    if let Some(points) = decision.points.filter(|points| !(0.0..=possible).contains(points)) {
        let who = &decision.subject;
        return Err(invalid!(
            "the rubric has {possible} points, and this gives {who} {points}; write them out of {possible}, whatever the gradebook's maximum is"
        ));
    }
    if decision.reason.chars().count() > MAX_REASON_CHARS
        || decision.comment.chars().count() > MAX_COMMENT_CHARS
    {
        return Err(invalid!(
            "a reason may have {MAX_REASON_CHARS} characters, and a comment {MAX_COMMENT_CHARS}; make it shorter"
        ));
    }
    db.log(&author, decision.team, &format!("decided for {}", decision.words()))?;
    db.add_decision(Decision { author: author.0, ..decision })
}

pub(crate) fn record(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Recorded {
        #[serde(flatten)]
        decision: Decision,
        message: &'static str,
    }
    let Body { member, points, version, late_excused: is_excused, reason, comment } =
        call.json()?;
    let (reason, comment) =
        (printable(&single_spaced(&reason)).into_owned(), comment.trim().to_owned());
    let changes_grade = points.is_some() || version.is_some() || is_excused;
    if !changes_grade && comment.is_empty() {
        return Err(invalid!(
            "that decides nothing; give points, a version, an excuse or a comment"
        ));
    } else if changes_grade && !reason.contains(char::is_alphabetic) {
        return Err(invalid!("give the reason in a few words"));
    }
    let decision = call.lab.store.write(|db| {
        let team = db.student_team(call.number("team")?)?;
        version.map(|number| db.version(team.id, number.into())).transpose()?;
        let members = db.members_of(team.id)?;
        // Points for one who works alone are their own, and go with them to any team.
        let person = match (member, &members[..]) {
            (Some(id), _) => Some(members.iter().find(|own| own.id == id).ok_or_else(|| invalid!("that person is not in {} now; open the page again", team.name))?),
            (None, [only]) => Some(only),
            (None, _) => None,
        };
        if person.is_some() && members.len() > 1 && (version.is_some() || is_excused) {
            return Err(invalid!("the members share one bot, so its version and its lateness are decided for the whole team"));
        }
        let (subject, points) = (person.map_or(team.name, |own| own.label()), points.map(|own| (own * 100.0).round() / 100.0));
        let (member, key) = person.map(|own| (own.id, own.key.clone())).unzip();
        let team = Some(team.id);
        add(call, db, Decision { team, version, is_excused, member, key, points, comment, subject, reason, ..Decision::default() })
    })?;
    let message = match changes_grade {
        true => "It is recorded, and counts once the class is graded again.",
        false => "It is recorded. Students see comments once their grades are released.",
    };
    Ok(Reply::json(Recorded { decision, message })?.status(StatusCode::CREATED))
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Decisions {
        decisions: Vec<Decision>,
    }
    Reply::json(Decisions { decisions: call.lab.store.read(|db| db.decisions())? })
}

pub(super) fn remove(call: &Call, db: &Db<'_>, id: i64) -> Result<()> {
    let decision = db.remove_decision(id)?;
    db.log(
        &call.author()?,
        decision.team,
        &format!("withdrew the decision for {}", decision.words()),
    )
}

pub(crate) fn withdraw(call: &Call) -> Result<Reply> {
    call.lab.store.write(|db| remove(call, db, call.number("decision")?))?;
    Reply::message(
        "It is withdrawn. A grade that it changed stays until the class is graded again.",
    )
}
