//! An Atlas player's probes. Whatever it adds, its opponent tries to leave it a scripted letter.

use std::num::NonZeroU32;
use std::sync::Arc;

use anyhow::Result;
use tank_games::atlas::{self, Action, Dictionary, Place, Referee, Status};
use tank_games::{Seed, Stream};

use super::{Answer, GameProbes, answer, code_of};
use crate::{Arena, AtlasMatch, Bot};

/// How many matches, of how many turns of the bot, and whether the opponent declares half-way.
const MATCHES: [(usize, usize, bool); 3] = [(10, 12, false), (2, 6, true), (2, 50, false)];
const DECLARES: u32 = 0;
const FAILS: u32 = 1;
/// Plus the place's position in the dictionary.
const ADDS: u32 = 2;

pub(super) struct AtlasProbes {
    probes: Vec<Probe>,
    dictionary: Arc<Dictionary>,
}

struct Probe {
    seed: Seed,
    seat: usize,
    /// For each of the bot's turns, the letter that it is to be left. `None` is a declaration.
    letters: Vec<Option<char>>,
}

impl AtlasProbes {
    pub(super) fn new(arena: &Arena, seed: &Seed) -> Self {
        let places = arena.dictionary.places();
        let kinds = MATCHES.iter().flat_map(|kind| std::iter::repeat_n(kind, kind.0));
        let probe = |(number, &(_, turns, declares)): (usize, &(usize, usize, bool))| {
            let seed = seed.series(number as u64);
            let mut rng = seed.series(0).rng(Stream::Setup);
            let mut letter = || places[rng.below(places.len() as u64) as usize].last_letter();
            let letters = (0..turns).map(|turn| (!declares || turn < turns / 2).then(&mut letter));
            Probe { letters: letters.collect(), seat: number % 2, seed }
        };
        let probes = kinds.enumerate().map(probe).collect();
        AtlasProbes { probes, dictionary: Arc::clone(&arena.dictionary) }
    }

    fn answer(&self, action: &Action) -> Answer {
        answer(match action {
            Action::Declare => DECLARES,
            Action::Fail(_) => FAILS,
            Action::Add { place, .. } => ADDS + self.dictionary.position(&place.key)? as u32,
        })
    }
}

fn reply(referee: &Referee, letter: Option<char>) -> atlas::Answer {
    let leaves_letter = |place: &&Place| Some(place.last_letter()) == letter;
    let place =
        referee.legal_places().find(leaves_letter).or_else(|| referee.legal_places().next());
    let Some(place) = place.filter(|_| letter.is_some()) else { return atlas::Answer::Declare };
    let recital = referee.sequence().flat_map(|place| [&place.key, "\n"]).collect();
    atlas::Answer::Add { recital, place: place.key.clone() }
}

impl GameProbes for AtlasProbes {
    fn aspects(&self) -> &'static [&'static str] {
        &["places"]
    }

    fn matches(&self) -> usize {
        self.probes.len()
    }

    fn play(&self, number: usize, arena: &Arena, bot: &Bot) -> Result<Vec<Answer>> {
        let probe = &self.probes[number];
        let bots = [0, 1].map(|seat| (seat == probe.seat).then_some(bot));
        let mut game = AtlasMatch::start(arena, &probe.seed, bots, false)?;
        let mut answers = Vec::new();
        while let Some(&letter) = probe.letters.get(answers.len())
            && game.referee().result().is_none()
            && game.referee().standing().statuses[probe.seat] == Status::Playing
        {
            if game.referee().standing().to_play != probe.seat {
                game.play_person(&reply(game.referee(), letter));
                continue;
            }
            game.play_bot()?;
            if game.faults().is_empty() {
                let action = game.referee().record().actions.last();
                answers.extend(action.map(|action| self.answer(action)));
            }
        }
        game.finish(arena)?;
        // Many a broken bot fails or declares at once, and none of them is like another for it.
        if answers.iter().flatten().all(|&answer| code_of(answer) < ADDS) {
            answers.clear();
        }
        answers.resize(probe.letters.len(), None);
        Ok(answers)
    }

    fn situation_in_words(&self, situation: usize) -> String {
        let mut turns = self.probes.iter().zip(1..).flat_map(|(probe, number)| {
            (1..=probe.letters.len()).map(move |turn| format!("match {number}, its turn {turn}"))
        });
        turns.nth(situation).unwrap_or_default()
    }

    fn answer_in_words(&self, _: usize, answer: NonZeroU32) -> String {
        match code_of(answer) {
            DECLARES => "(declares)".into(),
            FAILS => "(fails)".into(),
            code => self.dictionary.places()[(code - ADDS) as usize].key.clone(),
        }
    }
}
