//! Keeping the sequence: recite it faultlessly and add any legal place. Grading plays this bot.

use std::collections::BTreeSet;

use tank_sdk::atlas::*;

#[derive(Default)]
struct Random {
    sequence: Vec<Place>,
    used: BTreeSet<Place>,
}

impl Random {
    fn remember(&mut self, place: Place) {
        self.sequence.push(place);
        self.used.insert(place);
    }
}

impl AtlasBot for Random {
    fn take_turn(&mut self, atlas: &mut Atlas) {
        for place in atlas.new_places() {
            self.remember(place);
        }
        let last = self.sequence.last().expect("the first turn brings the opening place");

        // Drawing until an unused place comes up gives each of them the same chance.
        let places = atlas.dictionary().starting_with(last.last_letter());
        if places.iter().all(|place| self.used.contains(place)) {
            return atlas.declare();
        }
        let mut place = random::pick(places);
        while self.used.contains(&place) {
            place = random::pick(places);
        }

        atlas.recite(&self.sequence);
        atlas.add_place(place);
        self.remember(place);
    }
}

atlas_bot!(Random);
