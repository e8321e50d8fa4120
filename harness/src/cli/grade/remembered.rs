//! What a grading tells its class, and what a later command takes back from it.

use anyhow::Result;
use tank_core::contest::seeds::{ClassFiles, GradingFlags};
use tank_core::files::has_extension;

use super::{Args, MatchesArg};
use crate::cli::class_files::Remembered;
use crate::cli::flags::{fill, shell_flag};
use crate::cli::output;
use crate::cli::tournament::contest_as_entries;

impl Args {
    pub(super) fn recall(&mut self) -> Result<()> {
        let from_file = contest_as_entries(&self.subject, &self.rules)?;
        let remembered =
            Remembered::of(from_file.as_ref().map_or(&self.subject, |(_, entries)| entries))?;
        if from_file.is_none() && self.rules.contest.is_none() {
            self.rules.contest = remembered.contest()?;
        }
        let contest = from_file.map_or_else(|| self.rules.contest_file(), |(own, _)| Ok(own))?;
        let course = &mut self.course;
        let has_sheets =
            remembered.fill_sheets(&contest, &mut course.teams, &mut course.overrides)?;
        if has_sheets || course.only.is_some() {
            course.earlier_gradebook = remembered.gradebook();
        }
        // A printed command has its seed and all its flags, and stands for the grading that printed it.
        if course.only.is_some() && self.seed.is_none() {
            self.repeat(&remembered.last_grading(&self.grading_flags())?);
        }
        Ok(())
    }

    fn repeat(&mut self, last: &GradingFlags) {
        let rules = self.rules.fill_from(last).as_flags();
        let matches = MatchesArg { matches: fill(&mut self.matches.matches, &last.matches) };
        let run = fill(&mut self.course.run, &last.run)
            .map(|run| format!(" {}", shell_flag("run", &run.display().to_string())));
        let taken = format!("{rules}{}{}", matches.as_flag(), run.unwrap_or_default());
        if !taken.is_empty() {
            output::note(format!("Using{taken}, as in the class's last grading."));
        }
    }

    pub(super) fn class_files(&self) -> ClassFiles {
        let as_subject = Some(self.subject.clone()).filter(|path| has_extension(path, "toml"));
        ClassFiles {
            contest: self.rules.contest.clone().or(as_subject),
            teams: self.course.teams.clone(),
            overrides: self.course.overrides.clone(),
            gradebook: self.course.gradebook.clone(),
        }
    }

    pub(super) fn grading_flags(&self) -> GradingFlags {
        let (matches, run) = (self.matches.matches, self.course.run.clone());
        GradingFlags { matches, run, ..self.rules.for_appeals() }
    }
}
