//! The text in a team's editor. One text takes another's place only by an edit of it; otherwise
//! the other is set aside.

use serde::{Deserialize, Serialize};
use tank_core::bots::{self, MAX_SCRIPT_BYTES};

use super::standing::Standing;
use crate::clock;
use crate::error::{Result, invalid, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Draft, Member};

/// Twice the longest script, so that one which has grown too long can still be saved and cut.
const MAX_DRAFT_BYTES: usize = 2 * MAX_SCRIPT_BYTES;

fn within_limit(text: String) -> Result<String> {
    if text.len() > MAX_DRAFT_BYTES {
        return Err(refusal!(
            PAYLOAD_TOO_LARGE,
            "the draft is over {} KiB, so it was not saved; make it shorter",
            MAX_DRAFT_BYTES >> 10
        ));
    }
    Ok(text)
}

#[derive(Serialize)]
pub(crate) struct Shown {
    #[serde(flatten)]
    pub draft: Draft,
    pub standing: Standing,
}

fn with_standing(call: &Call, db: &Db<'_>, draft: Draft) -> Result<Shown> {
    Ok(Shown { standing: Standing::of(&call.lab, db, call.member()?, &draft)?, draft })
}

pub(crate) fn shown(call: &Call) -> Result<Shown> {
    call.lab
        .store
        .read(|db| with_standing(call, db, db.draft(call.member()?.team, call.lab.core.starter())?))
}

pub(crate) fn read(call: &Call) -> Result<Reply> {
    Reply::json(shown(call)?)
}

fn replace(db: &Db<'_>, member: &Member, held: &Draft, text: String) -> Result<Draft> {
    let (revision, author) = (held.revision + 1, member.name.clone());
    let draft = Draft { revision, text, author, time: clock::now() };
    db.save_draft(member.team, &draft).map(|()| draft)
}

/// A clash is an ordinary answer, with `"saved": false` and the draft that is there.
pub(crate) fn save(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        text: String,
        /// The one that this is an edit of.
        revision: i64,
        #[serde(default)]
        overrule: bool,
    }
    #[derive(Serialize)]
    struct Saved {
        saved: bool,
        draft: Shown,
    }
    let (member, Body { text, revision, overrule }) = (call.member()?, call.json()?);
    let text = within_limit(text)?;
    let (saved, draft) = call.lab.store.write(|db| {
        let held = db.draft(member.team, call.lab.core.starter())?;
        // A save whose answer was lost may come again.
        if held.text == text || (held.revision != revision && !overrule) {
            return Ok((held.text == text, held));
        }
        if held.revision != revision {
            db.set_aside(member.team, &held.text, &held.author)?;
        } else if held.revision > 0 && held.author != member.name {
            db.keep_before_edit(member.team, &held)?;
        }
        Ok((true, replace(db, member, &held, text)?))
    })?;
    Reply::json(Saved { saved, draft: call.lab.store.read(|db| with_standing(call, db, draft))? })
}

pub(crate) fn set_aside(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        text: String,
    }
    let (member, text) = (call.member()?, within_limit(call.json::<Body>()?.text)?);
    call.lab.store.write(|db| db.set_aside(member.team, &text, &member.name))?;
    Reply::done()
}

/// Puts a version, a draft that was set aside, or else the starter in the editor.
pub(crate) fn open(call: &Call) -> Result<Reply> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Body {
        version: Option<i64>,
        set_aside: Option<i64>,
    }
    let (lab, member, language) = (&call.lab, call.member()?, call.lab.core.language());
    let text = match call.json()? {
        Body { version: Some(number), .. } => {
            let file = lab.store.read(|db| db.version(member.team, number))?.file;
            if file.format.language() != Some(language) {
                return Err(invalid!(
                    "version {number} is not in {language}, so the editor cannot show it"
                ));
            }
            bots::script_text(language, &call.app.folder.read(&file)?)?
        }
        Body { set_aside: Some(id), .. } => {
            let drafts = lab.store.read(|db| db.drafts_set_aside(member.team))?;
            let found = drafts.into_iter().find(|draft| draft.revision == id);
            found.ok_or_else(|| refusal!(NOT_FOUND, "that draft is no longer kept"))?.text
        }
        _ => lab.core.starter().into(),
    };
    Reply::json(lab.store.write(|db| {
        let held = db.draft(member.team, lab.core.starter())?;
        if held.revision > 0 && held.text != text {
            db.set_aside(member.team, &held.text, &held.author)?;
        }
        replace(db, member, &held, text)
    })?)
}
