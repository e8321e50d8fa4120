//! A file that was admitted and compiled.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tank_admission::{Refusal, abi};
use tank_games::{BotId, Game, Location};

use crate::sandbox::Program;

/// What is wrong with a file. It may hold the file's own text, so whoever prints it escapes it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Problem {
    pub message: String,
    pub location: Option<Location>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    /// The file's own doing, and the same on every machine.
    #[error(transparent)]
    Refused(Problem),
    /// A failure of the host for this file alone. It is never a score.
    #[error("not graded: {0}")]
    NotGraded(String),
}

impl From<Refusal> for LoadError {
    fn from(refusal: Refusal) -> Self {
        LoadError::Refused(Problem { message: refusal.to_string(), location: None })
    }
}

impl From<anyhow::Error> for LoadError {
    fn from(error: anyhow::Error) -> Self {
        LoadError::NotGraded(format!("{error:#}"))
    }
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Bot {
    id: BotId,
    pub(crate) program: Arc<Program>,
}

impl Bot {
    pub(crate) fn new(name: &str, program: Program) -> Self {
        let runtime = program.script.as_ref().map(|sources| sources.runtime.id.clone());
        let id = BotId { name: name.to_owned(), sha256: sha256_hex(file_of(&program)), runtime };
        Bot { id, program: Arc::new(program) }
    }

    pub fn id(&self) -> &BotId {
        &self.id
    }

    pub fn name(&self) -> &str {
        &self.id.name
    }

    /// The bytes that its id has the hash of.
    pub fn file(&self) -> &[u8] {
        file_of(&self.program)
    }

    /// A script's texts, by the names that its errors give them. The main file is first.
    pub fn files(&self) -> Vec<(&str, &str)> {
        let Some(script) = self.program.script.as_ref().map(|sources| &sources.script) else {
            return Vec::new();
        };
        let modules = script.modules.iter().map(|(path, text)| (&**path, &**text));
        [(script.main_file(), &*script.text)].into_iter().chain(modules).collect()
    }

    /// The runtime that plays it, if it is a script.
    pub fn runtime(&self) -> Option<&[u8]> {
        self.program.script.as_ref().map(|_| &self.program.compiled.wasm[..])
    }

    pub fn games(&self) -> &[Game] {
        &self.program.games
    }

    pub fn plays(&self, game: Game) -> bool {
        self.games().contains(&game)
    }

    /// A script has none of its own.
    pub fn imports(&self) -> &[&'static abi::Import] {
        if self.runtime().is_some() { &[] } else { &self.program.compiled.imports }
    }

    pub fn initial_memory_bytes(&self) -> u64 {
        self.program.initial_memory_bytes()
    }
}

fn file_of(program: &Program) -> &[u8] {
    program.script.as_ref().map_or(&program.compiled.wasm, |sources| &sources.script.file)
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
