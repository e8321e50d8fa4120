//! A script as it is compared: by its tokens.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::from_fn;

use tank_games::Language;

use crate::languages;

/// So many tokens in a row are a passage: about a line and a half.
const PASSAGE_TOKENS: usize = 10;

pub(super) struct Script {
    language: Language,
    text: String,
    /// A hash of all its tokens.
    pub whole: u64,
    /// A hash of each of its passages, in rising order.
    pub passages: Vec<u64>,
}

/// A line, with those in which its statement goes on.
pub(super) struct Block<'a> {
    /// Each with its number, from 1.
    pub lines: Vec<(usize, &'a str)>,
    /// Of its tokens, or of its text if it has none.
    pub hash: u64,
}

impl Script {
    pub(super) fn new(language: Language, text: String) -> Self {
        let with_lines = languages::reader(language).tokens(&text);
        let tokens = Vec::from_iter(with_lines.into_iter().map(|(token, _)| token));
        let passages = BTreeSet::from_iter(tokens.windows(PASSAGE_TOKENS).map(hash));
        Script { whole: hash(&tokens), passages: passages.into_iter().collect(), language, text }
    }

    /// Of the first so many lines, less the empty ones.
    pub(super) fn blocks(&self, max_lines: usize) -> Vec<Block<'_>> {
        let reader = languages::reader(self.language);
        let statements = reader.statements(&self.text).into_iter();
        let further = statements.flat_map(|tokens| tokens[0].1 + 1..=tokens[tokens.len() - 1].1);
        let further = BTreeSet::from_iter(further);
        let mut lines = Vec::from_iter((1..=max_lines).zip(self.text.lines()));
        lines.retain(|(_, text)| !text.trim().is_empty());
        let mut tokens = reader.tokens(&self.text).into_iter().peekable();
        let block = |lines: &[_]| {
            let (last, text): (usize, &str) = lines[lines.len() - 1];
            let own = Vec::from_iter(from_fn(|| Some(tokens.next_if(|(_, line)| *line < last)?.0)));
            let hash = if own.is_empty() { hash(text.trim()) } else { hash(own) };
            Block { hash, lines: lines.into() }
        };
        lines.chunk_by(|_, next| further.contains(&(next.0 - 1))).map(block).collect()
    }
}

/// Only ever compared for equality within one run.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
