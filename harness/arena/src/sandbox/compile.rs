//! Turns a metered module into native code: from the cache, or by a child within its limits.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Condvar, Mutex};

use anyhow::{Context, Result, bail};
use wasmtime::{Engine, Module};

use super::cache::{Cache, CacheFile};
use super::engine::{self, Job, Target};
use super::process::Options;
use super::worker::{self, ChildLimits, Compilation};
use crate::lock;

const PROCESSOR_SECONDS: u32 = 30;
const CLOCK_MINUTES: u32 = 10;
/// For all children together.
const MEMORY_LIMIT_MIB: u32 = 512;
const MAX_CHILDREN: usize = 4;

/// A runtime is far larger than a bot, and is compiled once for all its scripts.
const RUNTIME_LIMITS: ChildLimits =
    ChildLimits { memory_mib: 2_048, processor_seconds: 900, clock_seconds: 3_600 };

pub(crate) struct Compiler {
    program: Option<PathBuf>,
    cache: Option<Cache>,
    /// It is only read.
    released: Option<Cache>,
    share_mib: u32,
    /// What is left of the memory that compiles may use between them.
    free_mib: Mutex<u32>,
    freed: Condvar,
}

impl Compiler {
    pub(crate) fn new(options: &Options, jobs: usize) -> Self {
        Compiler {
            program: options.compiler.clone(),
            cache: options.cache.clone().and_then(Cache::open),
            released: options.released_program.as_deref().and_then(Cache::beside),
            share_mib: MEMORY_LIMIT_MIB / jobs.clamp(1, MAX_CHILDREN) as u32,
            free_mib: Mutex::new(MEMORY_LIMIT_MIB),
            freed: Condvar::new(),
        }
    }

    /// `announce` is called before the long wait for a runtime that is not in the cache.
    pub(crate) fn compile(
        &self,
        engine: &Engine,
        job: Job<'_>,
        announce: impl FnOnce(),
    ) -> Result<Module> {
        let entry = self.cache.as_ref().map(|cache| cache.entry(engine, job));
        let load = |entry: &CacheFile<'_>| {
            // SAFETY: the file was read only if nobody can write to it except this user, or whoever
            // can replace this program. Its checksum shows that these are the bytes which `compile`
            // stored there for this module.
            unsafe { Module::deserialize(engine, entry.read()?) }.ok()
        };
        let cached = || load(entry.as_ref()?);
        let released = self.released.as_ref().filter(|_| job.target != Target::Bot);
        if let Some(module) = released.and_then(|own| load(&own.entry(engine, job))).or_else(cached)
        {
            return Ok(module);
        }
        let mut _turn = None;
        if job.target != Target::Bot {
            announce();
            // Another process may be at it already.
            _turn = self.cache.as_ref().and_then(Cache::wait_for_turn);
            if let Some(module) = cached() {
                return Ok(module);
            }
        }
        let code = match (&self.program, job.target) {
            (Some(program), Target::Bot) => self.compile_in_child(program, job)?,
            (Some(program), _) => Self::compile_runtime(program, job)?,
            (None, _) => engine::precompile(job)?,
        };
        // SAFETY: these bytes come straight from `precompile_module`, here or through a pipe
        // from a child that exited with success.
        let module = unsafe { Module::deserialize(engine, &code) }?;
        if let Some(entry) = entry {
            entry.write(&code);
        }
        Ok(module)
    }

    fn compile_runtime(program: &Path, job: Job<'_>) -> Result<Vec<u8>> {
        match worker::compile(Command::new(program), job, RUNTIME_LIMITS)? {
            Compilation::Compiled(code) => Ok(code),
            Compilation::Died(cause) => bail!("compiling it failed ({cause}); free some memory"),
            _ => bail!("compiling it took too long; try again on a quieter machine"),
        }
    }

    /// Tries with a share of the memory, beside other compiles, and failing that with all of it.
    fn compile_in_child(&self, program: &Path, job: Job<'_>) -> Result<Vec<u8>> {
        let mut limits = ChildLimits {
            memory_mib: self.share_mib,
            processor_seconds: PROCESSOR_SECONDS,
            clock_seconds: 60 * CLOCK_MINUTES,
        };
        loop {
            self.reserve(limits.memory_mib);
            let attempt = worker::compile(Command::new(program), job, limits);
            self.release(limits.memory_mib);
            let cannot_run = || format!("could not run {} to compile it", program.display());
            match attempt.with_context(cannot_run)? {
                Compilation::Compiled(code) => return Ok(code),
                Compilation::Died(_) if limits.memory_mib < MEMORY_LIMIT_MIB => {
                    limits.memory_mib = MEMORY_LIMIT_MIB;
                }
                Compilation::Died(cause) => bail!(
                    "compiling it failed within the limit of {MEMORY_LIMIT_MIB} MiB ({cause}); split its largest functions, or build it in release mode"
                ),
                Compilation::OutOfProcessorTime => bail!(
                    "compiling it took more than {PROCESSOR_SECONDS} seconds of processor time; split its largest functions, or use a faster machine"
                ),
                Compilation::Hung => bail!(
                    "compiling it did not finish within {CLOCK_MINUTES} minutes; try again on a quieter machine"
                ),
            }
        }
    }

    fn reserve(&self, mib: u32) {
        let free = self.freed.wait_while(lock(&self.free_mib), |free| *free < mib);
        *free.expect("nothing panics while it holds the lock") -= mib;
    }

    fn release(&self, mib: u32) {
        *lock(&self.free_mib) += mib;
        self.freed.notify_all();
    }
}
