//! A player that remembers the sequence and adds the first place that fits.
//! It pays no attention to points. Make it better!
//!
//! `cargo doc -p tank-sdk --open` lists all that a player can do.

use tank_sdk::atlas::*;

/// The fields last for the whole match.
#[derive(Default)]
struct MyPlayer {
    sequence: Vec<Place>,
}

impl AtlasBot for MyPlayer {
    /// Runs in each of your turns: recite and add a place, or declare.
    fn take_turn(&mut self, atlas: &mut Atlas) {
        self.sequence.extend(atlas.new_places());
        let last = self.sequence[self.sequence.len() - 1];

        for &place in atlas.dictionary().starting_with(last.last_letter()) {
            // Is the first unused place really the best one?
            if !self.sequence.contains(&place) {
                log!("{place} scores {}", place.points());
                atlas.recite(&self.sequence);
                atlas.add_place(place);
                self.sequence.push(place);
                return;
            }
        }
        atlas.declare();
    }
}

atlas_bot!(MyPlayer);

/// Run these with `cargo test`.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recites_and_adds_a_place_that_fits() {
        let dictionary = ["chad", "peru", "uganda"];
        let answer = practice(&mut MyPlayer::default(), &dictionary, &["peru"]);
        assert_eq!(answer.recital, ["peru"]);
        assert_eq!(answer.place, "uganda");
    }
}
