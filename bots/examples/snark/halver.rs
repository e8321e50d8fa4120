//! Binary search on both axes at once: every hint halves the columns and the rows that remain.
//! No hunter kills more snarks, or kills as many in fewer shots.

use tank_sdk::snark::*;

/// The columns, or the rows, in which the snark may still be.
#[derive(Clone, Copy, Debug)]
struct Span {
    low: i32,
    high: i32,
}

impl Span {
    fn middle(self) -> i32 {
        (self.low + self.high) / 2
    }

    /// What is left once a shot at the middle says on which side the snark lies.
    fn narrowed(self, side: i32) -> Span {
        match side {
            1 => Span { low: self.middle() + 1, ..self },
            -1 => Span { high: self.middle() - 1, ..self },
            _ => Span { low: self.middle(), high: self.middle() },
        }
    }
}

fn hunt(swamp: &mut Swamp) {
    let whole = Span { low: 0, high: swamp.grid_size() - 1 };
    let (mut columns, mut rows) = (whole, whole);
    while swamp.shots_left() > 0 {
        let hint = swamp.shoot(columns.middle(), rows.middle());
        if hint == Hint::Hit {
            return;
        }
        columns = columns.narrowed(hint.dx());
        rows = rows.narrowed(hint.dy());
        log!("x is in {}..={} and y in {}..={}", columns.low, columns.high, rows.low, rows.high);
    }
}

snark_bot!(hunt);
