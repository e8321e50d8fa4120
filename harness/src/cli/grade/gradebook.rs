//! `--gradebook`: where the filled copy goes, and what the instructor is told about it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::{Plan, save};
use crate::cli::output;
use crate::course::{Columns, EXTRA_CREDIT_TITLE, Filled, Gradebook, Matching, System};
use crate::entries::Entry;
use crate::grade::{Grade, Grader};
use crate::text::{counted, printable};

pub struct Book {
    gradebook: Gradebook,
    matching: Matching,
    path: PathBuf,
    extra_credit_path: PathBuf,
}

/// `grades.csv` and `filled` give `grades-filled.csv`.
fn beside(path: &Path, word: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{word}.csv"));
    path.with_file_name(name)
}

impl Book {
    pub fn open(plan: &Plan<'_>, entries: &[Entry]) -> Result<Option<Self>> {
        let course = &plan.args.course;
        let Some(export) = &course.gradebook else { return Ok(None) };
        let (lab, extra) = (course.column.as_deref(), course.extra_column.as_deref());
        let gradebook =
            Gradebook::read(export, Columns { lab, extra, extra_only: course.extra_only })?;
        let matching = gradebook
            .match_entries(entries)
            .with_context(|| format!("cannot fill {}", export.display()))?;
        let path = course.csv.clone().unwrap_or_else(|| beside(export, "filled"));
        let extra_credit_path =
            if course.extra_only { path.clone() } else { beside(&path, "extra-credit") };
        plan.check_output(Some(&path))?;
        plan.check_output(course.run.as_ref().map(|_| extra_credit_path.as_path()))?;
        Ok(Some(Book { gradebook, matching, path, extra_credit_path }))
    }

    pub fn says_late(&self, entry: &str) -> bool {
        self.matching.late.iter().any(|late| late == entry)
    }

    pub fn marks_late(&self) -> bool {
        !self.matching.late.is_empty()
    }

    pub fn unmatched(&self) -> Value {
        json!({
            "students_without_submission": self.matching.students_without_submission,
            "submissions_without_student": self.matching.submissions_without_student,
        })
    }

    /// Saves the files, and gives an account of them that is safe to print.
    pub fn fill(&self, grader: &Grader<'_>, grades: &[Grade]) -> Result<String> {
        let (book, possible) = (&self.gradebook, grader.possible);
        let filled = book.fill(&self.matching, grades, possible)?;
        let (shown, system) = (self.path.display(), book.system);
        let mut lines = self.left_out(&filled);
        lines.push(String::new());
        if let Some(title) = book.column_title() {
            save(&self.path, &filled.csv)?;
            let cells = counted(filled.cells, "grade", "grades");
            let scaled = book.maximum.filter(|&maximum| maximum != possible);
            let scaled =
                scaled.map(|most| format!(", scaled from {possible} points to its {most}"));
            let scaled = scaled.unwrap_or_default();
            lines.push(format!("Wrote {shown} for {system:?}: {cells} in {title:?}{scaled}."));
            if book.maximum.is_none() {
                lines.push(format!(
                    "The gradebook gives no maximum, so the points are out of {possible}."
                ));
            }
        } else if system == System::Canvas {
            save(&self.path, &filled.csv)?;
            lines.push(format!("Wrote {shown} for Canvas, with the lab's grades as they were."));
        }
        if let Some(file) = &filled.extra_credit_csv {
            save(&self.extra_credit_path, file)?;
            let shown = self.extra_credit_path.display();
            lines.push(format!("Wrote {shown}; import it under Grades, as an item of its own."));
        } else if grades.iter().any(|grade| grade.extra_credit.is_some()) {
            let title = book.extra_column_title().unwrap_or(EXTRA_CREDIT_TITLE);
            lines.push(format!("Extra credit is in {title:?}; --extra-column chooses another."));
        }
        if book.has_title_rows() {
            output::warn(
                "the gradebook has rows above its header; delete them before you upload it",
            );
        }
        Ok(lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"))
    }

    fn left_out(&self, filled: &Filled) -> Vec<String> {
        let Matching { students_without_submission, submissions_without_student, .. } =
            &self.matching;
        let lists = [
            ("Students without a submission, left as they were", students_without_submission),
            ("Submissions without a student", submissions_without_student),
            ("Not graded, left as they were", &filled.not_graded),
            ("Excused, left as they were", &filled.excused),
            ("Had another grade, which was replaced", &filled.replaced),
        ];
        let mut lines = Vec::new();
        for (title, names) in lists.iter().filter(|(_, names)| !names.is_empty()) {
            lines.extend([String::new(), format!("{title}:")]);
            lines.extend(names.iter().map(|name| format!("  {name}")));
        }
        lines
    }
}
