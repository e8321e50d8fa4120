//! Making, changing and removing labs.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};
use tank_arena::lock;
use tank_core::contest::fresh_seed;
use tank_core::text::{printable, single_spaced};
use tank_games::Game;

use crate::app::App;
use crate::clock::{self, Millis};
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::labs::{self, HANDOUT, Staged, Tried, base_of, effects};
use crate::store::{FIRST_LAB, LabId, Settings};
use crate::{folder, ladder};

const MAX_NAME_CHARS: usize = 60;
const MAX_HANDOUT_BYTES: usize = 256 << 10;

#[derive(Serialize)]
pub(crate) struct Listed {
    pub id: LabId,
    name: String,
    /// The start of its pages' addresses.
    base: String,
    game: Game,
    open: bool,
    hidden: bool,
    #[serde(serialize_with = "clock::serialize")]
    opens: Option<Millis>,
    /// For a student, their own.
    #[serde(serialize_with = "clock::serialize")]
    deadline: Option<Millis>,
    zone: String,
    closed: bool,
    finished: bool,
    pub released: bool,
}

fn listed(app: &App, lab: Settings) -> Result<Listed> {
    let (game, base, open) = (app.lab(lab.id)?.core.game(), base_of(&lab), lab.is_open());
    let Settings {
        id,
        name,
        opens,
        deadline,
        zone,
        is_hidden,
        is_closed,
        is_finished,
        is_released,
        ..
    } = lab;
    Ok(Listed {
        id,
        name,
        base,
        game,
        open,
        hidden: is_hidden,
        opens,
        deadline,
        zone,
        closed: is_closed,
        finished: is_finished,
        released: is_released,
    })
}

/// Oldest first.
pub(crate) fn visible(call: &Call) -> Result<Vec<Listed>> {
    let member = call.member()?;
    call.app.store.read(|db| {
        let mut all = Vec::new();
        for mut lab in db.labs()?.into_iter().filter(|lab| lab.is_open() || member.is_staff()) {
            if !member.is_staff() {
                let db = db.of_lab(lab.id);
                lab.deadline = db.due(db.member(member.id)?.team)?;
            }
            all.extend(listed(&call.app, lab).ok());
        }
        Ok(all)
    })
}

pub(crate) fn list(call: &Call) -> Result<Reply> {
    #[derive(Serialize)]
    struct Labs {
        labs: Vec<Listed>,
    }
    Reply::json(Labs { labs: visible(call)? })
}

/// It is a part of addresses, which a slash or a dot alone would break.
fn checked_name(written: &str) -> Result<String> {
    let name = single_spaced(written);
    let is_plain = printable(&name) == name
        && !name.contains(['/', '\\'])
        && name.contains(char::is_alphanumeric);
    if !is_plain || name.chars().count() > MAX_NAME_CHARS {
        return Err(invalid!(
            "give the lab a name of up to {MAX_NAME_CHARS} characters, with a letter or a digit and no slash, such as lab-2"
        ));
    }
    Ok(name)
}

fn checked_handout(text: Option<String>) -> Result<Option<String>> {
    if text.as_ref().is_some_and(|text| text.len() > MAX_HANDOUT_BYTES) {
        return Err(invalid!(
            "the handout is over {} KiB, which is the limit; make it shorter",
            MAX_HANDOUT_BYTES >> 10
        ));
    }
    Ok(text.map(|text| text.trim().into()))
}

#[derive(Serialize)]
struct Changed {
    #[serde(flatten)]
    lab: Listed,
    /// What has to be done again because of it.
    redoes: Vec<&'static str>,
    message: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct New {
    name: String,
    /// The text of a contest file. This, the next and the next are choices.
    contest: Option<String>,
    shipped: Option<String>,
    /// The name of a lab.
    copy: Option<String>,
    hidden: Option<bool>,
}

/// With `?filename=`, the body is a contest file or a zip, and the query has the other keys.
pub(crate) fn create(call: &Call) -> Result<Reply> {
    let (app, is_file) = (&call.app, call.text("filename").is_some());
    let from_query = || New {
        name: call.text("name").unwrap_or_default().into(),
        hidden: call.text("hidden").map(|text| text != "false"),
        ..New::default()
    };
    let New { name, contest, shipped, copy, hidden } =
        if is_file { from_query() } else { call.json()? };
    let hidden = hidden.unwrap_or(true);
    let (name, _changing) = (checked_name(&name)?, lock(&app.changing_labs));
    let staged = match (contest, shipped, copy) {
        _ if is_file => Staged::of_file(app, &call.body)?,
        (Some(text), None, None) => Staged::of_text(app, text)?,
        (None, Some(name), None) => Staged::of_shipped(app, &name)?,
        (None, None, Some(name)) => {
            let other = app.store.read(|db| db.lab_named(&name))?;
            Staged::of_lab(&*app.lab(
                other.ok_or_else(|| refusal!(NOT_FOUND, "there is no lab {name:?} to copy"))?.id,
            )?)?
        }
        _ => {
            return Err(invalid!(
                "give one of `contest`, which is the text of a contest file, `shipped` and `copy`"
            ));
        }
    };
    let (tried, handout) = (staged.try_out(app, None)?, checked_handout(staged.handout.clone())?);
    let settings = app.store.write(|db| {
        let db = &db.add_lab(&name, fresh_seed()?.as_str())?;
        folder::check_contest(db, &tried.contest, "the contest file")?;
        handout.map(|text| db.set_json(HANDOUT, &text)).transpose()?;
        db.log(&call.author()?, None, &format!("made the lab {name}"))?;
        app.folder.write_contest(db.lab(), &tried.files)?;
        db.change_settings(|own| own.is_hidden = hidden)
    })?;
    app.open_lab(settings.id)?;
    let message = format!(
        "You made {name}. {}",
        if hidden { "Students cannot see it yet." } else { "Students can see it." }
    );
    Ok(Reply::json(Changed { lab: listed(app, settings)?, redoes: Vec::new(), message })?
        .status(StatusCode::CREATED))
}

#[derive(Serialize)]
pub(crate) struct Whole {
    #[serde(flatten)]
    lab: Listed,
    handout: String,
    starter: String,
    /// The text of its contest file, with the secret seed.
    contest: String,
}

pub(crate) fn whole(call: &Call) -> Result<Whole> {
    let (lab, (settings, handout)) =
        (&call.lab, call.lab.store.read(|db| Ok((db.settings()?, db.json(HANDOUT)?)))?);
    let contest = String::from_utf8_lossy(
        &lab.core.contest().self_contained(true)?.pop().unwrap_or_default().1,
    )
    .into();
    Ok(Whole {
        lab: listed(&call.app, settings)?,
        handout: handout.unwrap_or_default(),
        starter: lab.core.starter().into(),
        contest,
    })
}

pub(crate) fn settings(call: &Call) -> Result<Reply> {
    Reply::json(whole(call)?)
}

pub(crate) fn download(call: &Call) -> Result<Reply> {
    Ok(Reply::download("lab.zip", labs::pack(&call.lab)?))
}

/// What is left out stays as it is.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Change {
    name: Option<String>,
    /// In the lab's time zone. Empty text is at once.
    opens: Option<String>,
    hidden: Option<bool>,
    closed: Option<bool>,
    finished: Option<bool>,
    handout: Option<String>,
    starter: Option<String>,
    contest: Option<String>,
    shipped: Option<String>,
    /// Single keys of the contest file, such as `late.penalty_percent`.
    keys: BTreeMap<String, String>,
}

pub(crate) fn change(call: &Call) -> Result<Reply> {
    let (change, _changing) = (call.json::<Change>()?, lock(&call.app.changing_labs));
    let (app, lab) = (&call.app, call.app.lab(call.lab.id)?);
    let mut staged = match (&change.shipped, &change.contest) {
        (Some(_), Some(_)) => return Err(invalid!("give `shipped` or `contest`, but not both")),
        (Some(name), None) => Staged::of_shipped(app, name)?,
        (None, None) if change.keys.is_empty() && change.starter.is_none() => {
            return apply(call, change, None);
        }
        (None, text) => Staged::of_edit(&lab, text.clone())?,
    };
    staged.set_keys(&change.keys)?;
    if let Some(text) = &change.starter {
        staged.set_starter(lab.core.language().info().main_file, text)?;
    }
    let tried = staged.try_out(app, lab.core.contest().seed.as_ref())?;
    apply(call, change, Some(tried))
}

/// The body is a contest file or a zip.
pub(crate) fn replace_contest(call: &Call) -> Result<Reply> {
    let (staged, _changing) =
        (Staged::of_file(&call.app, &call.body)?, lock(&call.app.changing_labs));
    let tried =
        staged.try_out(&call.app, call.app.lab(call.lab.id)?.core.contest().seed.as_ref())?;
    apply(call, Change { handout: staged.handout, ..Change::default() }, Some(tried))
}

/// With `?preview=true`, it only says what would be redone.
fn apply(call: &Call, change: Change, tried: Option<Tried>) -> Result<Reply> {
    let (app, lab, held) =
        (&call.app, call.app.lab(call.lab.id)?, call.lab.store.read(|db| db.settings())?);
    let stored = lab.core.contest().self_contained(true)?;
    let (tried, handout) =
        (tried.filter(|new| new.files != stored), checked_handout(change.handout)?);
    let name = change.name.as_deref().map(checked_name).transpose()?;
    let opens = change.opens.map(|text| clock::start(&text, &held.zone)).transpose()?;
    let edit = |own: &mut Settings| {
        (own.name, own.opens) =
            (name.clone().unwrap_or(held.name.clone()), opens.unwrap_or(own.opens));
        own.is_hidden = change.hidden.unwrap_or(own.is_hidden);
        own.is_closed = change.closed.unwrap_or(own.is_closed);
        own.is_finished = change.finished.unwrap_or(own.is_finished);
    };
    let mut wanted = held.clone();
    edit(&mut wanted);
    let redoes = lab.store.read(|db| {
        db.check_name_is_free(&wanted.name)?;
        tried
            .iter()
            .try_for_each(|new| folder::check_contest(db, &new.contest, "the contest file"))?;
        effects::redone(&lab, db, [&held, &wanted], tried.as_ref())
    })?;
    if call.text("preview") == Some("true") {
        return Reply::json(Changed {
            lab: listed(app, held)?,
            redoes,
            message: "Nothing is changed yet.".into(),
        });
    }
    let reopens = tried.is_some() || wanted.is_finished != held.is_finished;
    reopens.then(|| ladder::save_all(&lab)).transpose()?;
    let (settings, done) = lab.store.write(|db| {
        let (settings, mut done) = (db.change_settings(edit)?, effects::in_words([&held, &wanted]));
        if let Some(text) = handout.filter(|text| {
            db.json::<String>(HANDOUT).is_ok_and(|old| old.unwrap_or_default() != *text)
        }) {
            db.set_json(HANDOUT, &text)?;
            done.push("changed the handout".into());
        }
        done.extend(tried.as_ref().map(|new| effects::contest_in_words(&stored, &new.files)));
        done.iter().try_for_each(|text| db.log(&call.author()?, None, text))?;
        tried.iter().try_for_each(|new| app.folder.write_contest(lab.id, &new.files))?;
        Ok((settings, done))
    })?;
    reopens.then(|| app.open_lab(lab.id)).transpose()?;
    let message = if done.is_empty() {
        "Nothing had to change.".into()
    } else {
        format!("You {}.", done.join(", and "))
    };
    Reply::json(Changed { lab: listed(app, settings)?, redoes, message })
}

pub(crate) fn remove(call: &Call) -> Result<Reply> {
    let (app, id, _changing) = (&call.app, call.lab.id, lock(&call.app.changing_labs));
    let name = call.lab.store.write(|db| {
        let name = db.settings()?.name;
        if id == FIRST_LAB || db.has_any_work()? {
            return Err(refusal!(CONFLICT, "the first lab, and one in which students have worked, cannot be removed; hide {name} or mark it as finished instead"));
        }
        db.remove_lab()?;
        db.log_for_course(&call.author()?, &format!("removed the lab {name}")).map(|()| name)
    })?;
    app.forget_lab(id);
    fs_err::remove_dir_all(app.folder.of_lab(id))?;
    Reply::message(format!("You removed {name}."))
}
