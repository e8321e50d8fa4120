//! Compiled bots on disk. Any trouble here only means compiling again.

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Once;

use sha2::{Digest, Sha256};
use wasmtime::Engine;

use super::engine::{Job, Target};
use crate::sha256_hex;

const CHECKSUM_BYTES: usize = 32;
const ENDING: &str = ".native";
/// What a command that adds to the cache keeps of earlier ones' entries.
const MAX_KEPT_MIB: u64 = 1024;

pub(crate) struct Cache {
    folder: PathBuf,
    pruned: Once,
    /// That of the program which it came with. Without one, it is this user's own.
    program: Option<fs::Metadata>,
}

/// A file that holds a checksum, then the code.
pub(crate) struct CacheFile<'a> {
    cache: &'a Cache,
    name: String,
}

impl Cache {
    /// `None` unless the folder is this user's alone: what it holds is run outside the sandbox.
    pub(crate) fn open(folder: PathBuf) -> Option<Self> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).ok()?;
        is_private(&fs::metadata(&folder).ok()?).then(|| Cache {
            folder,
            pruned: Once::new(),
            program: None,
        })
    }

    /// What a release carries.
    pub(crate) fn beside(program: &Path) -> Option<Self> {
        let (folder, program) = (program.with_file_name("compiled"), program.metadata().ok()?);
        Some(Cache { folder, pruned: Once::new(), program: Some(program) })
    }

    pub(crate) fn entry(&self, engine: &Engine, job: Job<'_>) -> CacheFile<'_> {
        // It stands for wasmtime's version, its settings and this processor's features.
        let mut settings = DefaultHasher::new();
        engine.precompile_compatibility_hash().hash(&mut settings);
        let settings = match job.target {
            Target::Bot => format!("{:016x}", settings.finish()),
            // The same on any processor. wasmtime refuses code of other settings, which is then replaced.
            Target::Runtime => "runtime".into(),
            Target::GuardedRuntime => "guarded-runtime".into(),
        };
        CacheFile { cache: self, name: format!("{}-{settings}{ENDING}", sha256_hex(job.metered)) }
    }

    /// Until the result is dropped, other processes wait here.
    pub(crate) fn wait_for_turn(&self) -> Option<fs::File> {
        let file = fs::File::create(self.folder.join(".lock")).ok()?;
        file.lock().ok().map(|()| file)
    }

    /// Removes the oldest entries past the limit, and no file of another kind.
    fn prune(&self) {
        let describe = |file: fs::DirEntry| {
            let is_entry = file.file_name().to_str()?.ends_with(ENDING);
            let metadata = file.metadata().ok().filter(|_| is_entry)?;
            Some((Reverse(metadata.modified().ok()?), metadata.len(), file.path()))
        };
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let mut newest_first: Vec<_> = files.filter_map(describe).collect();
        newest_first.sort();
        let mut total_bytes = 0;
        for (_, bytes, path) in newest_first {
            total_bytes += bytes;
            if total_bytes > MAX_KEPT_MIB << 20 {
                fs::remove_file(path).ok();
            }
        }
    }
}

impl CacheFile<'_> {
    pub(crate) fn read(&self) -> Option<Vec<u8>> {
        let mut file = fs::File::open(self.cache.folder.join(&self.name)).ok()?;
        // Asked of the open file, so that swapping the folder since `open` gains nothing.
        file.metadata().ok().filter(|own| match &self.cache.program {
            Some(program) => is_guarded_like(own, program),
            None => is_private(own),
        })?;
        let mut stored = Vec::new();
        std::io::Read::read_to_end(&mut file, &mut stored).ok()?;
        let (checksum, code) = stored.split_at_checked(CHECKSUM_BYTES)?;
        (checksum == self.checksum(code)).then(|| code.to_vec())
    }

    /// Renames a whole file into place, so that another process never sees half of one.
    pub(crate) fn write(&self, code: &[u8]) -> Option<()> {
        self.cache.pruned.call_once(|| self.cache.prune());
        let mut file = tempfile::NamedTempFile::new_in(&self.cache.folder).ok()?;
        file.write_all(&self.checksum(code)).and_then(|()| file.write_all(code)).ok()?;
        file.persist(self.cache.folder.join(&self.name)).ok().map(drop)
    }

    /// Covers the name too, so that one bot's code cannot pass for another's.
    fn checksum(&self, code: &[u8]) -> [u8; CHECKSUM_BYTES] {
        Sha256::new().chain_update(&self.name).chain_update(code).finalize().into()
    }
}

#[cfg(unix)]
fn is_private(metadata: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    metadata.uid() == rustix::process::geteuid().as_raw() && metadata.mode() & 0o022 == 0
}

/// Whether all who can write to the file could replace the program anyway.
#[cfg(unix)]
fn is_guarded_like(file: &fs::Metadata, program: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    let is_same_group = file.gid() == program.gid() || file.mode() & 0o020 == 0;
    file.uid() == program.uid() && is_same_group && file.mode() & 0o022 & !program.mode() == 0
}

/// On Windows, both inherit who may write from the release's folder.
#[cfg(not(unix))]
fn is_guarded_like(_file: &fs::Metadata, _program: &fs::Metadata) -> bool {
    true
}

/// A user's own application data is private by default on Windows.
#[cfg(not(unix))]
fn is_private(_metadata: &fs::Metadata) -> bool {
    true
}
