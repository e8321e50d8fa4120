//! The child process that compiles one bot: the only hard bound on a compiler's time and memory.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::engine::{self, Job, Target};

/// The first argument of the child. The memory rule, its own memory cap in MiB and its seconds of
/// processor time follow, and then the number of its target.
pub const COMPILE_ARGUMENT: &str = "--compile-worker";

/// What the cap on a child's data does not count: the program itself and its stack.
const CHILD_CODE_MIB: u32 = 24;

#[derive(Clone, Copy)]
pub(crate) struct ChildLimits {
    pub memory_mib: u32,
    /// Unlike time on the clock, this does not grow with the load on the machine.
    pub processor_seconds: u32,
    /// For a child that hangs, and where there is no limit on processor time.
    pub clock_seconds: u32,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Compilation {
    Compiled(Vec<u8>),
    OutOfProcessorTime,
    Hung,
    /// Running out of memory shows as an abort.
    Died(String),
}

/// The running program, as a compiler for [`crate::Options`]. On Linux the path stays good when the
/// program's file is replaced or deleted.
pub fn own_program() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if cfg!(target_os = "linux") && link.exists() {
        return Ok(link.into());
    }
    std::env::current_exe()
}

pub(crate) fn compile(
    mut command: Command,
    job: Job<'_>,
    limits: ChildLimits,
) -> Result<Compilation> {
    let numbers =
        [job.memory_rule_mib, limits.memory_mib, limits.processor_seconds, job.target as u32];
    let mut child = command
        .arg(COMPILE_ARGUMENT)
        .args(numbers.map(|number| number.to_string()))
        .env("RUST_BACKTRACE", "0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()?;
    let code = exchange(&mut child, job.metered, limits.clock_seconds)?;
    let output = child.wait_with_output()?;
    Ok(match code {
        None => Compilation::Hung,
        Some(code) if output.status.success() => Compilation::Compiled(code),
        Some(_) if ran_out_of_processor_time(output.status) => Compilation::OutOfProcessorTime,
        Some(_) => Compilation::Died(match String::from_utf8_lossy(&output.stderr).trim() {
            "" => output.status.to_string(),
            message if message.contains("memory allocation") => "out of memory".into(),
            message => message.chars().take(200).collect(),
        }),
    })
}

/// Sends the module and collects the answer, or kills the child when the time is up.
fn exchange(child: &mut Child, metered: &[u8], seconds: u32) -> Result<Option<Vec<u8>>> {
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
        // A second at a time, so that a run that is suspended for an hour loses only one.
        for _ in 0..seconds {
            match receiver.recv_timeout(Duration::from_secs(1)) {
                Err(RecvTimeoutError::Timeout) => {}
                answer => return Ok(Some(answer??)),
            }
        }
        Ok(child.kill().map(|()| None)?)
    })
}

/// The child's side: a metered module on standard input, native code on standard output.
pub fn serve_compile(arguments: &[String]) -> Result<()> {
    let [memory_rule_mib, cap_mib, seconds, target] = arguments else {
        bail!("{COMPILE_ARGUMENT} is for the harness's own use")
    };
    limit_self(cap_mib.parse::<u32>()?.saturating_sub(CHILD_CODE_MIB), seconds.parse()?);
    let mut metered = Vec::new();
    io::stdin().read_to_end(&mut metered)?;
    let target = *Target::ALL.get(target.parse::<usize>()?).context("no such target")?;
    let job = Job { metered: &metered, memory_rule_mib: memory_rule_mib.parse()?, target };
    let code = engine::precompile(job)?;
    let mut output = io::stdout();
    output.write_all(&code)?;
    Ok(output.flush()?)
}

#[cfg(unix)]
fn limit_self(data_mib: u32, seconds: u32) {
    use rustix::process::{Resource, Rlimit, setrlimit};
    let (data, seconds) = (u64::from(data_mib) << 20, u64::from(seconds));
    // At the lower limit on time comes a signal that tells the cause; at the higher, a plain kill.
    let limits = [
        (Resource::Data, data, data),
        (Resource::Cpu, seconds, seconds + 1),
        (Resource::Core, 0, 0),
    ];
    for (resource, current, maximum) in limits {
        // This fails where the limit is lower already, which serves as well.
        let _ = setrlimit(resource, Rlimit { current: Some(current), maximum: Some(maximum) });
    }
}

#[cfg(unix)]
fn ran_out_of_processor_time(status: ExitStatus) -> bool {
    use std::os::unix::process::ExitStatusExt;
    status.signal() == Some(rustix::process::Signal::XCPU.as_raw())
}

#[cfg(not(unix))]
fn limit_self(_data_mib: u32, _seconds: u32) {}

#[cfg(not(unix))]
fn ran_out_of_processor_time(_status: ExitStatus) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn run(script: &str, clock_seconds: u32) -> Compilation {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]);
        let limits = ChildLimits { memory_mib: 64, processor_seconds: 1, clock_seconds };
        let job = Job { metered: &[7; 1 << 20], memory_rule_mib: 64, target: Target::Bot };
        compile(shell, job, limits).unwrap()
    }

    #[test]
    fn a_child_that_hangs_is_killed() {
        assert_eq!(run("exec sleep 100000", 1), Compilation::Hung);
    }

    #[test]
    fn waiting_is_not_counted_as_processor_time() {
        assert_eq!(
            run("sleep 2; cat >/dev/null; printf code", 60),
            Compilation::Compiled("code".into())
        );
    }
}
