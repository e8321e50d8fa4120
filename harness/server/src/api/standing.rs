//! What a team has handed in and when that is due, in the words that its pages show.

use serde::Serialize;
use tank_arena::sha256_hex;
use tank_core::text::counted;

use crate::clock::{self, Millis};
use crate::error::Result;
use crate::labs::OpenLab;
use crate::store::{Db, Draft, Member, Version};

#[derive(Serialize)]
pub(crate) struct Standing {
    handed_in: String,
    /// Whether the draft is among that.
    draft: String,
    due: String,
    /// What takes the place of `due` once the deadline has passed.
    overdue: Option<Overdue>,
}

#[derive(Serialize)]
struct Overdue {
    text: String,
    in_millis: Millis,
}

impl Standing {
    pub(crate) fn of(lab: &OpenLab, db: &Db<'_>, member: &Member, draft: &Draft) -> Result<Self> {
        let (counting, latest) = (db.counting(member.team)?, db.latest(member.team)?);
        let (penalty, sha256) =
            (lab.core.contest().late.in_words(), sha256_hex(draft.text.as_bytes()));
        let same = [&counting, &latest].into_iter().flatten().find(|own| own.file.sha256 == sha256);
        let draft = match (same, &latest) {
            (Some(same), _) => format!("The draft is the same as version {}.", same.number),
            (None, Some(latest)) if is_older(draft, latest) => {
                format!("The draft is older than version {}, and differs from it.", latest.number)
            }
            (None, Some(_)) => "The draft has changes that are not handed in.".into(),
            (None, None) => String::new(),
        };
        let handed_in = match counting.zip(latest) {
            None => "Nothing is handed in yet.".into(),
            Some((_, latest)) if member.is_staff() => {
                format!("Version {} is your latest.", latest.number)
            }
            Some((counting, latest)) => {
                let is_excused = counting.late
                    && db
                        .decisions()?
                        .iter()
                        .any(|own| own.is_excused && own.team == Some(member.team));
                what_counts(&counting, &latest, penalty.as_deref(), is_excused)
            }
        };
        let (due, overdue) = when_due(db, member, penalty)?;
        Ok(Standing { handed_in, draft, due, overdue })
    }
}

/// Whether a version came from elsewhere, such as a terminal, since the draft was last changed.
pub(super) fn is_older(draft: &Draft, latest: &Version) -> bool {
    draft.time < latest.time && latest.file.sha256 != sha256_hex(draft.text.as_bytes())
}

fn what_counts(
    counting: &Version,
    latest: &Version,
    penalty: Option<&str>,
    is_excused: bool,
) -> String {
    let mut text = format!("Version {} is the one that is graded.", counting.number);
    if is_excused {
        text += " It was late, but that is excused.";
    } else if counting.late {
        text += &format!(
            " It is late, by {}.",
            if counting.days_late > 1 {
                counted(counting.days_late, "day", "days")
            } else {
                "a day or less".into()
            }
        );
        text.extend(penalty.map(|words| format!(" {words}")));
    }
    if latest.number != counting.number {
        let why =
            if latest.late && !counting.late { "came late, so it only plays" } else { "plays" };
        text += &format!(" Version {} {why} on the ladder.", latest.number);
    }
    text
}

fn when_due(
    db: &Db<'_>,
    member: &Member,
    penalty: Option<String>,
) -> Result<(String, Option<Overdue>)> {
    let (lab, now) = (db.settings()?, clock::now());
    let has_more_time = db.team(member.team)?.extension >= Some(now);
    if member.is_staff() {
        return Ok((
            "You are trying this lab. What you hand in is neither ranked nor graded.".into(),
            None,
        ));
    } else if lab.is_finished || (lab.is_closed && !has_more_time) {
        return Ok(("This lab takes no more hand-ins. You can go on practising.".into(), None));
    }
    let Some(due) = db.due(member.team)? else { return Ok((String::new(), None)) };
    let (time, penalty) = (
        clock::in_words(Some(due), &lab.zone),
        penalty.map(|words| format!(" {words}")).unwrap_or_default(),
    );
    let text = format!(
        "The deadline was {time}. You can go on practising; what you hand in now is marked late.{penalty}"
    );
    Ok(if now > due {
        (text, None)
    } else {
        (format!("Due {time}."), Some(Overdue { text, in_millis: due - now }))
    })
}
