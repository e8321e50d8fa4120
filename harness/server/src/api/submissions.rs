//! Handing in, and the versions that were handed in.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::http::StatusCode;
use serde::Serialize;
use tank_arena::{Bot, lock, sha256_hex};
use tank_core::bots::{BotFile, Format, Rejection};
use tank_core::files::has_extension;
use tank_core::lab::Crash;
use tank_core::text::printable;

use super::standing::is_older;
use crate::clock::Millis;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::labs::OpenLab;
use crate::store::{Db, Member, TeamId, Version};

const MAX_FILENAME_CHARS: usize = 100;
/// A file that is sent again so soon after the question keeps its first time.
const ANSWER_MILLIS: Millis = 300_000;
/// The time that the server may need to notice a signal which its compiler also got.
pub(crate) const SIGNAL_DELAY: Duration = Duration::from_millis(200);

/// The SHA-256 and the time of the file that each team was last asked about, so that asking makes nobody late.
#[derive(Default)]
pub(crate) struct Questions(Mutex<HashMap<TeamId, (String, Millis)>>);

struct Upload {
    member: Member,
    filename: String,
    /// `None` is a zip.
    format: Option<Format>,
    bytes: Vec<u8>,
    arrived: Millis,
    /// Whether a bot that may be sent by mistake is held back, so that its team can be asked.
    asks_first: bool,
    is_restored: bool,
}

enum Answer {
    Stored(Version),
    HeldBack(Question),
}

#[derive(Serialize)]
struct Question {
    submitted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    crash: Option<Crash>,
    /// The file is the team's draft, and this version was handed in since that was last changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    newer: Option<u32>,
}

#[derive(Serialize)]
struct Receipt {
    lab: String,
    #[serde(flatten)]
    version: Version,
    counting: Option<u32>,
    /// The earlier version that was handed in again.
    #[serde(skip_serializing_if = "Option::is_none")]
    restored: Option<u32>,
}

#[derive(Serialize)]
pub(crate) struct History {
    /// Oldest first.
    submissions: Vec<Version>,
    /// The number of the one that is graded.
    counting: Option<u32>,
}

impl History {
    pub(crate) fn of(db: &Db<'_>, team: TeamId) -> Result<Self> {
        let counting = db.counting(team)?.map(|graded| graded.number);
        Ok(History { submissions: db.versions(team)?, counting })
    }
}

pub(crate) fn hand_in(call: &Call) -> Result<Reply> {
    let filename =
        call.text("filename").and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
    let format = Format::of_path(filename);
    if filename.chars().count() > MAX_FILENAME_CHARS
        || (format.is_none() && !has_extension(Path::new(filename), "zip"))
    {
        return Err(invalid!(
            "give ?filename= a name of up to {MAX_FILENAME_CHARS} characters that ends in {}, or in .zip for several files",
            Format::endings()
        ));
    }
    accept(call, printable(filename).into(), format, call.body.to_vec(), None)
}

/// Going back is handing the old file in again, now.
pub(crate) fn restore(call: &Call) -> Result<Reply> {
    let old = version(call, call.member()?.team)?;
    accept(
        call,
        old.filename,
        Some(old.file.format),
        call.app.folder.read(&old.file)?,
        Some(old.number),
    )
}

fn accept(
    call: &Call,
    filename: String,
    format: Option<Format>,
    bytes: Vec<u8>,
    restored: Option<u32>,
) -> Result<Reply> {
    let (member, arrived) = (call.member()?.clone(), call.arrived);
    let (team, asks_first) = (member.team, call.text("ask") == Some("true"));
    let (lab, name) =
        (Arc::clone(&call.lab), call.lab.store.read(|db| check_is_open(db, &member, arrived))?);
    let is_restored = restored.is_some();
    let upload = Upload { member, filename, format, bytes, arrived, asks_first, is_restored };
    match call.app.checks.run(team, move || check_and_store(&lab, upload))? {
        Answer::HeldBack(question) => Reply::json(question),
        Answer::Stored(version) => {
            let counting = call.lab.store.read(|db| db.counting(team))?.map(|graded| graded.number);
            Ok(Reply::json(Receipt { lab: name, version, counting, restored })?
                .status(StatusCode::CREATED))
        }
    }
}

/// Gives the lab's name.
fn check_is_open(db: &Db<'_>, member: &Member, now: Millis) -> Result<String> {
    let (lab, has_more_time) = (db.settings()?, db.team(member.team)?.extension >= Some(now));
    if !member.is_staff() && (lab.is_finished || (lab.is_closed && !has_more_time)) {
        return Err(refusal!(
            CONFLICT,
            "{} takes no more hand-ins; if you need an extension, ask your instructor",
            lab.name
        ));
    }
    Ok(lab.name)
}

fn check_and_store(lab: &OpenLab, upload: Upload) -> Result<Answer> {
    let app = &lab.app;
    let Upload { member, filename, format, bytes, arrived, asks_first, is_restored } = upload;
    let BotFile { format, bytes } = match format {
        Some(format) => BotFile { format, bytes },
        None => lab.core.bot_in_zip(bytes)?,
    };
    let sent = sha256_hex(&bytes);
    lab.store.read(|db| db.check_room(member.team, &sent, bytes.len()))?;
    let bot = load(lab, format, bytes)?;
    // A failure of the host must not cost a team its hand-in.
    let crash = lab.core.trial(&bot).unwrap_or_else(|error| {
        tracing::error!("a trial match failed: {}", printable(&error.to_string()));
        None
    });
    if asks_first {
        let newer = lab.store.read(|db| {
            let draft = db.draft(member.team, lab.core.starter())?;
            let is_draft = !is_restored && draft.text.as_bytes() == bot.file();
            let latest = db.latest(member.team)?;
            Ok(latest.filter(|own| is_draft && is_older(&draft, own)).map(|own| own.number))
        })?;
        if crash.is_some() || newer.is_some() {
            lock(&app.questions.0).insert(member.team, (sent, arrived));
            return Ok(Answer::HeldBack(Question { submitted: false, crash, newer }));
        }
    }
    let asked = lock(&app.questions.0).remove(&member.team);
    let asked = asked.filter(|(sha256, time)| *sha256 == sent && arrived - time <= ANSWER_MILLIS);
    let time = asked.map_or(arrived, |(_, time)| time);
    let sha256 = app.folder.keep(bot.file(), format.extension())?;
    let version = lab.store.write(|db| {
        let file = db.add_file(sha256, format, bot.file().len())?;
        db.add_version(member.team, file.id, &filename, &member.name, time, crash.as_ref())
    })?;
    lock(&lab.bots).entry(version.file.id).or_insert(bot);
    lab.note_change();
    tracing::info!("team number {} handed in version {}", version.team, version.number);
    Ok(Answer::Stored(version))
}

/// Ctrl-C also reaches a compiler that is running, so the bot is then compiled again.
fn load(lab: &OpenLab, format: Format, bytes: Vec<u8>) -> Result<Bot, Rejection> {
    let file = BotFile { format, bytes: bytes.clone() };
    match lab.core.check_language(&file).and_then(|()| lab.core.load(format, file.bytes)) {
        Err(failure @ Rejection::NotGraded(_)) => {
            std::thread::sleep(SIGNAL_DELAY);
            if lab.app.uploads.is_stopping() { lab.core.load(format, bytes) } else { Err(failure) }
        }
        loaded => loaded,
    }
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    Reply::json(call.lab.store.read(|db| History::of(db, call.member()?.team))?)
}

fn version(call: &Call, team: TeamId) -> Result<Version> {
    call.lab.store.read(|db| db.version(team, call.number("version")?))
}

fn file(call: &Call, team: TeamId) -> Result<Reply> {
    let Version { number, file, .. } = version(call, team)?;
    let name = format!("version-{number}.{}", file.format.extension());
    Ok(Reply::download(&name, call.app.folder.read(&file)?))
}

pub(crate) fn own_file(call: &Call) -> Result<Reply> {
    file(call, call.member()?.team)
}

pub(crate) fn any_file(call: &Call) -> Result<Reply> {
    file(call, call.lab.store.read(|db| db.team(call.number("team")?))?.id)
}
