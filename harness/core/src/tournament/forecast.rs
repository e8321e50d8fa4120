//! Says at the start that a tournament will take long, from a few matches of random pairings.

use std::time::{Duration, Instant};

use rayon::prelude::*;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Seed, Stream};

use crate::error::Result;
use crate::matches::Series;
use crate::message::message;
use crate::progress::Progress;
use crate::text::{grouped, rough_duration};

const LONG: Duration = Duration::from_secs(600);
/// Fewer are not worth a trial.
const MIN_MATCHES: u64 = 1_000;
/// A trial that takes this long says enough.
const ENOUGH_TIME: Duration = Duration::from_secs(1);
/// After this long, it starts no more matches.
const MOST_TIME: Duration = Duration::from_secs(5);
/// Each trial has so many pairings, and so many matches in each. The first match of a pairing
/// costs more than the rest, so the short trials can only make it seem longer than it is.
const TRIALS: [(u32, u32); 5] = [(8, 2), (32, 2), (64, 6), (64, 24), (128, 100)];
/// A match cannot be broken off. So there is no trial if the rules give a bot more fuel than this
/// for one, as its module counts it, since that could hold up the run for minutes.
const MAX_MATCH_FUEL: u64 = 30_000_000_000;
const SUGGESTED_MATCHES_EACH: u32 = 300;

pub(super) struct Forecast<'a> {
    pub arena: &'a Arena,
    pub game: Game,
    pub bots: &'a [Bot],
    pub matches: u64,
    pub is_sampled: bool,
}

impl Forecast<'_> {
    pub(super) fn tell(&self, progress: &dyn Progress) -> Result<()> {
        let rules = self.arena.rules();
        let ticks = if self.game.info().is_real_time { rules.tank.max_ticks.into() } else { 1 };
        let most = |bot: &Bot| {
            self.game.fuel(rules).saturating_mul(ticks * u64::from(bot.id().fuel_factor(rules)))
        };
        let is_bounded = self.bots.iter().all(|bot| most(bot) <= MAX_MATCH_FUEL);
        if self.game.is_solo() || self.bots.len() < 2 || self.matches < MIN_MATCHES || !is_bounded {
            return Ok(());
        }
        let Some(time) =
            progress.uncounted("Timing some matches", || self.time_if_long(progress))?
        else {
            return Ok(());
        };
        let (count, all) = (grouped(self.matches), rough_duration(time));
        let sampled = self.bots.len() as u64 * u64::from(SUGGESTED_MATCHES_EACH) / 2;
        let advice = (!self.is_sampled && 2 * sampled <= self.matches).then(|| {
            let less = rough_duration(time.mul_f64(sampled as f64 / self.matches as f64));
            message!(" A sampled round robin would take about {less}: stop this, and give the same command with " [MatchesEach = SUGGESTED_MATCHES_EACH] ".")
        });
        progress.note(message!(
            "These {count} matches will take about {all} here."[..advice.unwrap_or_default()]
        ));
        Ok(())
    }

    fn time_if_long(&self, progress: &dyn Progress) -> Result<Option<Duration>> {
        let (seed, bots, mut time) =
            (&Seed::new("forecast"), self.bots.len() as u64, Duration::ZERO);
        let mut rng = seed.rng(Stream::Setup);
        for (pairings, each) in TRIALS {
            let pairs = Vec::from_iter((0..pairings).map(|_| {
                let a = rng.below(bots);
                [a, (a + 1 + rng.below(bots - 1)) % bots].map(|bot| &self.bots[bot as usize])
            }));
            let began = Instant::now();
            let play = |number: u32| {
                progress.go_on()?;
                if began.elapsed() > MOST_TIME {
                    return Ok(0);
                }
                let [bot, opponent] = pairs[(number / each) as usize];
                let series = Series { game: self.game, seed, bot, opponent: Some(opponent) };
                series.play_one(self.arena, number).map(|_| 1)
            };
            let all = || (0..pairings * each).into_par_iter().map(play).sum::<Result<u32>>();
            let played = self.arena.in_parallel(all)?.max(1);
            time = began.elapsed().mul_f64(self.matches as f64 / f64::from(played));
            // A few pairings can miss the slow bots, so the first trial must be far from long.
            let is_short = time < if pairings < 32 { LONG / 20 } else { LONG / 2 };
            if is_short || began.elapsed() > ENOUGH_TIME * if pairings < 32 { 4 } else { 1 } {
                break;
            }
        }
        Ok((time > LONG).then_some(time))
    }
}
