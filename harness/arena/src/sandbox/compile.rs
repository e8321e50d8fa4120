//! Compiles in a child process, the only hard bound on a compiler's time and memory.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Condvar, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use wasmtime::{Engine, Module};

use super::cache::Cache;
use super::engine;
use crate::Options;

/// The first argument of the child. The memory rule and its own memory cap, in MiB, follow.
pub const COMPILE_ARGUMENT: &str = "--compile-worker";

/// For both tries together. It leaves a second to stop the child within the promised 30.
const TIME_LIMIT: Duration = Duration::from_secs(29);
/// For all children together, less [`CHILD_CODE_MIB`].
const MEMORY_LIMIT_MIB: u32 = 512;
/// What the cap on a child's data does not count: the program itself and its stack.
const CHILD_CODE_MIB: u32 = 24;
const MAX_CHILDREN: usize = 4;

pub struct Compiler {
    engine: Engine,
    memory_mib: u32,
    program: Option<PathBuf>,
    cache: Option<Cache>,
    share_mib: u32,
    budget: Budget,
}

enum Compilation {
    Compiled(Vec<u8>),
    TimedOut,
    /// Running out of memory shows as an abort.
    Died(String),
}

impl Compiler {
    pub fn new(engine: &Engine, memory_mib: u32, options: Options) -> Self {
        Compiler {
            engine: engine.clone(),
            memory_mib,
            program: options.compiler,
            cache: options.cache.and_then(|folder| Cache::open(folder, engine)),
            share_mib: MEMORY_LIMIT_MIB / options.jobs.clamp(1, MAX_CHILDREN) as u32,
            budget: Budget { free_mib: Mutex::new(MEMORY_LIMIT_MIB), freed: Condvar::new() },
        }
    }

    pub fn compile(&self, metered: &[u8]) -> Result<Module> {
        let entry = self.cache.as_ref().map(|cache| cache.entry(metered));
        if let Some(code) = entry.as_ref().and_then(|entry| entry.read()) {
            // SAFETY: the cache is a folder that only this user can write to, and the checksum
            // shows that these are the bytes which `compile` stored there for this module.
            if let Ok(module) = unsafe { Module::deserialize(&self.engine, code) } {
                return Ok(module);
            }
        }
        let code = match &self.program {
            Some(program) => self.compile_in_child(program, metered)?,
            None => engine::precompile(metered, self.memory_mib)?,
        };
        // SAFETY: these bytes come straight from `precompile_module`, here or through a pipe
        // from a child that exited with success.
        let module = unsafe { Module::deserialize(&self.engine, &code) }?;
        if let Some(entry) = entry {
            entry.write(&code);
        }
        Ok(module)
    }

    /// Tries with a share of the memory, beside other compiles, and failing that with all of it.
    fn compile_in_child(&self, program: &Path, metered: &[u8]) -> Result<Vec<u8>> {
        let (mut cap_mib, mut time_left) = (self.share_mib, TIME_LIMIT);
        loop {
            let attempt = self.budget.with(cap_mib, || {
                let started = Instant::now();
                let attempt = self.attempt(program, metered, cap_mib, time_left);
                time_left = time_left.saturating_sub(started.elapsed());
                attempt
            });
            match attempt
                .with_context(|| format!("could not run {} to compile it", program.display()))?
            {
                Compilation::Compiled(code) => return Ok(code),
                Compilation::Died(_) if cap_mib < MEMORY_LIMIT_MIB => cap_mib = MEMORY_LIMIT_MIB,
                Compilation::Died(cause) => bail!(
                    "compiling it failed within the limit of {MEMORY_LIMIT_MIB} MiB ({cause}); split its largest functions, or build it in release mode"
                ),
                Compilation::TimedOut => bail!(
                    "compiling it did not finish within 30 seconds; try again on a quieter machine, or split its largest functions"
                ),
            }
        }
    }

    fn attempt(
        &self,
        program: &Path,
        metered: &[u8],
        cap_mib: u32,
        time: Duration,
    ) -> Result<Compilation> {
        let mut child = Command::new(program)
            .args([COMPILE_ARGUMENT, &self.memory_mib.to_string(), &cap_mib.to_string()])
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()?;
        let code = exchange(&mut child, metered, time)?;
        let output = child.wait_with_output()?;
        Ok(match code {
            None => Compilation::TimedOut,
            Some(code) if output.status.success() => Compilation::Compiled(code),
            Some(_) => Compilation::Died(match String::from_utf8_lossy(&output.stderr).trim() {
                "" => output.status.to_string(),
                said if said.contains("memory allocation") => "out of memory".into(),
                said => said.chars().take(200).collect(),
            }),
        })
    }
}

/// Sends the module and collects the answer, or kills the child when the time is up.
fn exchange(child: &mut Child, metered: &[u8], time: Duration) -> Result<Option<Vec<u8>>> {
    let (mut input, mut output) =
        child.stdin.take().zip(child.stdout.take()).context("no pipes")?;
    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        thread::Builder::new().spawn_scoped(scope, move || {
            // A child that stops reading has died, which its exit status will tell.
            let _ = input.write_all(metered);
            drop(input);
            let mut code = Vec::new();
            let _ = sender.send(output.read_to_end(&mut code).map(|_| code));
        })?;
        match receiver.recv_timeout(time) {
            Ok(code) => Ok(Some(code?)),
            Err(_) => Ok(child.kill().map(|()| None)?),
        }
    })
}

/// The memory that compiles may use between them.
struct Budget {
    free_mib: Mutex<u32>,
    freed: Condvar,
}

impl Budget {
    fn with<T>(&self, mib: u32, work: impl FnOnce() -> T) -> T {
        const UNPOISONED: &str = "nothing panics while holding the budget";
        let free = self.free_mib.lock().expect(UNPOISONED);
        *self.freed.wait_while(free, |free| *free < mib).expect(UNPOISONED) -= mib;
        let result = work();
        *self.free_mib.lock().expect(UNPOISONED) += mib;
        self.freed.notify_all();
        result
    }
}

/// The child's side: a metered module on standard input, native code on standard output.
pub fn serve_compile(arguments: &[String]) -> Result<()> {
    let [memory_mib, cap_mib] = arguments else {
        bail!("{COMPILE_ARGUMENT} is for the harness's own use")
    };
    limit_self(cap_mib.parse::<u32>()?.saturating_sub(CHILD_CODE_MIB));
    let mut metered = Vec::new();
    std::io::stdin().read_to_end(&mut metered)?;
    let code = engine::precompile(&metered, memory_mib.parse()?)?;
    let mut output = std::io::stdout();
    output.write_all(&code)?;
    Ok(output.flush()?)
}

/// The limit on processor time ends a child whose parent was killed.
#[cfg(unix)]
fn limit_self(data_mib: u32) {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let limits = [
        (Resource::Data, u64::from(data_mib) << 20),
        (Resource::Cpu, TIME_LIMIT.as_secs() + 1),
        (Resource::Core, 0),
    ];
    for (resource, most) in limits {
        // This fails where the limit is lower already, which serves as well.
        let _ = setrlimit(resource, Rlimit { current: Some(most), maximum: Some(most) });
    }
}

#[cfg(not(unix))]
fn limit_self(_data_mib: u32) {}
