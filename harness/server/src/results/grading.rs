//! Grading the class on the secret seed.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use tank_core::grade::{self, ClassRequest, Grade, explain};
use tank_core::gradebook::{Document, ExtraCredit, FilledGradebook, Filler};
use tank_core::import::lms::Columns;
use tank_core::text::{counted, first_few};

use super::kept::Kept;
use super::summary::{GradeRow, Grading, Summary};
use super::{DOWNLOADS, Marks, details, last_final};
use crate::class::Rows;
use crate::error::{Result, refusal};
use crate::jobs::Notes;
use crate::labs::OpenLab;
use crate::store::{Db, Job, TeamId};

const CHOICES: &str = "choices";

/// Those of the last grading that succeeded. Empty text is no choice.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub column: String,
    pub extra_column: String,
    /// By the final's ranks.
    pub extra_credit: bool,
}

impl Choices {
    pub(crate) fn kept(db: &Db<'_>) -> Result<Self> {
        if let Some(kept) = db.json(CHOICES)? {
            return Ok(kept);
        }
        // The grades of an earlier release show what was chosen for them.
        let last = Summary::<Grading>::read(db, "")?.map(|summary| summary.own);
        let extra_credit =
            last.iter().flat_map(|own| &own.grades).any(|row| row.extra_credit.is_some());
        Ok(Choices {
            column: last.and_then(|own| own.column).unwrap_or_default(),
            extra_credit,
            ..Choices::default()
        })
    }

    pub(crate) fn keep(&self, db: &Db<'_>) -> Result<()> {
        db.set_json(CHOICES, self)
    }

    pub(crate) fn columns(&self, replace: bool) -> Columns {
        let chosen = |title: &str| Some(title.trim().to_owned()).filter(|title| !title.is_empty());
        let extra = chosen(&self.extra_column).filter(|_| self.extra_credit);
        Columns { lab: chosen(&self.column), extra, replace, ..Columns::default() }
    }
}

/// A choice that is left out is the one that was kept.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    column: Option<String>,
    extra_column: Option<String>,
    extra_credit: Option<bool>,
    replace: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct GradingPlan {
    choices: Choices,
    /// Whether a cell that holds another grade is filled too. It is never kept.
    replace: bool,
}

pub(crate) fn plan_grading(lab: &OpenLab, request: Request) -> Result<GradingPlan> {
    let (rows, kept) = (super::rows_with_work(lab)?, lab.store.read(Choices::kept)?);
    let choices = Choices {
        column: request.column.unwrap_or(kept.column),
        extra_column: request.extra_column.unwrap_or(kept.extra_column),
        extra_credit: request.extra_credit.unwrap_or(kept.extra_credit),
    };
    choices.extra_credit.then(|| ranks(lab, &rows, &Notes::default())).transpose()?;
    Ok(GradingPlan { choices, replace: request.replace })
}

/// Those of the final, if extra credit may be given by them.
fn ranks(lab: &OpenLab, rows: &Rows, notes: &Notes) -> Result<BTreeMap<TeamId, usize>> {
    let the_final =
        lab.store.read(|db| last_final(lab, db, rows))?.filter(|the_final| !the_final.stale);
    let Summary { own, .. } = the_final.ok_or_else(|| {
        refusal!(CONFLICT, "extra credit needs a final of the bots and the rules that count now; play the final first, or grade without extra credit")
    })?;
    if let Some(leads) = own.luck {
        return Err(refusal!(
            CONFLICT,
            "extra credit would rest on leads that could be luck: {leads}. On the Settings page, take any `finals` line out of the contest file, or raise `finals_matches`; then play the final again"
        ));
    }
    if !own.newcomers.is_empty() {
        notes.add(format!(
            "These teams came after the final, so they get no extra credit: {}.",
            first_few(&own.newcomers)
        ));
    }
    Ok(own.entrants.into_iter().flatten().filter_map(|own| Some((own.team, own.rank?))).collect())
}

pub(crate) fn grade(
    lab: &OpenLab,
    job: &Job,
    GradingPlan { choices, replace }: GradingPlan,
    notes: &Notes,
) -> Result<()> {
    let (app, rows) = (&lab.app, &super::rows_with_work(lab)?);
    let abandoned = lab.store.read(|db| db.abandoned_teams())?.join(", ");
    if !abandoned.is_empty() {
        notes.add(format!(
            "These teams have versions and no member, so they are not graded: {abandoned}."
        ));
    }
    let ((mut class, book), contest) = (rows.class(lab, notes)?, lab.core.contest());
    class.drop_idle_entries();
    class.ranks = choices.extra_credit.then(|| ranks(lab, rows, notes)).transpose()?;
    let filler = book
        .as_ref()
        .map(|book| Filler::new(book, &choices.columns(replace), &class, choices.extra_credit));
    let (filler, kept) = (filler.transpose()?, Kept::new(&lab.store));
    let request = ClassRequest {
        class: &class,
        earlier: &[],
        contest,
        seed: contest.seed.as_ref().expect("the folder's contest has a seed"),
        run: None,
        wants_feedback: true,
        kept: Some(&kept),
        sandbox: &app.sandbox,
    };
    let mut report = grade::grade_class(&request, notes)?;
    // Stopping the server also stops the compilers, whose bots would be stored as not graded.
    if app.uploads.is_stopping() {
        return Err(refusal!(SERVICE_UNAVAILABLE, "the server is stopping"));
    }
    let filled = filler.map(|filler| filler.fill(&mut report)).transpose()?;
    let (report, filled) = (&report, filled.as_ref());
    let extra_credit = match filled.and_then(|filled| filled.files.extra_credit.as_ref()) {
        Some(ExtraCredit::File { csv, .. }) => Some(csv.clone()),
        Some(ExtraCredit::Withheld(why)) => {
            notes.add(format!("There is no file of extra credit: {why}."));
            None
        }
        _ => None,
    };
    let files = Vec::from_iter(DOWNLOADS.into_iter().zip([
        Some(report.to_csv(|grade| (app.appeal)(report, &grade.name))?),
        Some(serde_json::to_vec_pretty(&Document { report, gradebook: filled })?),
        filled.map(|filled| filled.files.csv.clone()),
        extra_credit,
    ]));
    let versions = rows
        .teams
        .iter()
        .map(|(team, _, version)| (team.id, version.as_ref().map(|version| version.number)));
    let versions = HashMap::<_, _>::from_iter(versions);
    let row = |grade: &Grade| GradeRow {
        team: versions.contains_key(&grade.entry).then_some(grade.entry),
        name: grade.name.clone(),
        version: versions.get(&grade.entry).copied().flatten(),
        status: grade.lab.status.word().into(),
        result: explain::brief(&grade.lab),
        points: grade.points,
        rank: grade.rank,
        extra_credit: grade.extra_credit,
        late: grade.late,
        notes: (grade.notes.iter().map(|note| note.text.clone()))
            .chain(
                grade
                    .adjustments
                    .late_penalty
                    .map(|points| format!("{points} points off for being late")),
            )
            .collect(),
    };
    if let Some(files) = filled.map(|filled| &filled.files) {
        let changed = counted(files.changed_cells, "changed grade", "changed grades");
        notes.add(format!(
            "To import gradebook.csv: {} Expect it to report {changed}.",
            files.system.import_steps()
        ));
    }
    let lists = filled.into_iter().flat_map(FilledGradebook::lists);
    let grading = Grading {
        points_possible: report.points_possible,
        grades: report.grades.iter().map(row).collect(),
        flags: report.flags.clone(),
        lists: lists.map(|(title, names)| (title.into(), names.into())).collect(),
        column: filled.and_then(|filled| filled.files.column.clone()),
        maximum: filled.and_then(|filled| filled.files.maximum),
        files: files
            .iter()
            .filter(|(_, file)| file.is_some())
            .map(|(name, _)| name.to_string())
            .collect(),
        notes: notes.take(),
    };
    let fingerprint = rows.grading_fingerprint(lab)?;
    let marks = Marks::new(fingerprint.clone(), report, &class, rows);
    lab.store.write(|db| {
        db.end_job(job)?;
        db.log(
            &job.author,
            None,
            &format!("graded {}", counted(grading.grades.len(), "team", "teams")),
        )?;
        Marks::read(db)?
            .map(|before| marks.log_changes(db, &job.author, &before, rows))
            .transpose()?;
        files.iter().try_for_each(|(name, file)| db.set_document(name, file.as_deref()))?;
        details::save(lab, db, report, rows)?;
        kept.remove_unused(db)?;
        marks.save(db)?;
        choices.keep(db)?;
        Summary::new(fingerprint, grading).save(db)
    })
}

/// For when the ranks that gave its extra credit have changed.
pub(super) fn make_stale_if_by_rank(db: &Db<'_>) -> Result<()> {
    let last = Summary::<Grading>::read(db, "")?;
    let Some(last) =
        last.filter(|last| last.own.grades.iter().any(|row| row.extra_credit.is_some()))
    else {
        return Ok(());
    };
    Summary { fingerprint: String::new(), ..last }.save(db)?;
    Marks::read(db)?.map_or(Ok(()), |marks| marks.made_stale().save(db))
}
