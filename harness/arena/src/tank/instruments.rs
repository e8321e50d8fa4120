//! What a bot can ask of the rules, the scores, the beacons and the guns: all as the tick began.

use tank_games::TankRules;
use tank_games::tank::{BeaconValues, Cell, Duel, Status, Turn};

pub(crate) struct Instruments {
    pub max_ticks: u32,
    pub beacon_ticks: u32,
    reload_ticks: u32,
    /// `None` where the duel has no scoreboard, and every answer is 0.
    shown: Option<Box<(Status, BeaconValues)>>,
}

impl Instruments {
    pub(crate) fn new(duel: &Duel, rules: &TankRules) -> Self {
        let shown = duel.scoreboard().map(|board| Box::new((*board.status(), board.values())));
        let TankRules { max_ticks, beacon_ticks, reload_ticks, .. } = *rules;
        Instruments { max_ticks, beacon_ticks, reload_ticks, shown }
    }

    #[inline]
    pub(crate) fn read(&mut self, duel: &Duel) {
        if let Some(board) = duel.scoreboard()
            && let Some(shown) = &mut self.shown
        {
            shown.0 = *board.status();
        }
    }

    pub(crate) fn beacon(&self, cell: Cell) -> i32 {
        let shown = self.shown.as_deref().filter(|(status, _)| status.beacons.contains(cell));
        shown.map_or(0, |(_, values)| values.at(cell))
    }

    pub(crate) fn score(&self, seat: usize) -> i32 {
        self.shown.as_deref().map_or(0, |(status, _)| status.scores[seat])
    }

    /// `turn` is that of the bot which asks, whose own shot shows at once.
    pub(crate) fn reloading(&self, seat: usize, turn: &Turn) -> u32 {
        if seat == turn.seat() && turn.has_fired() {
            return self.reload_ticks + 1;
        }
        self.shown.as_deref().map_or(0, |(status, _)| status.reloading[seat])
    }
}
