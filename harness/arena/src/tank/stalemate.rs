//! Finds out when a match has begun to repeat itself, so that the repeats need not be played.
//!
//! Tanks that stand out of range, or drive into a wall, do so until the last tick. If both tanks
//! and both bots are exactly as they were some ticks ago, and neither bot has reached the host or
//! asked for the tick since, nothing can differ from then on. A shot, a random number, a clock and
//! a pause all go through the host. Beacons and reloading run on the match's own clock, so both
//! moments must have none away or under way, and the same scores.

use tank_games::tank::{Duel, Tank};

use super::side::Side;

/// The first tick to compare later ones with. Each next one is twice as far into the match.
const FIRST_CHECKPOINT: u32 = 32;
/// With one checkpoint. A bot that counts its calls never repeats, however still its tank stands.
const MAX_COMPARISONS: u32 = 2;

pub(crate) struct StalemateWatch {
    next_checkpoint: u32,
    checkpoint: Option<Checkpoint>,
}

struct Checkpoint {
    tick: u32,
    tanks: [Tank; 2],
    scores: Option<[i32; 2]>,
    bots: [Vec<u8>; 2],
    fuel_used: [u64; 2],
    overruns: [u32; 2],
    comparisons_left: u32,
}

impl StalemateWatch {
    pub(crate) fn new() -> Self {
        StalemateWatch { next_checkpoint: FIRST_CHECKPOINT, checkpoint: None }
    }

    /// To be called between two ticks of a match that is not over.
    #[inline]
    pub(crate) fn skip_repeats(&mut self, duel: &mut Duel, sides: &mut [Side; 2]) {
        if self.checkpoint.as_ref().is_some_and(|checkpoint| checkpoint.tanks == duel.tanks()) {
            self.compare(duel, sides);
        }
        if duel.ticks() == self.next_checkpoint {
            self.next_checkpoint *= 2;
            self.checkpoint = Checkpoint::take(duel, sides);
        }
    }

    #[cold]
    fn compare(&mut self, duel: &mut Duel, sides: &mut [Side; 2]) {
        let Some(mut then) = self.checkpoint.take() else { return };
        let is_as_then = |seat: usize, side: &mut Side| {
            !side.seat.host().has_reached_outside()
                && side.overruns == then.overruns[seat]
                && side.state().is_some_and(|state| state == then.bots[seat])
        };
        if duel.is_at_rest()
            && duel.scores() == then.scores
            && sides.iter_mut().enumerate().all(|(seat, side)| is_as_then(seat, side))
        {
            let repeats = duel.skip_repeats(duel.ticks() - then.tick);
            for (side, fuel_then) in sides.iter_mut().zip(then.fuel_used) {
                side.fuel_used += u64::from(repeats) * (side.fuel_used - fuel_then);
            }
        } else if then.comparisons_left > 1 {
            then.comparisons_left -= 1;
            self.checkpoint = Some(then);
        }
    }
}

impl Checkpoint {
    #[cold]
    fn take(duel: &Duel, sides: &mut [Side; 2]) -> Option<Self> {
        // A bot that did so since the last checkpoint will most likely do so again.
        let is_hopeless = sides.iter_mut().any(|side| side.seat.host().has_reached_outside());
        sides.iter_mut().for_each(|side| side.seat.host().forget_calls());
        if is_hopeless || !duel.is_at_rest() {
            return None;
        }
        Some(Checkpoint {
            tick: duel.ticks(),
            tanks: duel.tanks(),
            scores: duel.scores(),
            bots: [sides[0].state()?, sides[1].state()?],
            fuel_used: sides.each_ref().map(|side| side.fuel_used),
            overruns: sides.each_ref().map(|side| side.overruns),
            comparisons_left: MAX_COMPARISONS,
        })
    }
}
