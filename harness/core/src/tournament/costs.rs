//! Which bots one thread's time went to.
//!
//! Every match is timed as a whole. Timing its two seats apart is slower, so that is done for only
//! a few matches of a pairing, and the others are divided as the last of those was.

use std::time::Duration;

/// The first makes the instances, so it is not like the rest.
const FIRST_TIMED: u32 = 2;
const TIMED_EVERY: u32 = 64;

pub(super) struct Costs {
    pub by_bot: Vec<Duration>,
    /// The two bots of the last match. In a solo game they are the same.
    pairing: [usize; 2],
    /// Of that pairing, in a row.
    played: u32,
    share_of_first: f64,
}

impl Costs {
    pub(super) fn new(bots: usize) -> Self {
        let by_bot = vec![Duration::ZERO; bots];
        Costs { by_bot, pairing: [0; 2], played: 0, share_of_first: 1.0 }
    }

    /// Says whether the seats of this next match are to be timed apart.
    pub(super) fn begin(&mut self, pairing: [usize; 2]) -> bool {
        if std::mem::replace(&mut self.pairing, pairing) != pairing {
            self.played = 0;
        }
        self.played < FIRST_TIMED || self.played.is_multiple_of(TIMED_EVERY)
    }

    /// `apart` is in the pairing's order.
    pub(super) fn end(&mut self, time: Duration, apart: Option<[Duration; 2]>) {
        if let Some([first, second]) = apart {
            let both = first + second;
            self.share_of_first = if both.is_zero() { 0.5 } else { first.div_duration_f64(both) };
        }
        let of_first = time.mul_f64(self.share_of_first);
        self.by_bot[self.pairing[0]] += of_first;
        self.by_bot[self.pairing[1]] += time.saturating_sub(of_first);
        self.played += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_goes_to_the_bot_that_took_it() {
        let each = [1, 96, 3].map(Duration::from_millis);
        let (mut costs, mut timed) = (Costs::new(3), 0);
        for pairing in [[0, 1], [0, 2], [1, 2]] {
            for _ in 0..100 {
                let apart = pairing.map(|bot| each[bot]);
                let is_timed = costs.begin(pairing);
                costs.end(apart[0] + apart[1], is_timed.then_some(apart));
                timed += u32::from(is_timed);
            }
        }
        let millis = costs.by_bot.iter().map(|cost| (cost.as_secs_f64() * 1e3).round());
        assert_eq!((Vec::from_iter(millis), timed), (vec![200.0, 19_200.0, 600.0], 9));
    }
}
