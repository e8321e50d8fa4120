//! One grade in full: a team's for the staff, and a student's for themselves.

use serde::{Deserialize, Serialize};
use tank_core::grade::{Grade, GradeReport, ShownGrade, TaskResult, explain};

use crate::class::Rows;
use crate::clock::{self, Millis};
use crate::error::Result;
use crate::labs::OpenLab;
use crate::store::{Db, Member, TeamId};

const OF_TEAM: &str = "team-grade/";
const OF_STUDENT: &str = "student-grade/";

/// The bot that was graded.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Graded {
    pub team: TeamId,
    /// The team's at the time, which decided its seats.
    pub name: String,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TeamGrade {
    pub bot: Option<Graded>,
    /// The fingerprint of the one that it was graded under.
    pub contest: String,
    points: Option<f64>,
    points_possible: f64,
    extra_credit: Option<String>,
    rubric: Vec<String>,
    notes: Vec<String>,
    tasks: Vec<Task>,
}

#[derive(Serialize, Deserialize)]
struct Task {
    goal: String,
    status: String,
    matches: u32,
    result: Vec<String>,
    setbacks: Vec<Setback>,
}

#[derive(Serialize, Deserialize)]
struct Setback {
    heading: String,
    fault: Option<String>,
    matches: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct StudentGrade {
    shown: ShownGrade,
    bot: Option<Graded>,
    /// The time of the newest decision that it counts. `None` if an earlier release stored it.
    #[serde(default)]
    last_decision: Option<Millis>,
}

impl TeamGrade {
    fn new(lab: &OpenLab, report: &GradeReport, grade: &Grade, bot: Option<Graded>) -> Self {
        let task = |TaskResult { judgement, status, reason, goal, .. }: &TaskResult| Task {
            goal: goal.clone(),
            status: status.word().into(),
            matches: judgement.matches,
            result: reason
                .clone()
                .map_or_else(|| explain::result(judgement), |reason| vec![reason]),
            setbacks: Vec::from_iter(judgement.causes.iter().map(|same| Setback {
                heading: explain::heading(same),
                fault: same.fault.as_ref().map(|fault| fault.message.clone()),
                matches: same.examples.clone(),
            })),
        };
        TeamGrade {
            bot,
            contest: lab.contest_fingerprint.clone(),
            points: grade.points,
            points_possible: report.points_possible,
            extra_credit: explain::extra_credit(grade),
            rubric: explain::points(report, grade),
            notes: grade.notes.iter().map(|note| note.text.clone()).collect(),
            tasks: grade.tasks().map(task).collect(),
        }
    }

    pub(crate) fn read(db: &Db<'_>, team: TeamId) -> Result<Option<Self>> {
        db.json(&format!("{OF_TEAM}{team}"))
    }
}

/// In the place of those of the last grading.
pub(super) fn save(lab: &OpenLab, db: &Db<'_>, report: &GradeReport, rows: &Rows) -> Result<()> {
    [OF_TEAM, OF_STUDENT]
        .into_iter()
        .try_for_each(|start| db.remove_documents(start, |_| false))?;
    let last_decision = Some(rows.decisions.iter().map(|own| own.time).max().unwrap_or(0));
    for (team, members, version) in &rows.teams {
        let Some(grade) = report.grades.iter().find(|grade| grade.entry == team.id) else {
            continue;
        };
        let bot = version.as_ref().map(|own| Graded {
            team: team.id,
            name: team.name.clone(),
            version: own.number,
        });
        db.set_json(
            &format!("{OF_TEAM}{}", team.id),
            &TeamGrade::new(lab, report, grade, bot.clone()),
        )?;
        for member in members {
            let own = report.shown_to(&member.person()).map(|shown| StudentGrade {
                shown,
                bot: bot.clone(),
                last_decision,
            });
            own.map(|own| db.set_json(&format!("{OF_STUDENT}{}", member.id), &own)).transpose()?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
pub(crate) struct OwnGrade {
    #[serde(flatten)]
    pub shown: ShownGrade,
    version: Option<u32>,
    comments: Vec<Comment>,
    #[serde(skip)]
    pub bot: Option<Graded>,
}

#[derive(Serialize)]
struct Comment {
    text: String,
    #[serde(serialize_with = "clock::serialize")]
    time: Millis,
}

/// As it was last graded, with the comments as they are now. One that goes with a decision waits for that to count.
pub(crate) fn own_grade(lab: &OpenLab, db: &Db<'_>, member: &Member) -> Result<OwnGrade> {
    let StudentGrade { shown, bot, last_decision } =
        db.json(&format!("{OF_STUDENT}{}", member.id))?.unwrap_or_else(|| StudentGrade {
            shown: ShownGrade::of_absence(&member.person(), lab.core.contest().rubric.possible()),
            bot: None,
            last_decision: None,
        });
    let mut decisions = db.decisions()?;
    decisions.retain(|own| {
        let is_waiting = own.changes_grade() && last_decision.is_some_and(|last| own.time > last);
        !own.comment.is_empty()
            && !is_waiting
            && (own.is_about(member) || (own.key.is_none() && own.team == Some(member.team)))
    });
    let comments =
        decisions.into_iter().map(|own| Comment { text: own.comment, time: own.time }).collect();
    Ok(OwnGrade { shown, version: bot.as_ref().map(|bot| bot.version), comments, bot })
}
