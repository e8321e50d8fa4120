//! Building with clang. The C library is linked only if the bot includes one of its headers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tank_core::text;

use super::Project;
use super::tool::{self, Tool};

const CLANG_VARIABLE: &str = "HARNESS_CLANG";
const SYSROOT_VARIABLE: &str = "WASI_SYSROOT";
/// Apple's own clang cannot make WebAssembly, and Homebrew keeps its one off the PATH.
const HOMEBREW_CLANGS: [&str; 2] =
    ["/opt/homebrew/opt/llvm/bin/clang", "/usr/local/opt/llvm/bin/clang"];

/// The headers of wasi-libc. Those that clang brings itself, such as stdint.h, are not among them.
const LIBRARY_HEADERS: &str = "assert.h complex.h ctype.h errno.h fcntl.h fenv.h inttypes.h \
    locale.h malloc.h math.h memory.h search.h stdio.h stdlib.h string.h strings.h sys/time.h \
    sys/types.h tgmath.h time.h uchar.h unistd.h wchar.h wctype.h";

const COMPILE: [&str; 5] =
    ["-O2", "-Wall", "-Wextra", "-Werror=implicit-function-declaration", "-Isdk"];
/// With the stack first, an overflow traps instead of overwriting the bot's variables.
const LINK: &str = "-Wl,--stack-first,-z,stack-size=1048576,--strip-debug";
const EXPORT_EVERYTHING: [&str; 2] = ["-fvisibility=default", "-Wl,--export-dynamic"];
const WITHOUT_LIBRARY: &[&str] =
    &["--target=wasm32", "-nostdlibinc", "-nostdlib", "-Wl,--no-entry"];
/// One target under its new name and its old; a C library is installed under either.
const WITH_LIBRARY: [&[&str]; 2] = [
    &["--target=wasm32-wasip1", "-mexec-model=reactor"],
    &["--target=wasm32-wasi", "-mexec-model=reactor"],
];

const CLANG: Tool = Tool {
    name: "clang",
    linux: "sudo apt install clang lld",
    macos: "brew install llvm lld",
    windows: "winget install LLVM.LLVM",
};
const WASM_CLANG: Tool = Tool { name: "a clang that can make WebAssembly", ..CLANG };
const LINKER: Tool = Tool { name: "the linker wasm-ld", linux: "sudo apt install lld", ..CLANG };
const LIBRARY: Tool = Tool {
    name: "the C library for WebAssembly",
    linux: "sudo apt install wasi-libc libclang-rt-dev-wasm32",
    macos: "brew install wasi-libc wasi-runtimes",
    windows: "(no command: unpack wasi-sdk, and set HARNESS_CLANG to its bin\\clang.exe)",
};

/// The text of `compile_flags.txt`, from which editors learn where the SDK is.
pub(crate) fn editor_flags() -> String {
    format!("--target=wasm32\n{}\n", COMPILE.join("\n"))
}

pub(crate) fn compile(project: &Project) -> Result<Vec<u8>> {
    let (own, sdk) = (files_in(project, "src")?, files_in(project, "sdk")?);
    let is_c = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "c");
    ensure!(
        own.iter().any(|path| is_c(&path)),
        "there is no .c file in {}; put the bot's code there",
        project.root.join("src").display()
    );
    let clang = Clang { project, scratch: tempfile::tempdir()? };
    let target = match library_header(project, &own)? {
        None => WITHOUT_LIBRARY,
        Some(reason) => clang.library_target(&reason)?,
    };
    let mut command = clang.command(target);
    command.args(COMPILE).arg(LINK).args(own.iter().chain(&sdk).filter(is_c)).args(&project.flags);
    let output = CLANG.run(&mut command)?;
    if !output.status.success() {
        clang.ensure_complete()?;
    }
    tool::ensure_compiled(project, &output)?;
    let wasm = fs_err::read(clang.output())?;
    // The linker drops a misspelt `maneuver`, so the refusal could not name it.
    let is_refused = tank_admission::admit(&wasm, u32::MAX).is_err();
    if is_refused && tool::succeeds(command.args(EXPORT_EVERYTHING)) {
        return Ok(fs_err::read(clang.output())?);
    }
    Ok(wasm)
}

/// Relative to the project and sorted, so that a build does not depend on where it is made.
fn files_in(project: &Project, folder: &str) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in project.walk(folder) {
        let path = entry
            .with_context(|| format!("cannot read the project's {folder} folder"))?
            .into_path();
        if path.extension().is_some_and(|extension| extension == "c" || extension == "h") {
            files.push(path.strip_prefix(&project.root)?.to_owned());
        }
    }
    Ok(files)
}

/// Words for the first use of the C library, if there is one.
fn library_header(project: &Project, files: &[PathBuf]) -> Result<Option<String>> {
    for file in files {
        let source = text::decode(&fs_err::read(project.root.join(file))?);
        let is_library = |header: &&str| LIBRARY_HEADERS.split(' ').any(|known| known == *header);
        if let Some(header) = source.split(['\n', '\r']).filter_map(included).find(is_library) {
            return Ok(Some(format!("{} includes <{header}>", file.display())));
        }
    }
    Ok(None)
}

fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['<', '"'])?.split(['>', '"']).next()
}

struct Clang<'a> {
    project: &'a Project,
    scratch: tempfile::TempDir,
}

impl Clang<'_> {
    fn output(&self) -> PathBuf {
        // The linker stores this name in the module.
        self.scratch.path().join("bot.wasm")
    }

    fn command(&self, target: &[&str]) -> Command {
        let homebrew = HOMEBREW_CLANGS.into_iter().find(|clang| Path::new(clang).is_file());
        let program =
            std::env::var_os(CLANG_VARIABLE).unwrap_or(homebrew.unwrap_or("clang").into());
        let mut command = tool::command(program, self.project);
        command.args(target).arg("-o").arg(self.output());
        if let Some(sysroot) = std::env::var_os(SYSROOT_VARIABLE) {
            command.arg(OsString::from_iter(["--sysroot=".into(), sysroot]));
        }
        command
    }

    /// Installations differ too much to be inspected, so each part is tried.
    fn can_build(&self, target: &[&str], source: &str) -> bool {
        let probe = self.scratch.path().join("probe.c");
        std::fs::write(&probe, source).is_ok() && tool::succeeds(self.command(target).arg(probe))
    }

    fn ensure_complete(&self) -> Result<()> {
        ensure!(tool::succeeds(self.command(&[]).arg("--version")), CLANG.missing());
        ensure!(self.can_build(&["--target=wasm32", "-c"], ""), WASM_CLANG.missing());
        ensure!(self.can_build(WITHOUT_LIBRARY, ""), LINKER.missing());
        Ok(())
    }

    fn library_target(&self, reason: &str) -> Result<&'static [&'static str]> {
        let works = |target: &&[&str]| self.can_build(target, "#include <stdio.h>\n");
        if let Some(target) = WITH_LIBRARY.into_iter().find(works) {
            return Ok(target);
        }
        self.ensure_complete()?;
        anyhow::bail!(
            "{reason}, but {}\nOr take that line out: sdk/bot.h has logging, random numbers, sqrt and more.",
            LIBRARY.missing()
        )
    }
}
