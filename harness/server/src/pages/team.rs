//! All that the staff need to answer a team's appeal, or to judge a possible copy.

use serde_json::json;
use tank_core::copies::aligned_scripts;
use tank_core::report;
use tank_games::Seed;

use super::instructor::flag_row;
use super::listing::sort_by_name;
use super::{code, page};
use crate::api::play::{MatchChoice, PlannedMatch};
use crate::api::submissions::History;
use crate::error::{Result, refusal};
use crate::http::{Call, Reply};
use crate::results::{self, Grading, Summary, TeamGrade};
use crate::store::{Db, TeamId, Version};

const LOG_LINES: usize = 50;

/// The one whose number is under this key of the query.
fn version_in(call: &Call, db: &Db<'_>, team: TeamId, key: &str) -> Result<Option<Version>> {
    call.text(key)
        .filter(|text| !text.is_empty())
        .map(|_| db.version(team, call.number(key)?))
        .transpose()
}

fn last_grading(db: &Db<'_>) -> Result<Option<Grading>> {
    Ok(db.json::<Summary<Grading>>(results::GRADING_SUMMARY)?.map(|summary| summary.own))
}

pub(crate) fn team(call: &Call) -> Result<Reply> {
    let own = call.lab.store.read(|db| {
        let team = db.student_team(call.number("team")?)?;
        let (members, grading) = (db.members_of(team.id)?, last_grading(db)?);
        let shown = version_in(call, db, team.id, "version")?.or(db.counting(team.id)?);
        let against = version_in(call, db, team.id, "against")?;
        // A damaged file must not keep the staff from the rest of the page.
        let [text, older] = [&shown, &against].map(|own| code::source(&call.app, own.as_ref()?).unwrap_or_else(|error| Some(error.message)));
        let graded_as = grading.iter().flat_map(|own| &own.grades).find(|row| row.team == Some(team.id));
        let students = db.students()?;
        let flags = grading.iter().flat_map(|grading| {
            let own = grading.flags.iter().filter(|flag| graded_as.is_some_and(|row| flag.names().contains(&row.name)));
            own.map(|flag| {
                let mut row = flag_row(flag, grading, &students);
                let other = grading.grades.iter().find(|row| row.team != Some(team.id) && flag.names().contains(&row.name));
                row["teams"] = json!(Vec::from_iter(other.and_then(|row| Some([team.id, row.team?])).into_iter().flatten()));
                row
            })
        });
        let (mut decisions, mut others) = (db.decisions()?, db.teams()?);
        decisions.retain(|own| own.team == Some(team.id) || members.iter().any(|member| own.is_about(member)));
        decisions.reverse();
        others.retain(|other| other.id != team.id);
        sort_by_name(&mut others, |other| &other.name);
        Ok(json!({
            "history": History::of(db, team.id)?,
            "due": db.due(team.id)?.map(crate::clock::rfc_3339),
            "grade": TeamGrade::read(db, team.id)?,
            "row": graded_as,
            "shown": shown,
            "against": against.map(|own| own.number),
            "differences": older.as_deref().zip(text.as_deref()).map(|texts| code::differences(texts.into())),
            "lines": text.as_ref().map(|text| Vec::from_iter(text.lines().take(code::MAX_LINES))),
            "max_lines": code::MAX_LINES,
            "flags": Vec::from_iter(flags),
            "decisions": decisions,
            "log": db.log_lines(Some(team.id), "", i64::MAX, LOG_LINES)?,
            "examples": Vec::from_iter(call.lab.ladder.examples.iter().map(|(name, _)| name)),
            "others": Vec::from_iter(others.into_iter().map(|other| (other.id, other.name))),
            "sections": db.sections()?,
            "points_possible": call.lab.core.contest().rubric.possible(),
            "members": members,
            "team": team,
        }))
    })?;
    page(call, "team.html", own)
}

/// With `task` and `match`, one of the graded matches. Otherwise a new match of any version.
pub(crate) fn watch(call: &Call) -> Result<Reply> {
    let lab = &call.lab;
    let team = lab.store.read(|db| db.student_team(call.number("team")?))?.id;
    let replay = if call.text("task").is_some() {
        let graded = lab
            .store
            .read(|db| TeamGrade::read(db, team))?
            .filter(|own| own.contest == lab.contest_fingerprint);
        let bot = graded.and_then(|own| own.bot);
        let bot = bot.ok_or_else(|| refusal!(CONFLICT, "this team has not been graded under the lab's present settings; grade the class again"))?;
        let (task, number) = (
            call.number("task")? as usize,
            u32::try_from(call.number("match")?).unwrap_or(u32::MAX),
        );
        let file = lab.store.read(|db| db.version(team, bot.version.into()))?.file;
        lab.play_file(call.turn()?, file, move |lab, own| {
            let seed = lab.core.contest().seed.as_ref().expect("the folder's contest has a seed");
            Ok(lab.core.record_task((own, &bot.name), seed, task, number)?)
        })?
    } else {
        let version = lab
            .store
            .read(|db| Ok(version_in(call, db, team, "version")?.or(db.counting(team)?)))?;
        let version =
            version.ok_or_else(|| refusal!(NOT_FOUND, "this team has handed in no bot yet"))?;
        let (opponent, seed) =
            (call.text("opponent").map(Into::into), call.text("seed").map(Seed::new));
        PlannedMatch::of(call, team, MatchChoice { opponent, seed, ..MatchChoice::default() })?
            .play_file(call, version.file)?
    };
    Ok(Reply::self_contained(report::viewer(&replay)?))
}

/// The versions of the teams `a` and `b` that were graded, or else those that count.
pub(crate) fn copies(call: &Call) -> Result<Reply> {
    let own = call.lab.store.read(|db| {
        let grading = last_grading(db)?;
        let side = |key| -> Result<_> {
            let team = db.student_team(call.number(key)?)?;
            let row = grading.iter().flat_map(|own| &own.grades).find(|row| row.team == Some(team.id));
            let version = row.and_then(|row| db.version(team.id, row.version?.into()).ok()).or(db.counting(team.id)?);
            let version = version.ok_or_else(|| refusal!(NOT_FOUND, "{} has handed in no bot", team.name))?;
            let all = db.versions(team.id)?;
            let first = all.iter().find(|own| own.file.id == version.file.id);
            let about = json!({ "members": db.members_of(team.id)?, "version": version, "first": first, "earliest": all.first(), "versions": all.len(), "team": team });
            Ok((about, row.map(|row| &row.name), version.language.zip(code::source(&call.app, &version)?)))
        };
        let ((a, a_name, a_text), (b, b_name, b_text)) = (side("a")?, side("b")?);
        let has_both = |names: &[String]| [a_name, b_name].iter().all(|own| own.is_some_and(|own| names.contains(own)));
        let texts = a_text.zip(b_text).filter(|(a, b)| a.0 == b.0);
        Ok(json!({
            "sides": [a, b],
            "flags": Vec::from_iter(grading.iter().flat_map(Grading::copies).filter(|own| has_both(&own.names)).map(|own| (&own.reason, &own.evidence))),
            "rows": texts.map(|((language, a), (_, b))| aligned_scripts(language, [a, b])),
        }))
    })?;
    page(call, "copies.html", own)
}
