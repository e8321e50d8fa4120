//! What a tank does that loses it duels.

use tank_games::tank::{Record, Tank};
use tank_games::{Play, Repeats};

use super::Watched;
use crate::text::{counted, grouped};

/// Fewer chances than this may all have been lost to the order of actions within a tick.
const MIN_CHANCES: u32 = 3;
/// The cosine of 15 degrees.
const ROUGHLY_AIMED: f64 = 0.966;

/// In ticks, over all the matches.
#[derive(Default)]
struct Conduct {
    matches: u32,
    stuck_matches: u32,
    ticks: u32,
    overruns: u32,
    moved: u32,
    turned: u32,
    shots: u32,
    /// The enemy was in sight both before and after the tank's step, and the gun was loaded.
    chances: u32,
    missed_chances: u32,
    /// The gun pointed well away from the enemy, and was not turned.
    unaimed: u32,
    repeats: Repeats,
}

impl Conduct {
    fn add(&mut self, Watched { replay, seat }: &Watched, record: &Record) {
        let (outcome, walls) = (&replay.outcome, record.map.wall_set());
        let is_stuck = outcome.was_stuck(*seat);
        // A crash is advice enough, and what came before it is too little to go by.
        if outcome.fault_of(*seat).is_some() && !is_stuck {
            return;
        }
        self.matches += 1;
        self.stuck_matches += u32::from(is_stuck);
        self.ticks += outcome.ticks;
        self.overruns += outcome.overruns[*seat];
        self.repeats.moves += outcome.stalls.repeats[*seat].moves;
        self.repeats.turns += outcome.stalls.repeats[*seat].turns;
        for [start, end] in record.frames(replay).array_windows() {
            let (before, after) = (start.tanks[*seat], end.tanks[*seat]);
            let enemy = start.tanks[1 - seat].pose();
            let has_chance = before.reloading.unwrap_or(0) == 0
                && [before, after].iter().all(|own| own.pose().sees_past(walls, enemy));
            self.moved += u32::from((before.x, before.y) != (after.x, after.y));
            self.turned += u32::from(before.gun != after.gun);
            self.shots += u32::from(after.shot.is_some());
            self.chances += u32::from(has_chance);
            self.missed_chances += u32::from(has_chance && after.shot.is_none());
            self.unaimed += u32::from(before.gun == after.gun && !is_aimed(before.pose(), enemy));
        }
    }

    fn percent(&self, ticks: u32) -> u64 {
        100 * u64::from(ticks) / u64::from(self.ticks.max(1))
    }

    /// A loop that takes all its actions in turn repeats them too, so harm must be seen as well.
    fn blocking(&self) -> Option<String> {
        let [moves, turns] =
            [self.repeats.moves, self.repeats.turns].map(|ticks| self.percent(ticks));
        let (percent, action, harm) =
            if moves >= 30 && self.turned > 0 && self.percent(self.unaimed) >= 20 {
                (moves, "moved", "the gun is late to turn")
            } else if turns >= 30 && 4 * self.missed_chances >= self.chances.max(MIN_CHANCES) {
                (turns, "turned its gun", "shots are missed")
            } else {
                return None;
            };
        Some(format!(
            "It blocks itself by repeating an action: in {percent}% of its ticks it {action} and then tried to again. \
            A tick allows each action once, so the second call waits for the next tick, the code after it does not run, \
            and {harm}. Move once, turn once, fire, and return."
        ))
    }
}

fn is_aimed(own: Tank, enemy: Tank) -> bool {
    let (dx, dy) = (f64::from(enemy.x - own.x), f64::from(enemy.y - own.y));
    let (sine, cosine) = libm::sincos(f64::from(own.gun).to_radians());
    sine * dx + cosine * dy >= ROUGHLY_AIMED * libm::hypot(dx, dy)
}

/// `functions` are those in which it overruns.
pub(super) fn advice(watched: &[Watched], functions: Option<String>) -> Vec<String> {
    let mut conduct = Conduct::default();
    for one in watched {
        if let Play::Tank(record) = &one.replay.play {
            conduct.add(one, record);
        }
    }
    if conduct.matches == 0 {
        return Vec::new();
    }
    let matches = counted(conduct.matches, "match", "matches");
    let functions = functions.map(|list| format!(" Its fuel goes to {list}.")).unwrap_or_default();
    if conduct.stuck_matches > 0 {
        return vec![format!(
            "It is stuck in a loop in {} of the {matches} looked at: it uses all its fuel, and takes no action.{functions} \
            Nothing changes until the bot acts, waits or returns, so a loop must do one of those.",
            conduct.stuck_matches
        )];
    }
    let (mut advice, blocking) = (Vec::new(), conduct.blocking());
    // A tank that blocks itself may well call `fire`, at the wrong times.
    if conduct.shots == 0 && conduct.chances >= MIN_CHANCES && blocking.is_none() {
        advice.push(format!(
            "It never fired in the {matches} looked at, though it had the enemy in sight in {} ticks. \
            Call fire() in every tick: with nothing in sight, that does no harm.",
            grouped(conduct.chances)
        ));
    }
    if conduct.turned == 0 {
        advice.push(format!(
            "It never turned its gun in the {matches} looked at. A shot counts only if the gun points at the enemy, \
            so turn the turret a step towards it in every tick."
        ));
    } else {
        advice.extend(blocking);
    }
    let standing = conduct.percent(conduct.ticks - conduct.moved);
    if watched[0].replay.rules.tank.beacons > 0 && standing >= 60 {
        advice.push(format!(
            "It stood in one place for {standing}% of its ticks, and beacons score only when you drive to them. \
            If a wall stops it, plan a path round."
        ));
    }
    let percent = conduct.percent(conduct.overruns);
    if percent >= 10 {
        advice.push(format!(
            "It runs out of fuel in {percent}% of its ticks, and so acts late.{functions}"
        ));
    }
    advice
}
