//! Remembers each beacon that has been seen, and when it will be back.

use tank_sdk::beacons::*;

/// The preset's, until a beacon has been seen to come back.
const USUAL_TICKS_AWAY: u32 = 300;

pub struct Timetable {
    /// By cell: 0 where no beacon has been seen.
    pub values: [i32; CELLS],
    /// By cell: the tick in which its beacon was first missed, while it is away.
    missed: [Option<u32>; CELLS],
    shortest_absence: Option<u32>,
}

impl Default for Timetable {
    fn default() -> Timetable {
        Timetable { values: [0; CELLS], missed: [None; CELLS], shortest_absence: None }
    }
}

impl Timetable {
    /// To be called in every tick.
    pub fn update(&mut self, tank: &Tank) {
        let now = tank.tick();
        for (index, cell) in Cell::all().enumerate() {
            if now == 1 {
                self.values[index] = tank.beacon(cell);
            } else if self.values[index] == 0 {
                continue;
            } else if tank.beacon(cell) == 0 {
                self.missed[index].get_or_insert(now);
            } else if let Some(missed) = self.missed[index].take() {
                let absence = now - missed;
                self.shortest_absence = Some(self.shortest_absence.unwrap_or(absence).min(absence));
            }
        }
    }

    /// 0 if the beacon is there now.
    pub fn ticks_until(&self, cell: Cell, now: u32) -> i32 {
        // A beacon that returns under a tank is taken again unseen, and so misses a whole round.
        let round = self.shortest_absence.unwrap_or(USUAL_TICKS_AWAY);
        self.missed[cell.index()].map_or(0, |missed| (round - (now - missed) % round) as i32)
    }
}
