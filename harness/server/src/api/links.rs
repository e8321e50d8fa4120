//! The links by which people first sign in.

use serde::Serialize;
use tank_core::sheet;
use tank_core::text::{counted, spreadsheet_cell};

use crate::app::App;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::store::{Db, Member, OWNER, Role};
use crate::tokens;

#[derive(Serialize)]
pub(crate) struct Link {
    pub id: i64,
    name: String,
    key: String,
    email: String,
    role: Role,
    section: String,
    /// Empty for one of the staff, as is the next.
    team: String,
    public_name: String,
    pub token: String,
    link: String,
}

/// The hash and the salt of a new one.
pub(super) fn fresh(app: &App) -> Result<(String, String)> {
    let salt = tokens::fresh()?;
    Ok((tokens::hash(&app.members_token(&salt)), salt))
}

pub(super) fn link_of(app: &App, db: &Db<'_>, member: i64) -> Result<Link> {
    let member = db.member(member)?;
    let team = (!member.is_staff()).then(|| db.team(member.team)).transpose()?;
    let (team, public_name) = team.map(|team| (team.name, team.public_name)).unwrap_or_default();
    let (email, token) = (
        member.person().address().unwrap_or_default().into(),
        app.members_token(&member.link_salt),
    );
    let Member { id, name, key, role, section, .. } = member;
    Ok(Link {
        id,
        name,
        key,
        email,
        role,
        section,
        team,
        public_name,
        link: app.link(&token),
        token,
    })
}

fn as_sheet(links: &[Link]) -> Result<Vec<u8>> {
    let row = |Link { name, email, team, link, key, section, .. }: &Link| {
        [name, email, team, link, key, section].map(|cell| spreadsheet_cell(cell))
    };
    Ok(sheet::write(&["name", "email", "team", "link", "id", "section"], links.iter().map(row))?)
}

/// With the same as a sheet for a mail merge.
pub(super) fn reply(links: &[Link], notes: Vec<String>) -> Result<Reply> {
    #[derive(Serialize)]
    struct Links<'a> {
        members: &'a [Link],
        notes: Vec<String>,
        sheet: String,
    }
    Reply::json(Links {
        members: links,
        notes,
        sheet: String::from_utf8_lossy(&as_sheet(links)?).into(),
    })
}

/// Not if an earlier release made it, or if `instructor.token` has been replaced since.
pub(crate) fn can_be_shown(app: &App, member: &Member) -> bool {
    tokens::hash(&app.members_token(&member.link_salt)) == member.token
}

/// Those of students that still work, with the teams as they are now.
pub(crate) fn download(call: &Call) -> Result<Reply> {
    let links = call.lab.store.read(|db| {
        let (users, students) = (db.user_names()?, db.students()?);
        let open = students
            .iter()
            .filter(|own| !users.contains_key(&own.id) && can_be_shown(&call.app, own));
        open.map(|own| link_of(&call.app, db, own.id)).collect::<Result<Vec<_>>>()
    })?;
    Ok(Reply::download("links.csv", as_sheet(&links)?))
}

fn replace(call: &Call, choose: impl FnOnce(&Db<'_>) -> Result<Vec<Member>>) -> Result<Reply> {
    call.check_no_keys()?;
    let links = call.lab.store.write(|db| {
        let members = choose(db)?;
        let what = match &members[..] {
            [only] => format!("the link of {}", only.label()),
            all => counted(all.len(), "unused link", "unused links"),
        };
        db.log_for_course(&call.author()?, &format!("replaced {what}"))?;
        let replace = |member: Member| {
            let (hash, salt) = fresh(&call.app)?;
            db.replace_token(&member, (&hash, &salt))?;
            link_of(&call.app, db, member.id)
        };
        members.into_iter().map(replace).collect::<Result<Vec<_>>>()
    })?;
    reply(&links, Vec::new())
}

/// It also ends their password, so it is the way back for one who has forgotten that.
pub(crate) fn replace_one(call: &Call) -> Result<Reply> {
    match call.number("member")? {
        OWNER => Err(refusal!(
            CONFLICT,
            "the first instructor has no link; to replace their password, delete instructor.token and start the server again"
        )),
        id => replace(call, |db| Ok(vec![db.member(id)?])),
    }
}

/// For a sheet that has got into the wrong hands.
pub(crate) fn replace_unused(call: &Call) -> Result<Reply> {
    replace(call, |db| {
        Ok(db.students()?.into_iter().filter(|member| !member.has_signed_in).collect())
    })
}
