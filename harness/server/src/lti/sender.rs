//! Sends the scores that wait, one at a time. Each cell is read before and after, so a try can be repeated.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use reqwest::StatusCode;
use tank_core::text::counted;

use super::client::Failure;
use super::gradebook::{Column, Gradebook, Post};
use super::preview::{check_idle, look_at, points_for, released_marks};
use crate::app::App;
use crate::clock::{self, HOUR, Millis};
use crate::error::{Error, Result, refusal};
use crate::labs::OpenLab;
use crate::results::{self, Marks};
use crate::store::{Account, Author, Db, Score, ScoreState};

/// Each wait is three times the last, so they end after about 20 minutes.
const MAX_TRIES: u32 = 8;
/// Moodle takes one score a second for a cell.
const FIRST_WAIT: Millis = 1_100;
/// After so many failures in a row, the whole course waits, and not each student in turn.
const FAILURES_OF_AN_OUTAGE: u32 = 10;
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(5);

/// Those that the preview showed.
pub(crate) fn start(lab: &OpenLab, author: &Author) -> Result<String> {
    let count = lab.store.write(|db| {
        check_idle(db)?;
        let (marks, mut scores) = (released_marks(lab, db)?, db.scores()?);
        scores.retain(|score| score.state == ScoreState::Planned);
        if scores.is_empty() {
            return Err(refusal!(
                CONFLICT,
                "nothing is ready to be sent; first see what will change"
            ));
        }
        for score in &scores {
            if points_for(&marks, &db.account(score.account)?, score) != score.points {
                return Err(refusal!(
                    CONFLICT,
                    "the grades have changed since you looked; see again what will change"
                ));
            }
            db.save_score(&Score {
                state: ScoreState::Waiting,
                note: String::new(),
                tries: 0,
                due: 0,
                ..score.clone()
            })?;
        }
        let count = counted(scores.len(), "grade", "grades");
        db.log(author, None, &format!("began to send {count} to the course system")).map(|()| count)
    })?;
    lab.app.lti.bell.ring();
    Ok(format!("Sending {count}. It goes on if you leave this page."))
}

pub(crate) fn stop(lab: &OpenLab, author: &Author) -> Result<()> {
    lab.store.write(|db| {
        let mut waiting =
            db.scores()?.into_iter().filter(|score| score.state == ScoreState::Waiting);
        waiting
            .try_for_each(|score| db.save_score(&Score { state: ScoreState::Planned, ..score }))?;
        db.log(author, None, "stopped sending grades to the course system")
    })
}

/// The life of the thread that sends them.
pub(crate) fn work(app: &App) -> ! {
    // By course.
    let mut failures = HashMap::new();
    loop {
        let heard = app.lti.bell.rings();
        let wait = app.store.read(|db| db.next_score()).and_then(|next| match next {
            None => Ok(Duration::MAX),
            Some(score) if score.due > clock::now() => {
                Ok(Duration::from_millis(score.due.abs_diff(clock::now())))
            }
            Some(score) => {
                let in_a_row = failures.entry(score.course).or_default();
                take_turn(app, score, in_a_row).map(|()| Duration::ZERO)
            }
        });
        app.lti.bell.wait(heard, wait.unwrap_or(PAUSE_AFTER_ERROR));
    }
}

fn take_turn(app: &App, mut score: Score, failures: &mut u32) -> Result<()> {
    let tried = catch_unwind(AssertUnwindSafe(|| try_once(app, &mut score, failures)));
    let failure = tried.unwrap_or_else(|_| Err(Error::panicked().into())).err();
    *failures =
        if failure.as_ref().is_some_and(|own| !is_lasting(own)) { *failures + 1 } else { 0 };
    app.store.of_lab(score.lab).write(|db| {
        // The instructor may have stopped it meanwhile, and may even have begun anew.
        if !is_still_wanted(db, &score)? {
            return Ok(());
        }
        let Some(failure) = &failure else { return db.save_score(&score) };
        if *failures >= FAILURES_OF_AN_OUTAGE || failure.error.retry_after.is_some() {
            let is_held_up = |own: &Score| {
                own.course == score.course
                    && own.state == ScoreState::Waiting
                    && own.due <= clock::now()
            };
            db.scores()?
                .into_iter()
                .filter(is_held_up)
                .try_for_each(|own| db.save_score(&put_off(own, failure)))?;
            *failures = 0;
        }
        db.save_score(&put_off(score.clone(), failure))
    })
}

fn is_still_wanted(db: &Db<'_>, score: &Score) -> Result<bool> {
    Ok(db
        .score_again(score)?
        .is_some_and(|own| own.state == ScoreState::Waiting && own.points == score.points))
}

/// Whether the same request would fail again.
fn is_lasting(failure: &Failure) -> bool {
    match failure.status {
        Some(status) => [400, 403, 422].contains(&status.as_u16()),
        None => failure.error.status.is_client_error(),
    }
}

fn put_off(mut score: Score, failure: &Failure) -> Score {
    let asked = failure
        .error
        .retry_after
        .map_or(0, |seconds| seconds.min(HOUR as u64 / 1_000) as Millis * 1_000);
    score.due = clock::now() + asked.max(FIRST_WAIT * 3_i64.pow(score.tries.min(MAX_TRIES)));
    score.tries += 1;
    let advice = match failure.status.map(|status| status.as_u16()) {
        Some(400) => "; they may be no student in that course",
        Some(422) => "; the assignment may be unpublished, or they may be no student in it",
        Some(500) => "; Moodle does that for a locked cell",
        _ => "",
    };
    score.note = format!("{}{advice}", failure.error);
    if is_lasting(failure) || score.tries >= MAX_TRIES {
        score.state = ScoreState::Failed;
    }
    score
}

/// Gives the account and the time of its hand-in, if the score may still go.
fn check_current(lab: &OpenLab, db: &Db<'_>, score: &Score) -> Result<(Account, Option<Millis>)> {
    let account = db.account(score.account)?;
    let why = if !db.settings()?.is_released {
        "the grades were hidden again"
    } else if !db.course(score.course)?.is_linked || !db.is_enrolled(score.course, account.id)? {
        "they are no longer in a linked course"
    } else if Marks::read(db)?.and_then(|marks| points_for(&marks, &account, score)) != score.points
    {
        "their grade has changed here"
    } else {
        let bot = account
            .member
            .map(|id| results::own_grade(lab, db, &db.member(id)?))
            .transpose()?
            .and_then(|grade| grade.bot);
        let version = bot.and_then(|bot| db.version(bot.team, bot.version.into()).ok());
        return Ok((account, version.map(|own| own.time)));
    };
    Err(refusal!(CONFLICT, "it was not sent, since {why}"))
}

fn try_once(app: &App, score: &mut Score, failures: &mut u32) -> Result<(), Failure> {
    let lab = app.lab(score.lab)?;
    let ((account, handed_in), course, known) = lab.store.read(|db| {
        Ok((
            check_current(&lab, db, score)?,
            db.course(score.course)?,
            db.known_columns(score.course, score.is_extra)?,
        ))
    })?;
    let (platform, subject, is_extra) = (
        app.store.read(|db| db.platform(course.platform))?,
        &account.identity.subject,
        score.is_extra,
    );
    let book = Gradebook::of(app, &platform, &course)?;
    let keep_column =
        |url: Option<&str>| lab.store.write(|db| db.set_column(course.id, is_extra, url));
    let url = match known.stored.clone() {
        Some(url) => url,
        None => {
            // An earlier try may have made it, and lost the answer.
            let wanted = Column::of(app, &lab.store.read(|db| db.settings())?, is_extra)?;
            let url = wanted
                .among(book.columns()?.as_deref(), known)
                .map_or_else(|| book.add_column(&wanted), Ok)?;
            keep_column(Some(&url)).map(|()| url)?
        }
    };
    let read = || match book.cells(&url, Some(subject)) {
        Ok(mut cells) => Ok(cells.remove(subject).unwrap_or_default()),
        Err(failure) if failure.status == Some(StatusCode::NOT_FOUND) => {
            let is_gone =
                book.columns()?.is_some_and(|listed| listed.iter().all(|own| own.id != url));
            is_gone.then(|| keep_column(None)).transpose()?;
            Err(failure)
        }
        Err(failure) => Err(failure),
    };
    let before = read()?;
    // The platform answers, so a row of locked cells is no outage.
    *failures = 0;
    let (true, Some(points)) = (look_at(score, &before), score.points) else { return Ok(()) };
    let is_first = score.confirmed.or(score.posted).is_none();
    // It is on disk first, so that after a kill the cell is not taken for a teacher's.
    let earlier = score.posted.replace(points / score.maximum);
    let may_go = |db: &Db<'_>| {
        check_current(&lab, db, score)?;
        is_still_wanted(db, score)?.then(|| db.save_score(score)).transpose()
    };
    if lab.store.write(may_go)?.is_some() {
        book.post(
            &url,
            &Post { subject, points, maximum: score.maximum, before: &before, handed_in, is_first },
        )
        .inspect_err(|failure| {
            if is_lasting(failure) {
                score.posted = earlier
            }
        })?;
        if look_at(score, &read()?) {
            let cause = "the course system took the grade, but does not show it; a teacher may have overridden that cell, and in Moodle, Overridden must then be unticked";
            return Err(refusal!(BAD_GATEWAY, "{cause}").into());
        }
    }
    Ok(())
}
