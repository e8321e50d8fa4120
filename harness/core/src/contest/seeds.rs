//! The seeds that everybody knows, and the file in which a class keeps its secret one.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tank_games::Seed;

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

    /// Those in the class's folder are named from it, so that the folder can be moved. A pipe
    /// cannot be read again, and a class that has no seed yet keeps nothing.
    pub fn keep_files(&self, mut given: ClassFiles) -> Result<()> {
        let Some(mut stored) = self.read_own()? else { return Ok(()) };
        let (before, folder) =
            (stored.files.clone(), fs_err::canonicalize(self.folder().join("."))?);
        for (kept, given) in stored.files.each().into_iter().zip(given.each()) {
            if let Some(path) = given.take().filter(|path| path.is_file()) {
                let path = fs_err::canonicalize(path)?;
                *kept = Some(path.strip_prefix(&folder).unwrap_or(&path).into());
            }
        }
        if stored.files == before { Ok(()) } else { self.write(&stored) }
    }

    pub fn seed(&self) -> Result<Option<Seed>> {
        Ok(self.read()?.map(|stored| stored.seed))
    }

    /// Makes this the class's seed.
    pub fn keep(&self, seed: &Seed, progress: &dyn Progress) -> Result<()> {
        let (earlier, files) = match self.read()? {
            Some(stored) if stored.seed == *seed => return Ok(()),
            Some(stored) => ([vec![stored.seed], stored.earlier].concat(), stored.files),
            None => Default::default(),
        };
        self.write(&Stored { version: VERSION, seed: seed.clone(), earlier, files })?;
        let shown = self.0.display();
        progress.note(format!("The class's secret seed is kept in {shown}, so grading it again gives the same results.").into());
        Ok(())
    }
}
