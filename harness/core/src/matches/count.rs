//! The first matches of a series, summed up.

use serde::{Deserialize, Serialize};
use tank_games::{Fault, Rules};

use super::causes::{self, Cause, CauseCount};
use super::{Played, Series, Tally};

#[derive(Clone, Default)]
pub(crate) struct Count {
    pub tally: Tally,
    pub(super) causes: Vec<CauseCount>,
}

/// A [`Count`], without what follows from the series and the rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredCount {
    wins_draws_losses: [u32; 3],
    faults: [u32; 2],
    overruns: u64,
    ticks_to_win: u64,
    causes: Vec<StoredCause>,
}

#[derive(Serialize, Deserialize)]
struct StoredCause {
    cause: Cause,
    count: u32,
    examples: Vec<u32>,
    fault: Option<Fault>,
    score_sums: Option<[i64; 2]>,
}

impl Count {
    pub(crate) fn add(&mut self, played: Played, rules: &Rules) {
        self.tally.add(played.result());
        causes::add(&mut self.causes, played, &rules.tank);
    }

    pub(crate) fn to_stored(&self) -> StoredCount {
        let Tally { wins, draws, losses, faults, overruns, opponent_faults, ticks_to_win } =
            self.tally;
        let stored = |CauseCount { cause, count, examples, fault, score_sums, .. }| StoredCause {
            cause,
            count,
            examples,
            fault,
            score_sums,
        };
        let (wins_draws_losses, faults) = ([wins, draws, losses], [faults, opponent_faults]);
        let causes = self.causes.iter().cloned().map(stored).collect();
        StoredCount { wins_draws_losses, faults, overruns, ticks_to_win, causes }
    }

    pub(crate) fn restore(stored: StoredCount, series: Series<'_>, rules: &Rules) -> Self {
        let StoredCount {
            wins_draws_losses: [wins, draws, losses],
            faults: [faults, opponent_faults],
            overruns,
            ticks_to_win,
            causes,
        } = stored;
        let restored = |StoredCause { cause, count, examples, fault, score_sums }| {
            let setups = examples.iter().map(|&number| series.nth(number, rules).setup).collect();
            let advice = cause.advice_under(&rules.tank, score_sums.is_some());
            CauseCount { cause, count, examples, setups, fault, advice, score_sums }
        };
        let tally = Tally { wins, draws, losses, faults, overruns, opponent_faults, ticks_to_win };
        Count { tally, causes: causes.into_iter().map(restored).collect() }
    }
}
