//! `--gradebook`: where the filled copy goes, and what the instructor is told about it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tank_core::files::save;
use tank_core::grade::GradeReport;
use tank_core::gradebook::{ExtraCredit, FilledGradebook, outputs};
use tank_core::import::lms::EXTRA_CREDIT_TITLE;
use tank_core::text::{counted, printable};

use super::Plan;
use crate::cli::{destination, output};

pub(crate) struct Destinations {
    export: PathBuf,
    path: PathBuf,
    extra_credit_path: PathBuf,
}

/// `grades.csv` and `filled` give `grades-filled.csv`.
fn beside(path: &Path, word: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{word}.csv"));
    path.with_file_name(name)
}

impl Destinations {
    pub(crate) fn of(plan: &Plan<'_>) -> Result<Option<Self>> {
        let course = &plan.args.course;
        let Some(export) = &course.gradebook else { return Ok(None) };
        let path = course.csv.clone().unwrap_or_else(|| beside(export, "filled"));
        let extra_credit_path =
            if course.extra_only { path.clone() } else { beside(&path, "extra-credit") };
        plan.check_output(Some(&path))?;
        let is_own_file = course.run.is_some() && extra_credit_path != path;
        plan.check_output_of(destination::EXTRA_CREDIT, is_own_file.then_some(&extra_credit_path))?;
        Ok(Some(Destinations { export: export.clone(), path, extra_credit_path }))
    }

    /// Saves the files, and tells of them in words that are safe to print.
    pub(crate) fn save(&self, report: &GradeReport, book: &FilledGradebook) -> Result<String> {
        let (filled, possible) = (&book.files, report.points_possible);
        let (shown, system) = (self.path.display(), filled.system);
        if system.has_worksheet() && filled.column.is_none() {
            destination::check(&self.path, destination::EXTRA_CREDIT, &[])?;
        } else {
            outputs::check_nothing_lost(&self.path, &self.export, filled)?;
        }
        let mut lines = left_out(book);
        lines.push(String::new());
        if let Some(title) = &filled.column {
            save(&self.path, &filled.csv)?;
            let cells = counted(filled.cells, "grade", "grades");
            let scaled = filled.maximum.filter(|&maximum| maximum != possible);
            let scaled =
                scaled.map(|most| format!(", scaled from {possible} points to its {most}"));
            let scaled = scaled.unwrap_or_default();
            lines.push(format!("Wrote {shown} for {system:?}: {cells} in {title:?}{scaled}."));
            if filled.maximum.is_none() {
                lines.push(format!(
                    "The gradebook gives no maximum, so the points are out of {possible}."
                ));
            }
        } else if !system.has_worksheet() {
            save(&self.path, &filled.csv)?;
            lines
                .push(format!("Wrote {shown} for {system:?}, with the lab's grades as they were."));
        }
        match &filled.extra_credit {
            Some(ExtraCredit::File { csv, most }) => {
                destination::check(&self.extra_credit_path, destination::EXTRA_CREDIT, &[])?;
                save(&self.extra_credit_path, csv)?;
                lines.extend([
                    format!("Wrote {}. Do not let Moodle's import make a new item of it: that would be out of 100, and no extra credit.", self.extra_credit_path.display()),
                    format!("First add a grade item {EXTRA_CREDIT_TITLE:?} with a maximum of at least {most}, and tick \"Extra credit\". Then import the file"),
                    "under Grades, matching by email address, and map its last column to that item.".into(),
                ]);
            }
            Some(ExtraCredit::Column(title)) => {
                lines
                    .push(format!("Extra credit is in {title:?}; --extra-column chooses another."));
            }
            Some(ExtraCredit::Withheld(why)) => {
                output::warn(format!("no file of extra credit was written: {why}"))
            }
            None => {}
        }
        if filled.has_title_rows {
            output::warn(
                "the gradebook has rows above its header; delete them before you upload it",
            );
        }
        Ok(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))
    }
}

fn left_out(book: &FilledGradebook) -> Vec<String> {
    let mut lines = Vec::new();
    for (title, names) in book.lists() {
        lines.extend([String::new(), format!("{title}:")]);
        lines.extend(names.iter().map(|name| format!("  {name}")));
    }
    lines
}
