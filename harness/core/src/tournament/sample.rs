//! Who meets whom in a sampled round robin, and on which seeds.
//!
//! Every pairing gets the same number of seeds, which may be none. Then some get one more: all
//! pairings are put in an order that the seed and their two names decide, and each is taken if both
//! its bots still lack opponents. So the opponents are a random sample, every bot has about as many,
//! and a late entry changes few pairings of the others.

use sha2::{Digest, Sha256};
use tank_games::Seed;

/// What a name counts as in the draw.
#[derive(Clone, Copy, Debug)]
pub struct Lot(u64);

fn number_of(name: &str) -> u64 {
    u64::from_le_bytes(Sha256::digest(name).as_chunks().0[0])
}

impl Lot {
    pub fn of(seed: &Seed, name: &str) -> Self {
        Lot(number_of(&format!("{}\n{name}", seed.series(u64::MAX))))
    }

    /// The place of their pairing in the order, the least first. This is SplitMix64's mixing.
    pub fn with(self, other: Lot) -> u64 {
        let bits = self.0.wrapping_add(other.0);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }
}

/// That of the series of two bots, which come in either order.
pub fn pairing_seed(seed: &Seed, a: &str, b: &str) -> Seed {
    seed.series(number_of(a.min(b))).series(number_of(a.max(b)))
}

/// That of the series which each finalist plays against this bot.
pub(super) fn opponent_seed(seed: &Seed, opponent: &str) -> Seed {
    seed.series(number_of(opponent))
}

/// Two bots, the lesser first, and how many matches they play.
pub type Sampled = (u32, u32, u32);

/// The pairings that play, in order. There are at least two bots.
pub fn pairings(lots: &[Lot], matches_each: u32) -> Vec<Sampled> {
    let (bots, seeds) = (lots.len() as u32, matches_each / 2);
    let (for_all, more) = (seeds / (bots - 1), seeds % (bots - 1));
    let mut extra = extra_pairings(lots, more);
    extra.sort_unstable();
    if for_all == 0 {
        return extra.into_iter().map(|(a, b)| (a, b, 2)).collect();
    }
    let mut extra = extra.into_iter().peekable();
    let all = (0..bots).flat_map(|a| (a + 1..bots).map(move |b| (a, b)));
    all.map(|(a, b)| (a, b, 2 * (for_all + u32::from(extra.next_if_eq(&(a, b)).is_some()))))
        .collect()
}

/// Gives each bot `opponents` of them. The last few bots may lack some, but none is left with none.
fn extra_pairings(lots: &[Lot], opponents: u32) -> Vec<(u32, u32)> {
    let (mut lacking, mut taken) = (vec![opponents; lots.len()], Vec::new());
    let mut first = 0;
    // The order is made a stretch at a time, since most of it is never needed.
    let mut last = (u64::MAX / lots.len() as u64).saturating_mul(opponents.into());
    loop {
        let open = Vec::from_iter((0..lots.len() as u32).filter(|&bot| lacking[bot as usize] > 0));
        let mut stretch = Vec::new();
        for (at, &a) in open.iter().enumerate() {
            let placed =
                open[at + 1..].iter().map(|&b| (lots[a as usize].with(lots[b as usize]), a, b));
            stretch.extend(placed.filter(|(place, ..)| (first..=last).contains(place)));
        }
        stretch.sort_unstable();
        for (_, a, b) in stretch {
            if lacking[a as usize] > 0 && lacking[b as usize] > 0 {
                lacking[a as usize] -= 1;
                lacking[b as usize] -= 1;
                taken.push((a, b));
            }
        }
        if last == u64::MAX || open.is_empty() {
            break;
        }
        (first, last) = (last + 1, last.saturating_mul(2));
    }
    fill_up(lots, &mut lacking, &mut taken);
    taken
}

/// The bots that still lack opponents have all met. Each now takes others, which get one too many.
fn fill_up(lots: &[Lot], lacking: &mut [u32], taken: &mut Vec<(u32, u32)>) {
    let mut has_extra = Vec::from_iter(lacking.iter().map(|&count| count > 0));
    for bot in (0..lots.len() as u32).filter(|&bot| lacking[bot as usize] > 0) {
        let mut is_out = has_extra.clone();
        for &(a, b) in taken.iter().filter(|&&(a, b)| a == bot || b == bot) {
            is_out[(a + b - bot) as usize] = true;
        }
        let mut others =
            Vec::from_iter((0..lots.len() as u32).filter(|&other| !is_out[other as usize]));
        others.sort_by_key(|&other| lots[bot as usize].with(lots[other as usize]));
        for other in others.into_iter().take(lacking[bot as usize] as usize) {
            has_extra[other as usize] = true;
            taken.push((bot.min(other), bot.max(other)));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn drawn(seed: u32, bots: usize, matches_each: u32) -> Vec<Sampled> {
        let lot = |bot: usize| Lot::of(&Seed::new(seed.to_string()), &bot.to_string());
        pairings(&Vec::from_iter((0..bots).map(lot)), matches_each)
    }

    #[test]
    fn every_bot_plays_about_as_asked_and_no_pairing_has_two_seeds_more_than_another() {
        for (seed, bots) in (0..).zip((2..24).chain([60, 151])) {
            for matches_each in (2..60).step_by(2).chain([100, 290, 300, 446]) {
                let (all, mut played) = (drawn(seed, bots, matches_each), vec![0; bots]);
                assert!(all.is_sorted_by(|x, y| (x.0, x.1) < (y.0, y.1)));
                for &(a, b, matches) in &all {
                    assert!(a < b && matches.abs_diff(matches_each / (bots as u32 - 1)) <= 2);
                    played[a as usize] += matches;
                    played[b as usize] += matches;
                }
                let slack = 2.max(matches_each / 8);
                let is_near = |&own: &u32| own > 0 && own.abs_diff(matches_each) <= slack;
                assert!(played.iter().all(is_near), "{bots} bots, {matches_each}: {played:?}");
            }
        }
    }

    #[test]
    fn a_late_entry_changes_few_pairings_of_the_others() {
        let [before, after] = [300, 301].map(|bots| BTreeSet::from_iter(drawn(1, bots, 100)));
        let new = after.difference(&before).count();
        assert!((50..250).contains(&new), "{new} of {}", after.len());
    }
}
