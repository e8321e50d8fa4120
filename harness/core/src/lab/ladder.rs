//! A round robin that is played a pairing at a time, and ranked before it is complete.

use serde::{Deserialize, Serialize};
use tank_arena::Bot;
use tank_games::{BotId, Game, Seed};

use super::Lab;
use crate::error::Result;
use crate::matches::{Series, Tally};
use crate::stats::{SeedScores, rating_reach, rounded};
use crate::tournament::{self, Record, RoundRobin, Standing};

/// A row with less of its matches played is provisional.
const SETTLED_SHARE: f64 = 0.9;

/// The first matches of two bots, or of one alone. The first bot has seat 0 in the even ones.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Pairing {
    /// A digit a match: the first bot's points, in halves.
    halves: String,
    /// By bot, as are the others.
    faults: [u32; 2],
    overruns: [u64; 2],
    ticks_to_win: [u64; 2],
    work: [u64; 2],
}

/// A pairing, from the side of its first bot (0) or its second.
#[derive(Clone, Copy)]
pub struct Side<'a>(pub &'a Pairing, pub usize);

impl Pairing {
    pub fn played(&self) -> u32 {
        self.halves.len() as u32
    }

    /// The side that takes the longer to play.
    pub fn costlier(&self) -> usize {
        usize::from(self.work[1] > self.work[0])
    }
}

impl<'a> Side<'a> {
    /// Its points in halves, by the number of the match in a series of its own.
    pub fn halves(self) -> impl Iterator<Item = u8> + Clone + use<'a> {
        let (digits, side) = (self.0.halves.as_bytes(), self.1);
        (0..digits.len()).map(move |number| match (side, digits[number ^ side] - b'0') {
            (0, halves) => halves,
            (_, halves) => 2 - halves,
        })
    }

    pub fn tally(self) -> Tally {
        let Side(pairing, side) = self;
        let count = |wanted| self.halves().filter(|&halves| halves == wanted).count() as u32;
        Tally {
            wins: count(2),
            draws: count(1),
            losses: count(0),
            faults: pairing.faults[side],
            overruns: pairing.overruns[side],
            opponent_faults: pairing.faults[1 - side],
            ticks_to_win: pairing.ticks_to_win[side],
        }
    }
}

impl Lab {
    /// Plays the pairing's next seed from both seats, or its next hunt.
    pub fn play_on(&self, pairing: &mut Pairing, bots: [&Bot; 2], seed: &Seed) -> Result<()> {
        let (rules, mut next) = (self.arena.rules(), pairing.clone());
        let opponent = Some(bots[1]).filter(|_| !self.game.is_solo());
        let series = Series { game: self.game, seed, bot: bots[0], opponent };
        for _ in 0..self.game.seats() {
            let played = series.play_one(&self.arena, next.played())?;
            let result = played.result();
            next.halves.push(char::from(b'0' + (2.0 * result.points()) as u8));
            for (side, bot) in bots.iter().enumerate() {
                next.faults[side] += u32::from(result.faulted(side));
                next.overruns[side] += u64::from(result.overruns(side));
                if result.winner() == Some(side) {
                    next.ticks_to_win[side] += u64::from(result.ticks());
                }
                let fuel = played.outcome.fuel[played.setup.seat ^ side];
                let work = fuel.saturating_mul(bot.id().fuel_factor(rules).into());
                next.work[side] = next.work[side].saturating_add(work);
            }
        }
        *pairing = next;
        Ok(())
    }
}

#[derive(Serialize)]
pub struct Ranked {
    #[serde(flatten)]
    pub standing: Standing,
    pub provisional: bool,
}

/// With all `matches` of every pairing played, these are a tournament's standings. Until then each
/// pairing counts as if it went on as it has begun.
///
/// `bots` are in byte order of name. `side_of(a, b)` has at least one seed; in a solo game, `a == b`.
pub fn standings<'a>(
    game: Game,
    bots: &[BotId],
    matches: u32,
    side_of: impl Fn(usize, usize) -> Side<'a>,
) -> Vec<Ranked> {
    if game.is_solo() {
        let tallies = Vec::from_iter((0..bots.len()).map(|bot| side_of(bot, bot).tally()));
        let standings = tournament::rank_hunts(bots, &tallies).into_iter();
        return standings.map(|standing| Ranked { standing, provisional: false }).collect();
    }
    if bots.len() < 2 {
        return Vec::new();
    }
    let expected = |side: Side<'a>| side.halves().cycle().take(matches as usize);
    let mut scores = SeedScores::new(bots.len(), matches as usize / 2);
    let (mut played, mut foreseen) =
        (vec![Tally::default(); bots.len()], vec![Tally::default(); bots.len()]);
    for (a, b) in (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| (a, b))) {
        let side = side_of(a, b);
        let mut counts = [0; 3];
        for (number, halves) in expected(side).enumerate() {
            scores.add(number / 2, a, b, f64::from(halves) / 2.0);
            counts[usize::from(halves)] += 1;
        }
        let [losses, draws, wins] = counts;
        let (ours, theirs) = (side.tally(), Side(side.0, 1 - side.1).tally());
        played[a] += ours;
        played[b] += theirs;
        foreseen[a] += Tally { wins, draws, losses, ..ours };
        foreseen[b] += Tally { wins: losses, draws, losses: wins, ..theirs };
    }
    let halves_against = |a, b| expected(side_of(a, b)).map(u32::from).sum();
    let row = |mut standing: Standing| {
        let (played, foreseen) = (played[standing.bot], foreseen[standing.bot]);
        let provisional =
            f64::from(played.matches()) < SETTLED_SHARE * f64::from(foreseen.matches());
        if let Record::Duels(duels) = &mut standing.record {
            duels.tally = played;
            // Repeating a seed shows no spread.
            let reach = if provisional { rating_reach(duels.score, played.matches()) } else { 0.0 };
            duels.rating_low = rounded(duels.rating_low.min(duels.rating - reach), 1);
            duels.rating_high = rounded(duels.rating_high.max(duels.rating + reach), 1);
        }
        Ranked { standing, provisional }
    };
    let round_robin = RoundRobin::new(foreseen.clone(), scores, halves_against);
    round_robin.standings(bots, None).into_iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_second_side_sees_each_seed_from_its_own_seats() {
        let pairing = Pairing { halves: "2120".into(), faults: [0, 1], ..Pairing::default() };
        assert_eq!(Vec::from_iter(Side(&pairing, 1).halves()), [1, 0, 2, 0]);
        let Tally { wins, draws, losses, faults, .. } = Side(&pairing, 1).tally();
        assert_eq!([wins, draws, losses, faults], [1, 1, 2, 1]);
    }

    #[test]
    fn a_pairing_that_has_begun_is_ranked_as_provisional() {
        let bot = |name: &str| BotId { name: name.into(), sha256: "00".into(), runtime: None };
        let pairing = Pairing { halves: "01".into(), ..Pairing::default() };
        let rows = |matches| {
            let side_of = |a, b| Side(&pairing, usize::from(a > b));
            let ranked = standings(Game::default(), &[bot("a"), bot("b")], matches, side_of);
            Vec::from_iter(ranked.iter().map(|row| (row.standing.bot, row.provisional)))
        };
        assert_eq!(rows(10), [(1, true), (0, true)]);
        assert_eq!(rows(2), [(1, false), (0, false)]);
    }
}
