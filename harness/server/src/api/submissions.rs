//! Handing in, and the versions that were handed in.

use axum::http::StatusCode;
use serde_json::json;
use tank_core::bots::Format;
use tank_core::text::printable;

use crate::error::{Result, invalid};
use crate::http::{Call, Reply};
use crate::lanes::Length;
use crate::store::{TeamId, Version};

const MAX_FILENAME_CHARS: usize = 100;

pub(crate) fn hand_in(call: &Call) -> Result<Reply> {
    let filename =
        call.text("filename").and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
    let format =
        Format::of_path(filename).filter(|_| filename.chars().count() <= MAX_FILENAME_CHARS);
    let format = format.ok_or_else(|| invalid!("give ?filename= a name of up to {MAX_FILENAME_CHARS} characters that ends in .py or .wasm"))?;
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
        app.store
            .read(|db| db.check_room(member.team, &tank_arena::sha256_hex(&bytes), bytes.len()))?;
        let bot = app.lab.load(format, bytes)?;
        let sha256 = app.folder.keep(bot.file(), format.extension())?;
        let version = app.store.write(|db| {
            let file = db.add_file(sha256, format, bot.file().len())?;
            db.add_version(member.team, file.id, &filename, &member.name, arrived)
        })?;
        app.bots.keep(version.file.id, bot);
        app.ladder.note_change();
        tracing::info!("team number {} handed in version {}", version.team, version.number);
        Ok(version)
    })?;
    let counting = call.app.store.read(|db| db.counting(version.team))?.map(|it| it.number);
    let mut receipt = version.receipt();
    receipt["counting"] = json!(counting);
    Ok(Reply::json(receipt)?.status(StatusCode::CREATED))
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    let team = call.member()?.team;
    let (versions, counting) =
        call.app.store.read(|db| Ok((db.versions(team)?, db.counting(team)?)))?;
    let receipts = Vec::from_iter(versions.iter().map(Version::receipt));
    Reply::json(json!({ "submissions": receipts, "counting": counting.map(|it| it.number) }))
}

fn version(call: &Call, team: TeamId) -> Result<Version> {
    call.app.store.read(|db| db.version(team, call.number("version")?))
}

fn file(call: &Call, team: TeamId) -> Result<Reply> {
    let Version { number, file, .. } = version(call, team)?;
    Ok(Reply::download(
        &format!("version-{number}.{}", file.format.extension()),
        call.app.folder.read(&file)?,
    ))
}

pub(crate) fn own_file(call: &Call) -> Result<Reply> {
    file(call, call.member()?.team)
}

pub(crate) fn any_file(call: &Call) -> Result<Reply> {
    file(call, call.number("team")?)
}
