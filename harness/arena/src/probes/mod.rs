//! Puts bots into the same situations, and notes what each does there.
//!
//! In a match, two bots part ways at their first different action, and nothing after it can be
//! compared. So a probe keeps bringing a bot back to a situation that it shares with all others.

mod atlas;
mod scenes;
mod snark;
mod tank;

use std::num::NonZeroU32;

use anyhow::Result;
use tank_games::{Game, Seed};

use crate::{Arena, Bot};

/// The probes are public and never follow a contest's seed, so they can be shown to anyone.
const SEED: &str = "probes";

/// What a bot did in one aspect of one situation. `None` if it did not get that far.
pub type Answer = Option<NonZeroU32>;

trait GameProbes: Send + Sync {
    fn aspects(&self) -> &'static [&'static str];
    fn matches(&self) -> usize;
    /// Plays one of the matches, counted from 0.
    fn play(&self, number: usize, arena: &Arena, bot: &Bot) -> Result<Vec<Answer>>;
    fn situation_in_words(&self, situation: usize) -> String;
    fn answer_in_words(&self, aspect: usize, answer: NonZeroU32) -> String;
    fn key(&self) -> Option<&'static str> {
        None
    }
}

/// The same for every bot under one set of rules, with the same random numbers.
pub struct Probes<'a> {
    arena: &'a Arena,
    of_game: Box<dyn GameProbes>,
}

impl<'a> Probes<'a> {
    pub fn new(arena: &'a Arena, game: Game) -> Self {
        let seed = Seed::new(SEED);
        let of_game: Box<dyn GameProbes> = match game {
            Game::Tank => Box::new(tank::TankProbes::new(&arena.rules.tank, &seed)),
            Game::Snark => Box::new(snark::SnarkProbes::new(&arena.rules.snark, &seed)),
            Game::Atlas => Box::new(atlas::AtlasProbes::new(arena, &seed)),
        };
        Probes { arena, of_game }
    }

    /// The parts of a bot's play that are compared separately, such as how it drives.
    pub fn aspects(&self) -> &'static [&'static str] {
        self.of_game.aspects()
    }

    /// How many matches a bot plays in them.
    pub fn matches(&self) -> usize {
        self.of_game.matches()
    }

    /// For each situation in turn, an answer for each aspect. An error is a failure of the host.
    pub fn put_to(&self, bot: &Bot) -> Result<Vec<Answer>> {
        let played = (0..self.matches()).map(|number| self.of_game.play(number, self.arena, bot));
        Ok(played.collect::<Result<Vec<_>>>()?.concat())
    }

    /// `index` is a place among a bot's answers.
    pub fn situation_in_words(&self, index: usize) -> String {
        self.of_game.situation_in_words(index / self.aspects().len())
    }

    pub fn answer_in_words(&self, index: usize, answer: Answer) -> String {
        let in_words = |answer| self.of_game.answer_in_words(index % self.aspects().len(), answer);
        answer.map_or("(it has stopped)".into(), in_words)
    }

    /// How to read answers in words, if they need it.
    pub fn key(&self) -> Option<&'static str> {
        self.of_game.key()
    }
}

fn answer(code: u32) -> Answer {
    NonZeroU32::new(code + 1)
}

fn code_of(answer: NonZeroU32) -> u32 {
    answer.get() - 1
}
