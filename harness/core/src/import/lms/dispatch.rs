//! Asks the right course system's file.

use std::path::Path;

use super::gradebook::{Claim, Gradebook, students_by_login};
use super::system::System;
use super::target::{Columns, Target};
use super::upload::Upload;
use super::{blackboard, brightspace, canvas, moodle, moodle_gradebook};
use crate::class::Person;
use crate::error::{Context, Result, bail, ensure};
use crate::import::people::Directory;
use crate::sheet::{Row, Sheet, SheetFile};

/// The ways to read a path as an upload, the likeliest first. Only Canvas's names have several.
pub(crate) fn readings(path: &str) -> Vec<Upload> {
    let sure = moodle::upload(path)
        .or_else(|| blackboard::upload(path))
        .or_else(|| brightspace::upload(path));
    sure.map_or_else(
        || canvas::readings(path.rsplit('/').next().unwrap_or(path)),
        |only| vec![only],
    )
}

impl Upload {
    /// What a teams file may call the uploader, besides the name and the id.
    pub(crate) fn logins(&self) -> Vec<&str> {
        match self.system {
            System::Blackboard => blackboard::usernames(&self.name, usize::MAX).collect(),
            _ => Vec::new(),
        }
    }

    /// Without a worksheet, nothing says how many students share Moodle's folder that has no id.
    pub(crate) fn doubt_of_owner(&self) -> Option<String> {
        (self.system == System::Moodle && self.id.is_none()).then(|| moodle::catch_all(&self.name))
    }

    /// Only where a system numbers a file that is handed in again, and gives each file a time of its own.
    pub(crate) fn name_before_renumbering(&self) -> Option<String> {
        (self.system == System::Canvas).then(|| canvas::without_resubmission_number(&self.file))
    }
}

fn system_of(rows: &[Row]) -> Option<System> {
    match &rows[0] {
        header if blackboard::is_header(header) => Some(System::Blackboard),
        header if brightspace::is_header(header) => Some(System::Brightspace),
        header if moodle_gradebook::is_header(header) => Some(System::MoodleGradebook),
        header if canvas::is_header(header) => Some(System::Canvas),
        _ => moodle::is_header(rows).then_some(System::Moodle),
    }
}

/// Whether the file is surely a course system's, and not one of grades that the harness wrote.
pub fn is_gradebook(file: &SheetFile) -> bool {
    let is_theirs = |(sheet, header): (Sheet, Option<usize>)| {
        header.is_some() && sheet.rows[0].find(&["appeal"]).is_none()
    };
    Sheet::read(&file.bytes, &|rows| system_of(rows).is_some()).is_ok_and(is_theirs)
}

impl Gradebook {
    pub fn open(path: &Path) -> Result<Self> {
        Self::read(
            &SheetFile::read(path)
                .with_context(|| format!("cannot use the gradebook {}", path.display()))?,
        )
    }

    pub fn read(file: &SheetFile) -> Result<Self> {
        Self::parse(file).with_context(|| format!("cannot use the gradebook {}", file.name))
    }

    fn parse(file: &SheetFile) -> Result<Self> {
        let (sheet, header) = Sheet::read(&file.bytes, &|rows| system_of(rows).is_some())?;
        let found = header.and_then(|at| Some((at, system_of(&sheet.rows[at..])?)));
        let (header, system) = found.context(
            "it has neither Canvas's header (Student, ID, ...) nor Moodle's (Identifier, ...), nor Blackboard's \
            or Brightspace's; give the gradebook's export, or the grading worksheet of the Moodle assignment",
        )?;
        let students = match system {
            System::Canvas => canvas::students(&sheet, header),
            System::Moodle => moodle::students(&sheet, header),
            System::MoodleGradebook => moodle_gradebook::students(&sheet, header),
            System::Blackboard | System::Brightspace => students_by_login(&sheet, header),
        }?;
        let mut directory = Directory::default();
        for student in &students {
            let name =
                student.name.clone().unwrap_or_else(|| format!("Participant {}", student.id));
            let (course_id, aliases) = (Some(student.id.clone()), student.aliases.clone());
            directory.add(Person { id: 0, name, course_id, aliases, is_enrolled: true });
        }
        Ok(Gradebook { system, sheet, header, students, directory, name: file.name.clone() })
    }

    pub(crate) fn target(&self, wanted: &Columns) -> Result<Target> {
        ensure!(!wanted.comments || self.system == System::Moodle, invalid: "only Moodle's worksheet has a column for comments; leave out " [Comments]);
        let target = match self.system {
            System::Canvas => canvas::target(self, wanted),
            System::Moodle => moodle::target(self, wanted),
            System::MoodleGradebook => moodle_gradebook::target(self, wanted),
            System::Blackboard => blackboard::target(self, wanted),
            System::Brightspace => brightspace::target(self, wanted),
        };
        target.with_context(|| format!("cannot use the gradebook {}", self.name))
    }

    /// Drops those readings of each file's name that do not fit.
    pub(crate) fn settle(&self, files: &mut [&mut Vec<Upload>]) {
        if self.system == System::Canvas {
            canvas::settle(self, files);
        }
    }

    /// One for each upload.
    pub(crate) fn claims(&self, uploads: &[&Upload]) -> Result<Vec<Claim>> {
        let claims = || match self.system {
            ours if let Some(Upload { system, name, .. }) =
                uploads.iter().find(|upload| upload.system != ours.of_downloads()) =>
            {
                bail!(
                    "the submissions are from {system}, as {name:?} shows, but the gradebook is from {ours}; give {system}'s"
                )
            }
            System::Canvas => canvas::claims(self, uploads),
            System::Moodle => Ok(moodle::claims(self, uploads)),
            System::MoodleGradebook => Ok(moodle_gradebook::claims(self, uploads)),
            System::Blackboard => Ok(blackboard::claims(self, uploads)),
            System::Brightspace => Ok(brightspace::claims(self, uploads)),
        };
        claims().with_context(|| self.cannot_fill())
    }

    /// For when there is no teams file.
    pub(crate) fn check_no_groups(&self, uploads: &[&Upload]) -> Result<()> {
        match self.system {
            System::Canvas => canvas::check_no_groups(self, uploads),
            System::MoodleGradebook => moodle_gradebook::check_no_groups(self, uploads),
            _ => Ok(()),
        }
    }
}

/// Why the names of these uploads, and the gradebook if there is one, do not say who was late.
pub(crate) fn doubt_of_lateness(uploads: &[&Upload], book: Option<&Gradebook>) -> Option<String> {
    let has_worksheet = book.is_some_and(|book| book.system.has_worksheet());
    uploads.iter().find_map(|upload| match upload.system {
System::Canvas => None,
System::Moodle if has_worksheet => None,
System::Moodle => Some("only the assignment's grading worksheet says who was late; give that as the gradebook".into()),
other => Some(format!("a download from {other} does not say who was late; put the bots in a plain folder with .late marks")),
})
}
