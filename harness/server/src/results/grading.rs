//! Grading the class on the secret seed.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;
use tank_core::grade::{self, ClassRequest, Grade, explain};
use tank_core::gradebook::{Document, ExtraCredit, FilledGradebook, Filler};
use tank_core::import::lms::Columns;
use tank_core::text::counted;
use tank_core::tournament::Run;

use super::summary::{Final, GradeRow, Grading, Summary};
use super::{DOWNLOADS, Notes};
use crate::app::App;
use crate::class::Rows;
use crate::error::{Result, refusal};

/// Empty text is no choice.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    column: String,
    extra_column: String,
    /// By the final's ranks.
    extra_credit: bool,
    /// Whether a cell that holds another grade is filled too.
    replace: bool,
}

pub(crate) fn start_grading(app: &Arc<App>, choices: Choices) -> Result<()> {
    let rows = super::rows_with_work(app)?;
    let the_final =
        app.store.read(|db| Summary::<Final>::read(db, &rows.final_fingerprint(app)?))?;
    if choices.extra_credit && the_final.is_none_or(|the_final| the_final.stale) {
        return Err(refusal!(
            CONFLICT,
            "extra credit needs a final of the bots and the rules that count now; play the final first"
        ));
    }
    super::start(app, "Grading", move |app, notes| grade(app, &rows, choices, notes))
}

fn grade(app: &Arc<App>, rows: &Rows, choices: Choices, notes: &Notes) -> Result<()> {
    let abandoned = app.store.read(|db| db.abandoned_teams())?.join(", ");
    if !abandoned.is_empty() {
        notes.add(format!(
            "These teams have versions and no member, so they are not graded: {abandoned}."
        ));
    }
    let chosen = |title: String| Some(title.trim().to_owned()).filter(|title| !title.is_empty());
    let extra = chosen(choices.extra_column).filter(|_| choices.extra_credit);
    let columns = Columns {
        lab: chosen(choices.column),
        extra,
        replace: choices.replace,
        ..Columns::default()
    };
    let ((mut class, book), contest) = (rows.class(app, notes)?, app.lab.contest());
    class.drop_idle_entries();
    let filler = book
        .as_ref()
        .map(|book| Filler::new(book, &columns, &class, choices.extra_credit))
        .transpose()?;
    let open_final = || Run::open_checked(&app.folder.final_run(), &app.sandbox, notes);
    let run = choices.extra_credit.then(open_final).transpose()?;
    let disqualified = class.disqualified(contest)?;
    if let Some(luck) =
        run.as_ref().and_then(|run| run.luck_in_prizes(&contest.rubric, &disqualified))
    {
        let leads = luck.leads;
        return Err(refusal!(
            CONFLICT,
            "extra credit would rest on leads that could be luck: {leads}. Take any `finals` line out of the contest file, or raise `finals_matches`; then start the server again, and play the final again"
        ));
    }
    let request = ClassRequest {
        class: &class,
        earlier: &[],
        contest,
        seed: contest.seed.as_ref().expect("the folder's contest has a seed"),
        run: run.as_ref(),
        wants_feedback: false,
        sandbox: &app.sandbox,
    };
    let mut report = grade::grade_class(&request, notes)?;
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
        notes: grade.notes.iter().map(|note| note.text.clone()).collect(),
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
        files: files
            .iter()
            .filter(|(_, file)| file.is_some())
            .map(|(name, _)| name.to_string())
            .collect(),
        notes: notes.take(),
    };
    app.store.write(|db| {
        files.iter().try_for_each(|(name, file)| db.set_document(name, file.as_deref()))?;
        Summary::new(rows.grading_fingerprint(app)?, grading).save(db)
    })
}
