//! The one folder that is all of a server's state.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use tank_core::contest::{self, Contest, PRACTICE_SEED};
use tank_games::TankRules;

use crate::error::{Result, invalid, refusal};
use crate::store::{self, StoredFile};
use crate::tokens;

const LOCK: &str = "lock";
const DATABASE: &str = "lab.sqlite";
const CONTEST: &str = "contest.toml";
const TOKEN: &str = "instructor.token";
const FILES: &str = "files";
const FINAL: &str = "final";
/// For what is being written. It is emptied at each start.
const SCRATCH: &str = "scratch";
const MIN_TOKEN_CHARS: usize = 20;

pub(crate) struct Folder {
    root: PathBuf,
    /// The system frees it when the process ends, however that happens.
    _lock: File,
}

/// It holds the secret seed and every team's bot.
fn make_private(folder: &Path) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    #[cfg(unix)]
    fs_err::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

fn is_empty(folder: &Path) -> bool {
    let is_made_by_system = |file: std::fs::DirEntry| file.file_name() == "lost+found";
    !folder.exists() || folder.read_dir().is_ok_and(|files| files.flatten().all(is_made_by_system))
}

impl Folder {
    pub(crate) fn claim(root: &Path) -> Result<Self> {
        let shown = root.display();
        if is_empty(root) {
            make_private(root)?;
        } else if ![LOCK, DATABASE].iter().any(|name| root.join(name).is_file()) {
            return Err(invalid!(
                "{shown} is not empty, and is no server's folder; give a new one"
            ));
        }
        let lock =
            fs_err::OpenOptions::new().create(true).append(true).open(root.join(LOCK))?.into_file();
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal!(
                CONFLICT,
                "another server is using {shown}; stop that one first, or give another folder"
            ),
            TryLockError::Error(error) => error.into(),
        })?;
        let _ = std::fs::remove_dir_all(root.join(SCRATCH));
        for folder in [FILES, SCRATCH] {
            fs_err::create_dir_all(root.join(folder))?;
        }
        Ok(Folder { root: root.into(), _lock: lock })
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.root.join(DATABASE)
    }

    pub(crate) fn contest_file(&self) -> PathBuf {
        self.root.join(CONTEST)
    }

    pub(crate) fn token_file(&self) -> PathBuf {
        self.root.join(TOKEN)
    }

    pub(crate) fn final_run(&self) -> PathBuf {
        self.root.join(FINAL)
    }

    /// Returns once the file and its name are on disk. Only this user can read it.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let parent = path.parent().unwrap_or(&self.root);
        fs_err::create_dir_all(parent)?;
        let mut file = tempfile::NamedTempFile::new_in(self.root.join(SCRATCH))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failed| failed.error)?;
        #[cfg(unix)]
        File::open(parent)?.sync_all()?;
        Ok(())
    }

    fn path_of(&self, sha256: &str, extension: &str) -> PathBuf {
        self.root.join(FILES).join(format!("{sha256}.{extension}"))
    }

    /// Files are named by their content, and are never changed or removed. Gives the SHA-256.
    pub(crate) fn keep(&self, bytes: &[u8], extension: &str) -> Result<String> {
        let sha256 = tank_arena::sha256_hex(bytes);
        let path = self.path_of(&sha256, extension);
        if std::fs::read(&path).ok().is_none_or(|held| held != bytes) {
            self.write(&path, bytes)?;
        }
        Ok(sha256)
    }

    pub(crate) fn read(&self, file: &StoredFile) -> Result<Vec<u8>> {
        let bytes = fs_err::read(self.path_of(&file.sha256, file.format.extension()))?;
        if tank_arena::sha256_hex(&bytes) != file.sha256 {
            return Err(refusal!(
                INTERNAL_SERVER_ERROR,
                "the stored file {} is damaged; hand it in again, or restore it from a backup",
                file.sha256
            ));
        }
        Ok(bytes)
    }

    /// The folder's own. `given` becomes that at the first start.
    pub(crate) fn contest(&self, given: Option<Contest>) -> Result<Contest> {
        let path = self.contest_file();
        let shown = path.display();
        let is_given = given.is_some();
        let mut wanted = given.unwrap_or_default();
        if wanted.tank_keys.stuck_ticks.is_none() {
            wanted.rules.tank.stuck_ticks = TankRules::SUGGESTED_STUCK_TICKS;
        }
        if !path.exists() {
            if self.database().exists() {
                return Err(invalid!(
                    "{shown} is missing, and held the rules and the seed; restore it from a backup"
                ));
            }
            if wanted.seed.as_ref().is_some_and(|seed| seed.as_str() == PRACTICE_SEED) {
                return Err(invalid!(
                    "the contest file's seed is the public one; take that line out, and a secret one is drawn"
                ));
            }
            wanted.seed = Some(wanted.seed.map_or_else(contest::fresh_seed, Ok)?);
            // The contest file comes last, since it says that the rest is there.
            for (name, bytes) in wanted.self_contained(true)? {
                self.write(&self.root.join(name), &bytes)?;
            }
        }
        let kept = Contest::read(&path)?;
        if kept.seed.is_none() {
            return Err(invalid!("{shown} has lost its seed; put that line back"));
        }
        wanted.seed = wanted.seed.or(kept.seed.clone());
        if is_given && wanted.self_contained(true)? != kept.self_contained(true)? {
            tracing::warn!(
                "the contest file differs from {shown}, which is kept; to change the lab, edit that"
            );
        }
        Ok(kept)
    }

    /// Forgets a contest that turned out to be unusable before anything else was stored.
    pub(crate) fn forget_new_contest(&self) {
        if !self.database().exists() {
            let _ = std::fs::remove_file(self.contest_file());
        }
    }

    /// The instructor's, and whether it was made just now.
    pub(crate) fn token(&self) -> Result<(String, bool)> {
        let path = self.token_file();
        let is_new = !path.exists();
        if is_new {
            self.write(&path, format!("{}\n", tokens::fresh()?).as_bytes())?;
        }
        let token = tank_core::files::start_of(&path).trim().to_owned();
        if token.len() < MIN_TOKEN_CHARS {
            let shown = path.display();
            return Err(invalid!("{shown} holds no token; delete it, and a new one is made"));
        }
        Ok((token, is_new))
    }
}

/// Copies a server's folder, which may be in use, to a new one that can be served as it is.
pub fn back_up(root: &Path, copy: &Path) -> Result<()> {
    if !root.join(DATABASE).is_file() {
        return Err(invalid!("{} is no server's folder; check the path", root.display()));
    }
    let shown = copy.display();
    if !is_empty(copy) {
        return Err(invalid!("{shown} exists already; give a new folder for the backup"));
    }
    make_private(copy)?;
    if copy.canonicalize()?.starts_with(root.canonicalize()?) {
        fs_err::remove_dir(copy)?;
        return Err(invalid!("{shown} lies in the server's folder; put the backup elsewhere"));
    }
    // First, so that every file which it names is there to copy. It gets its name last.
    let partial = copy.join("unfinished.sqlite");
    store::copy_database(&root.join(DATABASE), &partial)?;
    let is_state = |file: &walkdir::DirEntry| {
        let name = file.file_name().to_string_lossy();
        file.depth() != 1 || !(name.starts_with(DATABASE) || [LOCK, SCRATCH].contains(&&*name))
    };
    for file in walkdir::WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_state) {
        let file = file?;
        let target = copy.join(file.path().strip_prefix(root).unwrap_or(file.path()));
        if file.file_type().is_dir() {
            fs_err::create_dir(target)?;
        } else {
            fs_err::copy(file.path(), target)?;
        }
    }
    Ok(fs_err::rename(partial, copy.join(DATABASE))?)
}
