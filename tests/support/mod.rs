//! What the tests share: running the binary, making bots, and playing them without the binary.

mod upload;

use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tank_arena::{Arena, Options, RuntimeFile, Sandbox};
use tank_core::class::Class;
use tank_games::{Game, Language, Rules};
pub use upload::imported;

pub const HARNESS: &str = env!("CARGO_BIN_EXE_harness");

/// A path inside the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

pub fn shared_cache() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("bot-cache")
}

pub fn options() -> Options {
    Options {
        jobs: 2,
        compiler: Some(HARNESS.into()),
        cache: Some(shared_cache()),
        runtimes: [(Language::Python, python_runtime()), (Language::Java, java_runtime())]
            .map(|(language, path)| (language, RuntimeFile(path)))
            .into(),
        released_program: None,
        before_compiling: None,
    }
}

pub fn sandbox() -> Sandbox {
    Sandbox::new(options()).unwrap()
}

/// The class in a folder or a zip, with no sheets.
pub fn class_in(path: &Path) -> Class {
    tank_core::import::class(path, &Default::default(), None, &()).unwrap()
}

pub fn starter_script(game: Game) -> &'static str {
    tank_core::languages::reader(Language::Python).starter(game, false)
}

/// Where `runtime/build.sh` leaves it.
pub fn python_runtime() -> PathBuf {
    let given = std::env::var_os("HARNESS_PYTHON_RUNTIME");
    given.map_or_else(|| repo("target/python/python-runtime.wasm"), PathBuf::from)
}

pub fn java_runtime() -> PathBuf {
    repo("target/java/java-runtime.wasm")
}

pub fn has_java(left_out: &str) -> bool {
    has(java_runtime().is_file(), "the Java runtime (runtime/build.sh makes it)", left_out)
}

/// The same version for this machine, which the runtime's build uses.
pub fn native_python() -> PathBuf {
    repo("target/python/cpython/native/bin/python3.13")
}

pub fn has_python(left_out: &str) -> bool {
    has(python_runtime().is_file(), "the Python runtime (runtime/build.sh makes it)", left_out)
}

/// For playing matches without the binary.
pub fn arena(rules: Rules) -> Arena {
    Arena::new(&sandbox(), rules).unwrap()
}

/// A module that can call the whole `bot_v1` and `tank_v1` ABI as `$name`, and has one page of memory.
pub fn tank_module(body: &str) -> Vec<u8> {
    module(&["bot_v1", "tank_v1"], &format!(r#"(memory (export "memory") 1) {body}"#))
}

/// A tank whose `maneuver` is this code.
pub fn tank(code: &str) -> Vec<u8> {
    tank_module(&format!(r#"(func (export "maneuver") {code})"#))
}

/// Imported only where they are used, since some tests pin the hashes of their modules.
const LATER_TANK_IMPORTS: [&str; 7] =
    ["wall", "beacon", "reloading", "score", "max_ticks", "beacon_ticks", "fuel_left"];

/// A module that imports every function of these import modules as `$name`.
pub fn module(import_modules: &[&str], body: &str) -> Vec<u8> {
    let is_spare = |import: &tank_admission::abi::Import| {
        ["bot_v1", "tank_v1"].contains(&import.module)
            && LATER_TANK_IMPORTS.contains(&import.name)
            && ![' ', ')'].iter().any(|end| body.contains(&format!("(call ${}{end}", import.name)))
    };
    let imports = tank_admission::abi::IMPORTS
        .iter()
        .filter(|import| import_modules.contains(&import.module) && !is_spare(import));
    let declare = |import: &tank_admission::abi::Import| {
        let [params, results] = [import.params, import.results]
            .map(|types| types.iter().map(|ty| format!(" {ty}")).collect::<String>());
        format!(
            r#"(import "{}" "{1}" (func ${1} (param{params}) (result{results})))"#,
            import.module, import.name
        )
    };
    wat::parse_str(format!("(module {} {body})", imports.map(declare).collect::<String>())).unwrap()
}

/// Whether a test can go on. If not, it says what was left out; under `HARNESS_TEST_ALL=1` it fails.
pub fn has(is_present: bool, tool: &str, left_out: &str) -> bool {
    if !is_present {
        assert!(
            std::env::var_os("HARNESS_TEST_ALL").is_none_or(|all| all != "1"),
            "{tool} is missing"
        );
        say_left_out(tool, left_out);
    }
    is_present
}

/// Straight to stderr, since the test runner hides what a passing test prints.
fn say_left_out(tool: &str, left_out: &str) {
    let line = format!("left out, since {tool} is missing: {left_out}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Whether the program is there and succeeds with these arguments.
pub fn runs(program: &str, args: &[&str]) -> bool {
    Command::new(program).args(args).output().is_ok_and(|output| output.status.success())
}

pub fn has_rust_target(target: &str) -> bool {
    let output =
        Command::new("rustc").args(["--print", "target-libdir", "--target", target]).output();
    output.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir())
}

pub fn has_wasi_libc(left_out: &str) -> bool {
    has(Path::new("/usr/lib/wasm32-wasi/libc.a").exists(), "wasi-libc", left_out)
}

/// An empty folder to run the binary in.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Scratch(tempfile::tempdir().unwrap())
    }

    /// With a copy of all that this folder of `tests/fixtures` holds.
    pub fn of_fixture(name: &str) -> Self {
        let (scratch, sample) = (Scratch::new(), repo(&format!("tests/fixtures/{name}")));
        let files = walkdir::WalkDir::new(&sample).into_iter().map(Result::unwrap);
        for file in files.filter(|file| file.file_type().is_file()) {
            let inside = file.path().strip_prefix(&sample).unwrap().to_str().unwrap();
            scratch.write(inside, std::fs::read(file.path()).unwrap());
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(HARNESS);
        command.args(args).current_dir(self.0.path()).env("HARNESS_CACHE_DIR", shared_cache());
        let runtime = Some(python_runtime()).filter(|file| file.is_file());
        command.env("HARNESS_PYTHON_RUNTIME", runtime.unwrap_or_default());
        let runtime = Some(java_runtime()).filter(|file| file.is_file());
        command.env("HARNESS_JAVA_RUNTIME", runtime.unwrap_or_default());
        command
    }

    /// Runs `harness` with these arguments, split as a shell would.
    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(&shlex::split(args).unwrap()))
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that the text is on stdout or stderr.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let (stdout, stderr) = (&self.stdout, &self.stderr);
        assert!(
            stdout.contains(text) || stderr.contains(text),
            "no {text:?} in:\n{stdout}\n{stderr}"
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

pub fn zip_of(files: &[(impl AsRef<str>, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
