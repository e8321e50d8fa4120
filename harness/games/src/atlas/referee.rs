//! The referee of one match.

use std::sync::Arc;

use super::failure::clipped;
use super::{Action, Dictionary, Failure, Place, Record, Standing, key};
use crate::{AtlasRules, Ending, Seed, Stream};

/// A player's turn, as written: the referee folds the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Declare,
    /// `recital` has one name a line.
    Add {
        recital: String,
        place: String,
    },
}

#[derive(Clone, Debug)]
pub struct Referee {
    dictionary: Arc<Dictionary>,
    max_places: u32,
    /// Positions in the dictionary.
    sequence: Vec<usize>,
    /// The sequence's keys, each ended by a newline.
    listing: String,
    /// By seat, the length of `listing` when its last turn ended.
    known: [usize; 2],
    standing: Standing,
    faulted: [bool; 2],
    record: Record,
}

impl Referee {
    pub fn new(rules: &AtlasRules, dictionary: Arc<Dictionary>, seed: &Seed) -> Self {
        let position = seed.rng(Stream::Setup).below(dictionary.places().len() as u64) as usize;
        let opening = dictionary.places()[position].clone();
        Referee {
            dictionary,
            max_places: rules.max_places,
            sequence: vec![position],
            listing: format!("{}\n", opening.key),
            known: [0; 2],
            standing: Standing::default(),
            faulted: [false; 2],
            record: Record { opening, actions: Vec::new() },
        }
    }

    pub fn dictionary(&self) -> &Arc<Dictionary> {
        &self.dictionary
    }

    pub fn standing(&self) -> Standing {
        self.standing
    }

    pub fn turns_taken(&self) -> u32 {
        self.record.actions.len() as u32
    }

    /// From the opening place on. Never for a player's eyes: remembering it is the game.
    pub fn sequence(&self) -> impl ExactSizeIterator<Item = &Place> {
        self.sequence.iter().map(|&position| &self.dictionary.places()[position])
    }

    pub fn last_place(&self) -> &Place {
        &self.dictionary.places()[self.sequence[self.sequence.len() - 1]]
    }

    /// The keys added since this seat's last turn, each ended by a newline.
    pub fn new_places(&self, seat: usize) -> &str {
        &self.listing[self.known[seat]..]
    }

    /// Every place that could be added now.
    pub fn legal_places(&self) -> impl Iterator<Item = &Place> {
        let letter = self.last_place().last_letter();
        let places = self.dictionary.places().iter().enumerate();
        places
            .filter(move |(at, place)| place.key.starts_with(letter) && !self.sequence.contains(at))
            .map(|(_, place)| place)
    }

    /// Whether this name could be added now. Asking changes nothing.
    pub fn check_place(&self, name: &str) -> Result<(), Failure> {
        self.position_to_add(name).map(drop)
    }

    fn position_to_add(&self, name: &str) -> Result<usize, Failure> {
        let place = key(name);
        let letter = self.last_place().last_letter();
        match self.dictionary.position(&place) {
            None if place.is_empty() => Err(Failure::NoPlace),
            None => Err(Failure::Unknown { place: clipped(place) }),
            Some(position) if self.sequence.contains(&position) => Err(Failure::Used { place }),
            Some(_) if !place.starts_with(letter) => Err(Failure::WrongLetter { place, letter }),
            Some(position) => Ok(position),
        }
    }

    fn check_recital(&self, recital: &str) -> Result<(), Failure> {
        let ended = |text| str::strip_suffix(text, '\n').unwrap_or(text);
        if ended(recital) == ended(&self.listing) {
            return Ok(());
        }
        let mut names = recital.lines().map(key);
        for (position, place) in (1..).zip(self.sequence()) {
            let expected = || place.key.clone();
            match names.next() {
                Some(said) if said == place.key => {}
                Some(said) => {
                    let said = clipped(said);
                    return Err(Failure::WrongRecital { position, said, expected: expected() });
                }
                None => return Err(Failure::ShortRecital { position, expected: expected() }),
            }
        }
        let position = self.sequence.len() as u32 + 1;
        names
            .next()
            .map_or(Ok(()), |said| Err(Failure::LongRecital { position, said: clipped(said) }))
    }

    /// Judges the turn of the seat to play.
    ///
    /// # Panics
    /// If the match is over.
    pub fn play(&mut self, answer: &Answer) -> &Action {
        assert!(self.result().is_none(), "a turn was played after the end of the match");
        let action = match answer {
            Answer::Declare => Action::Declare,
            Answer::Add { recital, place } => self
                .check_recital(recital)
                .and_then(|()| self.position_to_add(place))
                .map_or_else(Action::Fail, |position| self.add(position)),
        };
        self.known[self.standing.to_play] = self.listing.len();
        self.standing = self.standing.after(&action);
        self.record.actions.push_mut(action)
    }

    fn add(&mut self, position: usize) -> Action {
        let place = self.dictionary.places()[position].clone();
        self.sequence.push(position);
        self.listing.extend([&place.key, "\n"]);
        Action::Add { points: self.dictionary.points(&place.key), place }
    }

    pub fn fault(&mut self, seat: usize) {
        self.faulted[seat] = true;
    }

    /// Once the match is over: the winner, if any, and why.
    pub fn result(&self) -> Option<(Option<usize>, Ending)> {
        if self.faulted.contains(&true) {
            return Some((self.faulted.iter().position(|&faulted| !faulted), Ending::Fault));
        }
        self.standing.ending(self.max_places).map(|ending| (self.standing.leader(), ending))
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn into_record(self) -> Record {
        self.record
    }
}
