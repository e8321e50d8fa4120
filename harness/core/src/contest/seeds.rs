//! The seeds that everybody knows, and the file in which a class keeps its secret one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tank_games::tank::Preset;
use tank_games::{Game, Seed};

use crate::error::{Context, Result, ensure};
use crate::files::{self, Input};
use crate::message::message;
use crate::progress::Progress;

/// The seed of grading and comparing one bot when none is given. It is public, so a bot can be fitted to it.
pub const PRACTICE_SEED: &str = "practice";
/// These stood in manuals and in example contest files, from which people copied them.
const PRINTED: [&str; 5] =
    ["SECRET", "keep this secret", "classic-example", "snark-example", "atlas-example"];
const VERSION: u32 = 1;
const FILE: Input = Input { noun: "seed file", max_mib: 1, fix: "move it away" };

/// 64 bits from the system: too many for a bot to guess from its own random numbers.
pub fn fresh_seed() -> Result<Seed> {
    let bits =
        getrandom::u64().with_context(|| message!("cannot draw a seed; give one with "[Seed]));
    Ok(Seed::new(format!("{:016x}", bits?)))
}

/// Whether students can read it in an example, though it looks like a secret.
pub fn is_printed(seed: &Seed) -> bool {
    PRINTED.contains(&seed.as_str())
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    seed: Seed,
    /// So that trying another seed never loses the one that grades were given on.
    #[serde(default)]
    earlier: Vec<Seed>,
    #[serde(default)]
    files: ClassFiles,
    #[serde(default)]
    last_grading: GradingFlags,
}

/// What a class was last given, so that a forgotten flag changes no result.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassFiles {
    pub contest: Option<PathBuf>,
    pub teams: Option<PathBuf>,
    pub overrides: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
}

impl ClassFiles {
    fn each(&mut self) -> [&mut Option<PathBuf>; 4] {
        [&mut self.contest, &mut self.teams, &mut self.overrides, &mut self.gradebook]
    }
}

/// What a grading was told besides its seed and the class's files. Only an appeal repeats these,
/// so that a trial with a few matches never decides the real grades.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct GradingFlags {
    pub game: Option<Game>,
    pub preset: Option<Preset>,
    pub max_ticks: Option<u32>,
    pub fuel: Option<u64>,
    pub grid_size: Option<u32>,
    pub shots: Option<u32>,
    pub dictionary: Option<PathBuf>,
    pub matches: Option<u32>,
    pub run: Option<PathBuf>,
}

impl GradingFlags {
    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        self.dictionary.iter_mut().chain(&mut self.run)
    }
}

/// It lies beside a class's folder or zip, since students may be able to look inside that.
pub struct SeedFile(PathBuf);

impl SeedFile {
    pub fn of_class(entries: &Path) -> Self {
        let mut path = match entries.file_name() {
            Some(_) => entries.components().collect::<PathBuf>(),
            None => entries.canonicalize().unwrap_or_else(|_| entries.into()),
        }
        .into_os_string();
        path.push(".seed");
        SeedFile(path.into())
    }

    fn read(&self) -> Result<Option<Stored>> {
        if !self.0.exists() {
            return Ok(None);
        }
        let shown = self.0.display();
        ensure!(files::is_own(&self.0)?, invalid: "{shown} belongs to another user, so its seed may be no secret; give " [Seed]);
        let stored: Stored = toml::from_str(&FILE.read_text(&self.0)?).ok().with_context(|| {
            format!(
                "{shown} should keep the class's seed, and is damaged; restore it, or move it away"
            )
        })?;
        ensure!(stored.version <= VERSION, "{shown} is from a newer harness; install that one");
        Ok(Some(stored))
    }

    fn write(&self, stored: &Stored) -> Result<()> {
        let keys = toml::to_string(stored)?;
        let text = format!("# The secret seed of this class. Keep it from students.\n{keys}");
        files::save_private(&self.0, text.as_bytes())
    }

    /// Another user's file could name anything, so it counts for nothing here.
    fn read_own(&self) -> Result<Option<Stored>> {
        if self.0.exists() && files::is_own(&self.0)? { self.read() } else { Ok(None) }
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(Path::new(""))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn files(&self) -> Result<ClassFiles> {
        let mut files = self.read_own()?.map(|stored| stored.files).unwrap_or_default();
        files.each().into_iter().flatten().for_each(|path| *path = self.folder().join(&path));
        Ok(files)
    }

    /// A path in the class's folder is named from it, so that the folder can be moved.
    fn name_of(&self, path: &Path) -> Result<PathBuf> {
        let (path, folder) =
            (fs_err::canonicalize(path)?, fs_err::canonicalize(self.folder().join("."))?);
        Ok(path.strip_prefix(&folder).unwrap_or(&path).into())
    }

    /// A pipe cannot be read again, and a class that has no seed yet keeps nothing.
    pub fn keep_files(&self, mut given: ClassFiles) -> Result<()> {
        let Some(mut stored) = self.read_own()? else { return Ok(()) };
        let before = stored.files.clone();
        for (kept, given) in stored.files.each().into_iter().zip(given.each()) {
            if let Some(path) = given.take().filter(|path| path.is_file()) {
                *kept = Some(self.name_of(&path)?);
            }
        }
        if stored.files == before { Ok(()) } else { self.write(&stored) }
    }

    pub fn last_grading(&self) -> Result<GradingFlags> {
        let mut flags = self.read_own()?.map(|stored| stored.last_grading).unwrap_or_default();
        flags.paths().for_each(|path| *path = self.folder().join(&path));
        Ok(flags)
    }

    /// A grading on another seed than the class's own is a trial, which nobody appeals against.
    pub fn keep_grading(&self, seed: &Seed, mut flags: GradingFlags) -> Result<()> {
        let Some(stored) = self.read_own()?.filter(|stored| stored.seed == *seed) else {
            return Ok(());
        };
        for path in flags.paths() {
            *path = self.name_of(path)?;
        }
        if stored.last_grading == flags {
            return Ok(());
        }
        self.write(&Stored { last_grading: flags, ..stored })
    }

    pub fn seed(&self) -> Result<Option<Seed>> {
        Ok(self.read()?.map(|stored| stored.seed))
    }

    /// Makes this the class's seed.
    pub fn keep(&self, seed: &Seed, progress: &dyn Progress) -> Result<()> {
        let (earlier, files, last_grading) = match self.read()? {
            Some(stored) if stored.seed == *seed => return Ok(()),
            Some(Stored { seed, earlier, files, last_grading, .. }) => {
                ([vec![seed], earlier].concat(), files, last_grading)
            }
            None => Default::default(),
        };
        self.write(&Stored { version: VERSION, seed: seed.clone(), earlier, files, last_grading })?;
        let shown = self.0.display();
        progress.note(format!("The class's secret seed is kept in {shown}, so grading it again gives the same results.").into());
        Ok(())
    }
}
