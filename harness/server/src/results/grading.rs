//! Grading the class on the secret seed.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use tank_core::grade::{
    self, ClassRequest, ExtraCredit, FilledGradebook, Grade, GradeReport, GradebookRequest, explain,
};
use tank_core::lms::Columns;
use tank_core::text::shell_word;

use super::{DOWNLOADS, FINAL_SUMMARY, GRADING_SUMMARY, Inputs, Notes, SHEETS, summary};
use crate::app::App;
use crate::clock;
use crate::error::{Result, refusal};
use crate::export::Export;
use crate::store::Db;

/// Empty text is no choice.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Choices {
    column: String,
    extra_column: String,
    /// By the final's ranks.
    extra_credit: bool,
}

pub(super) fn fingerprint(app: &App, db: &Db<'_>, export: &Export) -> Result<String> {
    let [gradebook, overrides] = SHEETS.map(|name| db.document(name));
    let parts = [
        export.fingerprint().into_bytes(),
        export.teams_file.clone(),
        gradebook?.unwrap_or_default(),
        overrides?.unwrap_or_default(),
        format!("{:?}", app.lab.contest()).into_bytes(),
    ];
    Ok(tank_arena::sha256_hex(parts.map(|part| tank_arena::sha256_hex(&part)).concat().as_bytes()))
}

pub(crate) fn are_grades_stale(app: &App, db: &Db<'_>) -> Result<bool> {
    Ok(summary(db, GRADING_SUMMARY)?["fingerprint"] != fingerprint(app, db, &Export::of(db)?)?)
}

pub(crate) fn start_grading(app: &Arc<App>, choices: Choices) -> Result<()> {
    let inputs = Inputs::write(app)?;
    let ranked = app.store.read(|db| summary(db, FINAL_SUMMARY))?;
    if choices.extra_credit && ranked["fingerprint"] != inputs.finals_fingerprint {
        return Err(refusal!(
            CONFLICT,
            "extra credit needs a final of the bots and the rules that count now; play the final first"
        ));
    }
    super::start(app, "Grading", move |app, notes| grade(app, &inputs, choices, notes))
}

fn grade(app: &App, inputs: &Inputs, choices: Choices, notes: &Notes) -> Result<()> {
    let abandoned = app.store.read(|db| db.abandoned_teams())?;
    if !abandoned.is_empty() {
        notes.add(format!(
            "These teams have versions and no member, so they are not graded: {}.",
            abandoned.join(", ")
        ));
    }
    let chosen = |title: String| Some(title.trim().to_owned()).filter(|it| !it.is_empty());
    let extra = chosen(choices.extra_column).filter(|_| choices.extra_credit);
    let columns = Columns { lab: chosen(choices.column), extra, ..Columns::default() };
    let request = ClassRequest {
        entries: inputs.entries(),
        earlier: Vec::new(),
        contest: inputs.contest.clone(),
        seed: inputs.contest.seed.clone().expect("the folder's contest has a seed"),
        gradebook: inputs.gradebook.clone().map(|export| GradebookRequest { export, columns }),
        run: choices.extra_credit.then(|| app.folder.final_run()),
        only: None,
        wants_feedback: false,
        options: app.options.clone(),
    };
    let report = grade::grade_class(&request, notes).map_err(|error| inputs.told(error))?;

    let appeal = |grade: &Grade| {
        let [seed, name] = [report.seed.as_str(), &grade.name].map(shell_word);
        format!(
            "harness grade export.zip --game {} --contest contest.toml --seed {seed} --only {name}",
            report.game
        )
    };
    let upload = report.gradebook.as_ref().map(|book| &book.upload);
    let extra_credit = upload.and_then(|upload| match &upload.extra_credit {
        Some(ExtraCredit::File { csv, .. }) => Some(csv.clone()),
        Some(ExtraCredit::Withheld(why)) => {
            notes.add(format!("There is no file of extra credit: {why}."));
            None
        }
        _ => None,
    });
    let files = [
        Some(report.to_csv(appeal)?),
        Some(serde_json::to_vec_pretty(&report)?),
        upload.map(|it| it.csv.clone()),
        extra_credit,
    ];
    let made =
        DOWNLOADS.iter().zip(&files).filter(|(_, file)| file.is_some()).map(|(name, _)| name);
    let mut summary = summarise(&report, &inputs.export);
    summary["files"] = json!(Vec::from_iter(made));
    summary["notes"] = json!(Vec::from_iter(notes.take().iter().map(|note| inputs.plain(note))));
    summary["fingerprint"] = json!(inputs.fingerprint);
    app.store.write(|db| {
        DOWNLOADS
            .iter()
            .zip(&files)
            .try_for_each(|(name, file)| db.set_document(name, file.as_deref()))?;
        db.set_document(GRADING_SUMMARY, Some(&serde_json::to_vec(&summary)?))
    })
}

fn summarise(report: &GradeReport, export: &Export) -> Value {
    let row = |grade: &Grade| {
        let version =
            export.bots.iter().find(|(team, _)| team.name == grade.name).map(|(_, it)| it.number);
        json!({
            "name": grade.name,
            "version": version,
            "status": grade.lab.status.word(),
            "result": explain::brief(&grade.lab),
            "points": grade.points,
            "extra_credit": grade.extra_credit,
            "late": grade.late,
            "notes": grade.notes,
        })
    };
    json!({
        "time": clock::rfc_3339(clock::now()),
        "points_possible": report.points_possible,
        "grades": Vec::from_iter(report.grades.iter().map(row)),
        "flags": report.flags,
        "lists": report.gradebook.as_ref().map(FilledGradebook::lists).unwrap_or_default(),
        "column": report.gradebook.as_ref().map(|book| &book.upload.column),
    })
}
