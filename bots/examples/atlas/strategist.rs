//! Looking ahead: weigh each place against the best reply to it, and watch for dead ends.
//!
//! A letter with no place left stops both players, so the match ends with the scores as they
//! stand. That is a win for whoever leads, and a trap for whoever trails.

use tank_sdk::atlas::*;

/// Our move and the reply. Each further one costs about twenty times the fuel.
const MOVES_AHEAD: u32 = 2;
/// Worth more than any lead.
const WIN: i32 = 1_000_000;

#[derive(Default)]
struct Strategist {
    sequence: Vec<Place>,
    /// The unused places by first letter and last letter, with the best of each pile on top.
    /// Places in one pile leave the same replies, so only the top one is worth trying.
    piles: [[Vec<Place>; 26]; 26],
}

fn slot(letter: char) -> usize {
    letter as usize - 'a' as usize
}

impl Strategist {
    fn pile(&mut self, place: Place) -> &mut Vec<Place> {
        &mut self.piles[slot(place.first_letter())][slot(place.last_letter())]
    }

    fn remember(&mut self, place: Place) {
        self.sequence.push(place);
        self.pile(place).retain(|&other| other != place);
    }

    /// The best place for the player who must start with `letter`, and the lead that it comes to.
    /// A player who is `alone` makes the next move too.
    fn search(
        &mut self,
        letter: usize,
        lead: i32,
        alone: bool,
        moves: u32,
    ) -> (Option<Place>, i32) {
        if moves == 0 && self.piles[letter].iter().any(|pile| !pile.is_empty()) {
            return (None, lead);
        }
        let mut best = None;
        for next in 0..26 {
            let Some(place) = self.piles[letter][next].pop() else { continue };
            let lead = lead + place.points() as i32;
            let value = match alone {
                true => self.search(next, lead, alone, moves - 1).1,
                false => -self.search(next, -lead, alone, moves - 1).1,
            };
            self.piles[letter][next].push(place);
            if best.is_none_or(|(_, best_value)| value > best_value) {
                best = Some((Some(place), value));
            }
        }
        best.unwrap_or((None, lead.signum() * WIN + lead))
    }
}

impl AtlasBot for Strategist {
    fn take_turn(&mut self, atlas: &mut Atlas) {
        if self.sequence.is_empty() {
            for &place in atlas.dictionary().places() {
                self.pile(place).push(place);
            }
            for pile in self.piles.iter_mut().flatten() {
                pile.sort_by_key(|place| place.points());
            }
        }
        for place in atlas.new_places() {
            self.remember(place);
        }

        let last = self.sequence.last().expect("the first turn brings the opening place");
        let lead = atlas.score() as i32 - atlas.opponent_score() as i32;
        let alone = atlas.opponent_status() != Status::Playing;
        let (best, value) = self.search(slot(last.last_letter()), lead, alone, MOVES_AHEAD);

        let Some(place) = best else { return atlas.declare() };
        if value >= WIN {
            log!("{place} leads to a dead end while we are ahead");
        }
        atlas.recite(&self.sequence);
        atlas.add_place(place);
        self.remember(place);
    }
}

atlas_bot!(Strategist);
