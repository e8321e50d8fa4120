//! From a new project to a submission.

mod advice;
mod beacons_sdks;
mod command_line;
mod java_sdk;
mod projects;
mod python_sdk;
mod sdks;
mod slips;
mod spar;
mod starters;
mod submit;
mod tutorial;

use std::path::{Path, PathBuf};
use std::process::Command;

use tank_arena::{Arena, Bot};
use tank_games::Game;
use tank_harness::project::Language;

use crate::support::{Ran, Scratch, has, has_python, has_rust_target, repo, runs};

const ASC_FOLDER: &str = "tests/toolchains/node_modules/.bin";

fn can_build(language: Language, left_out: &str) -> bool {
    let (is_present, tool) = match language {
        Language::Python => return has_python(left_out),
        Language::Java => return crate::support::has_java(left_out),
        Language::Rust => (has_rust_target("wasm32-unknown-unknown"), "Rust's wasm target"),
        Language::C => {
            (runs("clang", &["--version"]) && runs("wasm-ld", &["--version"]), "clang or lld")
        }
        Language::Cpp => {
            (Path::new("/usr/lib/wasm32-wasi/libc++abi.a").exists(), "libc++ for wasm")
        }
        Language::Assemblyscript => (repo(ASC_FOLDER).join("asc").exists(), "AssemblyScript"),
    };
    has(is_present, tool, left_out)
}

/// A module, or else a script for this game.
fn load(arena: &Arena, game: Game, file: &[u8]) -> Bot {
    match str::from_utf8(file).ok().filter(|text| !text.starts_with('\0')) {
        Some(text) if text.contains(" extends ") => crate::java::load(arena, game, text).unwrap(),
        Some(text) => crate::python::load(arena, game, text).unwrap(),
        None => arena.load("bot", file.into()).unwrap(),
    }
}

/// With the Python of this machine, as a student's unit tests run.
fn python(folder: PathBuf, args: &[&str]) -> Ran {
    Ran::of(Command::new("python3").arg("-B").args(args).current_dir(folder)).exits(0)
}

fn has_own_python(left_out: &str) -> bool {
    has(runs("python3", &["--version"]), "python3", left_out)
}

/// Somebody at work in a bot project.
struct Student {
    scratch: Scratch,
    folder: &'static str,
    language: Language,
}

impl Student {
    /// `game` may be followed by more flags.
    fn new(game: &str, language: Language) -> Self {
        let (scratch, folder) = (Scratch::new(), "lab 1/My Bot");
        let command = format!("new '{folder}' --game {game} --lang {}", language.title());
        scratch.run(&command).exits(0);
        Student { scratch, folder, language }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path(self.folder).join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        self.scratch.write(&format!("{}/{name}", self.folder), bytes);
    }

    fn edit(&self, code: &str) {
        self.write(self.language.main_source(), code);
    }

    fn command(&self, args: &str) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = [repo(ASC_FOLDER)].into_iter().chain(std::env::split_paths(&path));
        let mut command = self.scratch.command(&shlex::split(args).unwrap());
        command.current_dir(self.path("")).env("PATH", std::env::join_paths(path).unwrap());
        command
    }

    fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    fn build(&self) -> Vec<u8> {
        std::fs::read(self.run("build").exits(0).stdout.lines().last().unwrap()).unwrap()
    }

    #[track_caller]
    fn passes_cargo_test(&self, tests: usize) {
        let mut cargo = Command::new("cargo");
        cargo.args(["test", "--offline"]).current_dir(self.path(""));
        cargo.env_remove("CARGO_TARGET_DIR").env_remove("CARGO_BUILD_BUILD_DIR");
        let ran = Ran::of(&mut cargo).exits(0).says(&format!("ok. {tests} passed"));
        assert!(!ran.stderr.contains("warning"), "{}", ran.stderr);
    }
}
