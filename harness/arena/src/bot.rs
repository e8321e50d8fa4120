//! A file that was admitted and compiled.

use std::sync::Arc;

use sha2::{Digest, Sha256};
use tank_admission::{Refusal, abi};
use tank_games::{BotId, Game};

use crate::sandbox::{Admit, Program, Sandbox};

#[derive(Clone, Debug, thiserror::Error)]
pub enum LoadError {
    /// The file's own doing, and the same on every machine.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// A failure of the host for this file alone. It is never a score.
    #[error("not graded: {0}")]
    NotGraded(String),
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Bot {
    id: BotId,
    pub(crate) program: Arc<Program>,
}

impl Bot {
    pub(crate) fn load(
        sandbox: &Sandbox,
        name: &str,
        wasm: Vec<u8>,
        admit: Admit,
    ) -> Result<Self, LoadError> {
        let id = BotId { name: name.to_owned(), sha256: sha256_hex(&wasm), runtime: None };
        Ok(Bot { id, program: Arc::new(sandbox.load(wasm, admit)?) })
    }

    pub fn id(&self) -> &BotId {
        &self.id
    }

    pub fn name(&self) -> &str {
        &self.id.name
    }

    pub fn wasm(&self) -> &[u8] {
        &self.program.wasm
    }

    pub fn games(&self) -> &[Game] {
        &self.program.games
    }

    pub fn plays(&self, game: Game) -> bool {
        self.games().contains(&game)
    }

    pub fn imports(&self) -> &[&'static abi::Import] {
        &self.program.imports
    }

    pub fn initial_memory_bytes(&self) -> u64 {
        self.program.initial_memory_bytes
    }
}

pub fn sha256_hex(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
