//! Fills in the files that a class was last given, where a command leaves their flags out.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tank_core::class::Class;
use tank_core::contest::Contest;
use tank_core::contest::seeds::{ClassFiles, GradingFlags, SeedFile};
use tank_core::import::export;
use tank_games::Seed;

use super::output;

pub(crate) struct Remembered {
    seed_file: SeedFile,
    files: ClassFiles,
}

impl Remembered {
    pub(crate) fn of(entries: &Path) -> Result<Self> {
        let seed_file = SeedFile::of_class(entries);
        Ok(Self { files: seed_file.files()?, seed_file })
    }

    pub(crate) fn contest(&self) -> Result<Option<PathBuf>> {
        self.recall("contest", &self.files.contest)
    }

    /// The same, with no word to the user.
    pub(crate) fn contest_path(&self) -> Option<&Path> {
        self.files.contest.as_deref()
    }

    /// Fills in the flags that are not given, unless `contest` names that sheet. Says if it did.
    pub(crate) fn fill_sheets(
        &self,
        contest: &Contest,
        teams: &mut Option<PathBuf>,
        overrides: &mut Option<PathBuf>,
    ) -> Result<bool> {
        let mut has_filled = false;
        for (flag, given, named, kept) in [
            ("teams", teams, &contest.teams, &self.files.teams),
            ("overrides", overrides, &contest.overrides, &self.files.overrides),
        ] {
            if given.is_none() && named.is_none() {
                *given = self.recall(flag, kept)?;
                has_filled |= given.is_some();
            }
        }
        Ok(has_filled)
    }

    /// It only says who is who, and an export is often deleted once it has been used.
    pub(crate) fn gradebook(&self) -> Option<PathBuf> {
        self.files.gradebook.clone().filter(|path| path.is_file())
    }

    /// A run that is gone is refused, since the appeal would lose its extra credit.
    pub(crate) fn last_grading(&self, given: &GradingFlags) -> Result<GradingFlags> {
        let kept = self.seed_file.last_grading()?;
        for (flag, given, kept) in
            [("run", &given.run, &kept.run), ("dictionary", &given.dictionary, &kept.dictionary)]
        {
            if let (None, Some(path)) = (given, kept) {
                ensure!(path.exists(), self.gone(flag, path));
            }
        }
        Ok(kept)
    }

    fn gone(&self, flag: &str, path: &Path) -> String {
        let (shown, list) = (path.display(), self.seed_file.path().display());
        format!(
            "this class was last given {shown}, which is gone; give --{flag}, or take that line out of {list}"
        )
    }

    fn recall(&self, flag: &str, kept: &Option<PathBuf>) -> Result<Option<PathBuf>> {
        if let Some(path) = kept {
            ensure!(path.is_file(), self.gone(flag, path));
            let (shown, list) = (path.display(), self.seed_file.path().display());
            output::note(format!(
                "Using --{flag} {shown}, as last time. To stop that, take its line out of {list}."
            ));
        }
        Ok(kept.clone())
    }
}

pub(crate) fn keep(entries: &Path, given: ClassFiles) {
    note_if_not_kept(SeedFile::of_class(entries).keep_files(given));
}

/// The same for a finished grading, with the flags that its appeals repeat.
pub(crate) fn keep_grading(entries: &Path, given: ClassFiles, seed: &Seed, flags: GradingFlags) {
    let file = SeedFile::of_class(entries);
    note_if_not_kept(file.keep_files(given).and_then(|()| file.keep_grading(seed, flags)));
}

/// A folder that cannot be written must not keep a class from being graded.
fn note_if_not_kept(kept: tank_core::error::Result<()>) {
    if let Err(error) = kept {
        output::note(format!("Give the same flags each time, since they cannot be kept: {error}"));
    }
}

/// The default rules, or those of another lab, would give an export other results than its server gave.
pub(crate) fn check_rules(class: &Class, file: Option<&Path>, has_rules: bool) -> Result<()> {
    let (name, fix) = (&class.name, "The lab's Grades page shows where that file is");
    ensure!(
        has_rules || !class.is_export,
        "{name} is a server's export; give its lab's contest file to --contest. {fix}"
    );
    // A pipe cannot be read again.
    if let Some((own, file)) = class.seed_sha256.as_ref().zip(file.filter(|file| file.is_file())) {
        ensure!(
            export::seed_sha256(&Contest::read(file)?).is_none_or(|given| given == *own),
            "{} has another seed than the lab that {name} is from; give that lab's contest file to --contest. {fix}",
            file.display()
        );
    }
    Ok(())
}
