//! The lock-out: this bot holds only the last seven places in mind. Its first short recital locks
//! it out, and the other player takes every turn until they declare.

use tank_sdk::atlas::*;

const MEMORY_SPAN: usize = 7;

#[derive(Default)]
struct Forgetful {
    memory: Vec<Place>,
}

impl AtlasBot for Forgetful {
    fn take_turn(&mut self, atlas: &mut Atlas) {
        self.memory.extend(atlas.new_places());
        while self.memory.len() > MEMORY_SPAN {
            log!("forgot {}", self.memory.remove(0));
        }
        let last = self.memory.last().expect("the first turn brings the opening place");

        let places = atlas.dictionary().starting_with(last.last_letter());
        let Some(&place) = places.iter().find(|place| !self.memory.contains(place)) else {
            return atlas.declare();
        };
        atlas.recite(&self.memory);
        atlas.add_place(place);
        self.memory.push(place);
    }
}

atlas_bot!(Forgetful);
