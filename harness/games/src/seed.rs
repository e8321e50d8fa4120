//! Seeds, and the random streams that they key.

use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Any text. Everything random in a match follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Seed {
    text: String,
    /// The text's SHA-256, kept because a match opens several streams with it.
    key: [u8; 32],
}

impl From<String> for Seed {
    fn from(text: String) -> Self {
        Seed { key: Sha256::digest(&text).into(), text }
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.text
    }
}

/// The separate streams of a match, so that no draw changes or reveals another.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Setup,
    ShotLuck { seat: usize },
    Bot { seat: usize },
    Map,
}

impl Seed {
    pub fn new(text: impl Into<String>) -> Self {
        Seed::from(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Seed number `k` of the series that this one heads.
    pub fn series(&self, k: u64) -> Seed {
        let digest = Sha256::digest(format!("{}/{k}", self.text));
        let head = digest[..8].iter().fold(0u64, |head, &byte| head << 8 | u64::from(byte));
        Seed::from(format!("{head:016x}"))
    }

    pub fn rng(&self, stream: Stream) -> Rng {
        let stream = match stream {
            Stream::Setup => 0,
            Stream::ShotLuck { seat } => 1 + seat as u64,
            Stream::Bot { seat } => 3 + seat as u64,
            Stream::Map => 5,
        };
        Rng { key: self.key, stream, opened: None }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

/// One stream. The mapping from bits to ranges is ours, so that no library update changes a match.
#[derive(Clone, Debug)]
pub struct Rng {
    key: [u8; 32],
    stream: u64,
    /// Made at the first draw, since a match leaves most of its streams unused.
    opened: Option<Box<ChaCha8Rng>>,
}

impl Rng {
    #[inline]
    pub fn bits(&mut self) -> u64 {
        match &mut self.opened {
            Some(rng) => rng.next_u64(),
            None => self.open().next_u64(),
        }
    }

    #[cold]
    fn open(&mut self) -> &mut ChaCha8Rng {
        let rng = self.opened.insert(Box::new(ChaCha8Rng::from_seed(self.key)));
        rng.set_stream(self.stream);
        rng
    }

    /// A number in `0..count`, from exactly one draw. The bias is below `count / 2^64`.
    pub fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u64
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u64) as i32
    }

    /// True `percent` times in a hundred, to the nearest ten-thousandth of a percent.
    pub fn chance(&mut self, percent: f64) -> bool {
        self.below(1_000_000) < (percent * 10_000.0).round() as u64
    }
}
