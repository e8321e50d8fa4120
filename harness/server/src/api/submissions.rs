//! Handing in, and the versions that were handed in.

use axum::http::StatusCode;
use serde::Serialize;
use tank_arena::{lock, sha256_hex};
use tank_core::bots::Format;
use tank_core::text::printable;

use crate::error::{Result, invalid};
use crate::http::{Call, Reply};
use crate::lanes::Length;
use crate::store::{Db, TeamId, Version};

const MAX_FILENAME_CHARS: usize = 100;

#[derive(Serialize)]
struct Receipt {
    #[serde(flatten)]
    version: Version,
    counting: Option<u32>,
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
    let format =
        Format::of_path(filename).filter(|_| filename.chars().count() <= MAX_FILENAME_CHARS);
    let format = format.ok_or_else(|| {
        invalid!(
            "give ?filename= a name of up to {MAX_FILENAME_CHARS} characters that ends in {}",
            Format::endings()
        )
    })?;
    accept(call, printable(filename).into(), format, call.body.to_vec())
}

/// Going back is handing the old file in again, now.
pub(crate) fn restore(call: &Call) -> Result<Reply> {
    let old = version(call, call.member()?.team)?;
    accept(call, old.filename, old.file.format, call.app.folder.read(&old.file)?)
}

fn accept(call: &Call, filename: String, format: Format, bytes: Vec<u8>) -> Result<Reply> {
    let (member, arrived) = (call.member()?.clone(), call.arrived);
    let version = call.app.checks.run(member.team, Length::Short, move |app| {
        app.store.read(|db| db.check_room(member.team, &sha256_hex(&bytes), bytes.len()))?;
        let bot = app.lab.load(format, bytes)?;
        let sha256 = app.folder.keep(bot.file(), format.extension())?;
        let version = app.store.write(|db| {
            let file = db.add_file(sha256, format, bot.file().len())?;
            db.add_version(member.team, file.id, &filename, &member.name, arrived)
        })?;
        lock(&app.bots).entry(version.file.id).or_insert(bot);
        app.ladder.note_change();
        tracing::info!("team number {} handed in version {}", version.team, version.number);
        Ok(version)
    })?;
    let counting = call.app.store.read(|db| db.counting(version.team))?.map(|graded| graded.number);
    Ok(Reply::json(Receipt { version, counting })?.status(StatusCode::CREATED))
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    Reply::json(call.app.store.read(|db| History::of(db, call.member()?.team))?)
}

fn version(call: &Call, team: TeamId) -> Result<Version> {
    call.app.store.read(|db| db.version(team, call.number("version")?))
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
    file(call, call.number("team")?)
}
