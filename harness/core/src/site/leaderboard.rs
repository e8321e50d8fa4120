//! The bots in the site's order and under the site's names.
//!
//! A run puts equals, and the two seatings of a seed, in order of name. Nothing here depends on that
//! order, since it would tell something of the names behind pseudonyms.

use sha2::{Digest, Sha256};

use crate::matches::MatchResult;
use crate::tournament::{Pairing, Pseudonyms, Run, Standing};

pub(crate) struct Leaderboard<'a> {
    pub run: &'a Run,
    pub pseudonymous: bool,
    /// Best first. The page knows a bot by its place here.
    pub rows: Vec<Standing>,
}

impl<'a> Leaderboard<'a> {
    pub(crate) fn new(run: &'a Run, hidden: Option<&Pseudonyms>) -> Self {
        let mut rows = run.standings().to_vec();
        if let Some(hidden) = hidden {
            rows.iter_mut().for_each(|row| row.name.clone_from(&hidden.names[row.bot]));
        }
        rows.sort_by(|a, b| (a.rank, &a.name).cmp(&(b.rank, &b.name)));
        Leaderboard { run, pseudonymous: hidden.is_some(), rows }
    }

    pub(crate) fn is_solo(&self) -> bool {
        self.run.game().is_solo()
    }

    /// Best first. A solo bot has one opponent, `None`.
    pub(crate) fn opponents(&self, row: usize) -> Vec<Option<usize>> {
        if self.is_solo() {
            return vec![None];
        }
        (0..self.rows.len()).filter(|&other| other != row).map(Some).collect()
    }

    pub(crate) fn pairing(&self, row: usize, opponent: Option<usize>) -> Pairing<'a> {
        let bot = |row: usize| self.rows[row].bot;
        self.run.pairing(bot(row), opponent.map(bot))
    }

    /// The number of a match that `is_wanted`. The two names decide the seed at which the search starts,
    /// and the seat that it prefers. So the matches do not all begin alike, a seat says nothing of a
    /// rank, and other entries change no choice. Of solo matches it takes the longest.
    pub(crate) fn choose_match(
        &self,
        row: usize,
        opponent: Option<usize>,
        is_wanted: impl Fn(MatchResult) -> bool,
    ) -> Option<u32> {
        let pairing = self.pairing(row, opponent);
        let wanted = (0..).zip(pairing.results()).filter(|&(_, result)| is_wanted(result));
        let chosen = match opponent {
            None => wanted.max_by_key(|(_, result)| result.ticks()),
            Some(other) => {
                // Either side of the pairing makes the same choice.
                let mut names = [row, other].map(|own| &self.rows[own].name);
                let is_second = names[0] > names[1];
                names.sort();
                let lot = Sha256::digest(format!("{}\n{}", names[0], names[1]));
                let (seeds, shift) = (pairing.matches() as usize / 2, usize::from(lot[0]));
                let turn = |number: u32| (number as usize / 2 + shift) % seeds;
                let is_other_seat =
                    |number| pairing.seat(number) != usize::from((lot[1] % 2 == 1) ^ is_second);
                wanted.min_by_key(|&(number, _)| (is_other_seat(number), turn(number)))
            }
        };
        chosen.map(|(number, _)| number)
    }
}
