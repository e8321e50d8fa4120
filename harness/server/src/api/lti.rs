//! The instructor's say over course systems: which are known, which courses count, and who is who.

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::lti::people::{Joiner, usual_role};
use crate::lti::{Refused, registration, roster, unknown_origin};
use crate::store::{Account, Course, Db, Member, Platform, Role};

#[derive(Serialize)]
pub(crate) struct State {
    /// While an invitation is open.
    registration_url: Option<String>,
    platforms: Vec<PlatformRow>,
    pub courses: Vec<CourseRow>,
    pub doubts: Vec<Account>,
    /// They are no longer in a linked course.
    left: Vec<Member>,
    /// Students who have no account in any course system.
    pub unjoined: Vec<Member>,
}

#[derive(Serialize)]
struct PlatformRow {
    #[serde(flatten)]
    platform: Platform,
    refused: Option<Refused>,
}

#[derive(Serialize)]
pub(crate) struct CourseRow {
    #[serde(flatten)]
    course: Course,
    issuer: String,
    students: usize,
    /// A site of its services that is not called until the instructor allows it.
    unknown_origin: Option<String>,
}

pub(crate) fn state_of(call: &Call) -> Result<State> {
    let app = &call.app;
    app.store.read(|db| {
        let (mut courses, mut doubts) = (Vec::new(), Vec::<Account>::new());
        for course in db.courses()?.into_iter().filter(|own| own.is_linked || own.teacher.is_some())
        {
            let (platform, enrolled) = (db.platform(course.platform)?, db.enrolled(course.id)?);
            let services =
                [&course.details.columns_url, &course.details.roster_url].into_iter().flatten();
            let unknown_origin = services.filter_map(|url| unknown_origin(&platform, url)).next();
            let students = enrolled.iter().filter(|own| !own.identity.is_teacher).count();
            doubts
                .extend(enrolled.into_iter().filter(|own| course.is_linked && own.doubt.is_some()));
            courses.push(CourseRow {
                course,
                issuer: platform.registration.issuer,
                students,
                unknown_origin,
            });
        }
        doubts.sort_by_key(|own| own.id);
        doubts.dedup_by_key(|own| own.id);
        let joined = std::collections::HashSet::<_>::from_iter(
            db.accounts()?.into_iter().filter_map(|own| own.member),
        );
        let row = |platform: Platform| PlatformRow {
            refused: app.lti.last_refusal(platform.id),
            platform,
        };
        Ok(State {
            registration_url: registration::address(app, db)?,
            platforms: db.platforms()?.into_iter().map(row).collect(),
            left: db.leavers()?.into_iter().map(|id| db.member(id)).collect::<Result<_>>()?,
            unjoined: db.students()?.into_iter().filter(|own| !joined.contains(&own.id)).collect(),
            courses,
            doubts,
        })
    })
}

pub(crate) fn state(call: &Call) -> Result<Reply> {
    Reply::json(state_of(call)?)
}

pub(crate) fn invite(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    let url = call.app.store.write(|db| {
        registration::invite(db, &call.author()?)
            .and_then(|()| registration::address(&call.app, db))
    })?;
    Reply::json(
        json!({ "registration_url": url, "message": "Give the address to the course system's administrator." }),
    )
}

pub(crate) fn add_platform(call: &Call) -> Result<Reply> {
    let platform = call
        .app
        .store
        .write(|db| registration::save(&call.app, db, &call.author()?, call.json()?))?;
    call.app.lti.forget(platform.id);
    Ok(Reply::json(platform)?.status(StatusCode::CREATED))
}

pub(crate) fn allow_origin(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        origin: String,
    }
    let Body { origin } = call.json()?;
    call.app.store.write(|db| {
        let mut own = db.platform(call.number("platform")?)?.registration;
        own.origins.push(origin);
        registration::save(&call.app, db, &call.author()?, own)
    })?;
    Reply::message("The lab may now call that site.")
}

pub(crate) fn test_platform(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    Reply::message(registration::test(
        &call.app,
        &call.app.store.read(|db| db.platform(call.number("platform")?))?,
    )?)
}

pub(crate) fn remove_platform(call: &Call) -> Result<Reply> {
    let id = call.number("platform")?;
    call.app.store.write(|db| {
        db.log_for_course(
            &call.author()?,
            &format!("removed the course system {}", db.platform(id)?.registration.issuer),
        )?;
        db.remove_platform(id)
    })?;
    call.app.lti.forget(id);
    Reply::message("The course system is removed. Everyone keeps their place and their work here.")
}

pub(crate) fn link(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        linked: bool,
        /// Whether the teacher who came first becomes one.
        #[serde(default)]
        instructor: bool,
    }
    let (Body { linked, instructor }, author) = (call.json()?, call.author()?);
    call.lab.store.write(|db| {
        let course = db.course(call.number("course")?)?;
        db.set_linked(course.id, linked)?;
        let verb = if linked { "linked" } else { "unlinked" };
        db.log_for_course(
            &author,
            &format!("{verb} the course {} (number {})", course.details.title, course.id),
        )?;
        let Some(teacher) = course.teacher.filter(|_| linked && instructor) else { return Ok(()) };
        let account = db.note_account((course.platform, course.id), &teacher)?;
        match Joiner::new(&call.app, db, author.clone()).settle(&account, Some(Role::Instructor))? {
            Some(member) if member.role == Role::Assistant => {
                db.log_for_course(&author, &format!("made {} an instructor", member.label()))?;
                db.set_role(member.id, Role::Instructor)
            }
            _ => Ok(()),
        }
    })?;
    Reply::message(if linked {
        "The course is linked."
    } else {
        "The course is not linked. Nobody can come in from it."
    })
}

fn linked_course(call: &Call, db: &Db<'_>) -> Result<Course> {
    let course = Some(db.course(call.number("course")?)?).filter(|course| course.is_linked);
    course.ok_or_else(|| refusal!(CONFLICT, "that course is not linked; link it first"))
}

pub(crate) fn read_roster(call: &Call) -> Result<Reply> {
    call.check_no_keys()?;
    let course = call.app.store.read(|db| linked_course(call, db))?;
    Reply::message(roster::read(&call.app, &course, call.author()?, true)?)
}

pub(crate) fn settle(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        /// `null` adds a new one. It cannot be left out.
        #[serde(deserialize_with = "Option::deserialize")]
        member: Option<i64>,
    }
    let Body { member } = call.json()?;
    let (account, member) = call.lab.store.write(|db| {
        let (account, mut joiner) =
            (db.account(call.number("account")?)?, Joiner::new(&call.app, db, call.author()?));
        let member = match member {
            Some(id) => joiner.join(&account, id)?,
            None => joiner.add(&account, usual_role(&account.identity))?,
        };
        Ok((account, member))
    })?;
    call.app.note_change();
    Reply::message(format!("{} now comes in as {}.", account.identity.name, member.label()))
}
