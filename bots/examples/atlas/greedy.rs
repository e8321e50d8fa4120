//! Scoring: always add the legal place that is worth the most points.

use tank_sdk::atlas::*;

#[derive(Default)]
struct Greedy {
    sequence: Vec<Place>,
}

impl AtlasBot for Greedy {
    fn take_turn(&mut self, atlas: &mut Atlas) {
        self.sequence.extend(atlas.new_places());
        let last = self.sequence.last().expect("the first turn brings the opening place");

        let mut best: Option<Place> = None;
        for &place in atlas.dictionary().starting_with(last.last_letter()) {
            let is_better = best.is_none_or(|best| place.points() > best.points());
            if is_better && !self.sequence.contains(&place) {
                best = Some(place);
            }
        }

        let Some(place) = best else { return atlas.declare() };
        atlas.recite(&self.sequence);
        atlas.add_place(place);
        self.sequence.push(place);
    }
}

atlas_bot!(Greedy);
