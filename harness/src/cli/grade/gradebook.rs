//! `--gradebook`: where the filled copy goes, and what the instructor is told about it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tank_core::grade::GradeReport;
use tank_core::gradebook::{ExtraCredit, FilledGradebook};
use tank_core::import::lms::EXTRA_CREDIT_TITLE;
use tank_core::outputs::save;
use tank_core::text::{counted, printable};

use super::Plan;
use crate::cli::output;

pub(crate) struct Destinations {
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
        plan.check_output(&path)?;
        if course.run.is_some() {
            plan.check_output(&extra_credit_path)?;
        }
        Ok(Some(Destinations { path, extra_credit_path }))
    }

    /// Saves the files, and tells of them in words that are safe to print.
    pub(crate) fn save(&self, report: &GradeReport, book: &FilledGradebook) -> Result<String> {
        let (filled, possible) = (&book.files, report.points_possible);
        let (shown, system) = (self.path.display(), filled.system);
        let mut lines = left_out(book);
        lines.push(String::new());
        if let Some(title) = &filled.column {
            save(&self.path, &filled.csv)?;
            let cells = counted(filled.cells, "grade", "grades");
            let scaled = filled.maximum.filter(|&maximum| maximum != possible);
            let scaled =
                scaled.map(|most| format!(", scaled from {possible} points to its {most}"));
            let scaled = scaled.unwrap_or_default();
            lines.push(format!("Wrote {shown} for {system}: {cells} in {title:?}{scaled}."));
            let changed = counted(filled.changed_cells, "changed grade", "changed grades");
            lines.push(format!("{} Expect it to report {changed}.", system.import_steps()));
            if filled.maximum.is_none() {
                lines.push(format!(
                    "The gradebook gives no maximum, so the points are out of {possible}. Check that the assignment is too."
                ));
            }
        } else if !system.has_worksheet() {
            save(&self.path, &filled.csv)?;
            lines.push(format!(
                "Wrote {shown} for {system}, with only the extra credit. {}",
                system.import_steps()
            ));
        }
        match &filled.extra_credit {
            Some(ExtraCredit::File { csv, most }) => {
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
        if !book.remarks.kept.is_empty() {
            lines.push("To overwrite the grades that were kept, add --replace.".into());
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
