//! The seeds that everybody knows, and the secret one that a class keeps.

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

    pub fn seed(&self) -> Result<Option<Seed>> {
        Ok(self.read()?.map(|stored| stored.seed))
    }

    /// Makes this the class's seed.
    pub fn keep(&self, seed: &Seed, progress: &dyn Progress) -> Result<()> {
        let earlier = match self.read()? {
            Some(stored) if stored.seed == *seed => return Ok(()),
            Some(stored) => [vec![stored.seed], stored.earlier].concat(),
            None => Vec::new(),
        };
        let keys = toml::to_string(&Stored { version: VERSION, seed: seed.clone(), earlier })?;
        let text = format!("# The secret seed of this class. Keep it from students.\n{keys}");
        files::save_private(&self.0, text.as_bytes())?;
        let shown = self.0.display();
        progress.note(format!("The class's secret seed is kept in {shown}, so grading it again gives the same results.").into());
        Ok(())
    }
}
