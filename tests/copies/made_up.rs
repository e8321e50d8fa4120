//! The made-up class in `class/`, which a model wrote, and its builds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use super::derive::Source;

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn files_in(folder: &str) -> Vec<PathBuf> {
    let files = std::fs::read_dir(repo(folder)).unwrap();
    let mut paths = Vec::from_iter(files.map(|file| file.unwrap().path()));
    paths.sort();
    paths
}

pub fn source(path: &Path) -> Source {
    let [name, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap().to_str().unwrap().into());
    Source { name, extension, text: std::fs::read_to_string(path).unwrap().replace('\r', "") }
}

/// In order of name.
pub fn class() -> Vec<Source> {
    files_in("tests/copies/class").iter().map(|path| source(path)).collect()
}

/// Compiles each SDK once, and then any number of bots.
pub struct Builder {
    folder: tempfile::TempDir,
    is_optimised: bool,
    c_sdk: OnceLock<Vec<PathBuf>>,
    rust_sdk: OnceLock<()>,
}

impl Builder {
    pub fn new(is_optimised: bool) -> Self {
        let (c_sdk, rust_sdk) = Default::default();
        Builder { folder: tempfile::tempdir().unwrap(), is_optimised, c_sdk, rust_sdk }
    }

    /// The file to hand in, or what the compiler said. A script's other build has other line ends.
    pub fn build(&self, source: &Source) -> Result<Vec<u8>, String> {
        if source.is_script() {
            return Ok(source
                .text
                .replace('\n', if self.is_optimised { "\n" } else { "\r\n" })
                .into());
        }
        let (folder, file) = (tempfile::tempdir().unwrap(), format!("bot.{}", source.extension));
        std::fs::write(folder.path().join(&file), &source.text).unwrap();
        let mut command = if source.extension == "c" { self.link_c() } else { self.link_rust() };
        run(command.current_dir(&folder).args([&file, "-o", "bot.wasm"]))?;
        Ok(std::fs::read(folder.path().join("bot.wasm")).unwrap())
    }

    fn clang(&self) -> Command {
        let mut clang = Command::new("clang");
        clang.args(["--target=wasm32", "-nostdlibinc", "-I"]).arg(repo("sdk/c"));
        clang.arg(if self.is_optimised { "-O2" } else { "-O0" });
        clang
    }

    fn link_c(&self) -> Command {
        let compile = |path: PathBuf| {
            let object = self.folder.path().join(path.file_name().unwrap()).with_extension("o");
            run(self.clang().arg("-c").arg(path).arg("-o").arg(&object)).unwrap();
            object
        };
        let is_c = |path: &PathBuf| path.extension().is_some_and(|end| end == "c");
        let sdk = || files_in("sdk/c").into_iter().filter(is_c).map(compile).collect();
        let mut clang = self.clang();
        clang.args(["-nostdlib", "-Wl,--no-entry,--strip-debug"]).args(self.c_sdk.get_or_init(sdk));
        clang
    }

    fn rustc(&self) -> Command {
        let mut rustc = Command::new("rustc");
        rustc.args(["--edition=2021", "--target=wasm32-unknown-unknown", "-Cstrip=debuginfo"]);
        rustc.arg(if self.is_optimised { "-Copt-level=3" } else { "-Copt-level=0" });
        rustc
    }

    fn link_rust(&self) -> Command {
        self.rust_sdk.get_or_init(|| {
            let mut rustc = self.rustc();
            rustc.args(["--crate-type=rlib", "--crate-name=tank_sdk", "--out-dir"]);
            run(rustc.arg(self.folder.path()).arg(repo("sdk/src/lib.rs"))).unwrap();
        });
        let mut rustc = self.rustc();
        rustc.args(["--crate-type=cdylib", "--extern=tank_sdk", "-L"]).arg(self.folder.path());
        rustc
    }
}

fn run(command: &mut Command) -> Result<(), String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    output.status.success().then_some(()).ok_or(String::from_utf8_lossy(&output.stderr).into())
}
