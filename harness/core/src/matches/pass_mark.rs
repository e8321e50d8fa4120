//! Holds one bot to one pass mark, by the same path in every game.

use serde::Serialize;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Rules, Seed};

use super::causes::CauseCount;
use super::series::Played;
use super::{Count, Series, Tally, habits};
use crate::contest::Grading;
use crate::error::Result;
use crate::progress::Progress;
use crate::{bots, stats};

/// Under a time limit: how many matches are played between looks at the clock.
const TIMED_BATCH_MATCHES: u32 = 4;
/// The shares of a time limit after which a series with a certain verdict stops. A bot that has
/// passed gets longer, since its wins go on a leaderboard.
const FAILED_STOPS_AT: f64 = 1.0 / 16.0;
const PASSED_STOPS_AT: f64 = 0.25;

/// What a bot must do to pass. Make it once, and judge any number of bots by it.
#[derive(Clone)]
pub(crate) struct PassMark {
    pub game: Game,
    /// `None` in a solo game.
    pub opponent: Option<Bot>,
    /// In a solo game, one from each start.
    pub matches: u32,
    /// Of the matches, or in a solo game of the wins of perfect play.
    pub percent: f64,
    pub draws_count_half: bool,
}

/// How a bot did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Judgement {
    pub passed: bool,
    pub matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub wins_needed: u32,
    pub faults: u32,
    /// Ticks, over all matches, that ended because the bot's fuel ran out.
    pub overruns: u64,
    /// `None` in a solo game, whose result is exact.
    #[serde(flatten)]
    pub rate: Option<WinRate>,
    #[serde(flatten)]
    pub hunting: Option<Hunting>,
    /// The matches that were not won, commonest cause first.
    #[serde(rename = "setbacks")]
    pub causes: Vec<CauseCount>,
    /// Matches left out to save time. In a grade that counts, they could not have changed `passed`.
    #[serde(skip_serializing_if = "is_zero")]
    pub unplayed: u32,
    /// Where draws count as half: what the wins and those halves must come to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_needed: Option<f64>,
    /// From watching the bot. Empty until [`PassMark::advise`].
    #[serde(skip)]
    pub advice: Vec<String>,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// From 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WinRate {
    pub win_rate: f64,
    pub win_rate_low: f64,
    pub win_rate_high: f64,
}

/// A solo bot beside perfect play under the same rules. Shots are those spent on kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hunting {
    pub hunts: u32,
    pub kills: u32,
    pub shots: u64,
    pub perfect_kills: u32,
    pub perfect_shots: u64,
}

impl PassMark {
    /// Defeating `random`, or in a solo game coming close to perfect play.
    pub(crate) fn lab(arena: &Arena, game: Game, grading: &Grading) -> Result<Self> {
        Ok(Self::against(arena, game, bots::opponent(arena, game, bots::RANDOM)?, grading))
    }

    /// The same against another bot.
    pub(crate) fn against(
        arena: &Arena,
        game: Game,
        opponent: Option<Bot>,
        grading: &Grading,
    ) -> Self {
        let (matches, percent) = grading.of(game);
        let matches = game.solo(arena.rules()).map(|solo| solo.matches()).or(matches);
        let matches = matches.unwrap_or_default();
        PassMark { game, opponent, matches, percent, draws_count_half: false }
    }

    /// Such as "defeat the random tank".
    pub(crate) fn goal(&self) -> String {
        let info = self.game.info();
        match &self.opponent {
            Some(bot) => format!("defeat the {} {}", bot.name(), info.player_noun),
            None => format!("{} the {}", info.entry_point, info.name),
        }
    }

    /// Such as "win 750 of 1,000 matches".
    pub(crate) fn in_words(&self, rules: &Rules) -> String {
        let [needed, all] = [self.wins_needed(rules), self.matches].map(crate::text::grouped);
        match &self.opponent {
            None => format!("kill it in {needed} of {all} hunts, one for each cell"),
            Some(_) if self.draws_count_half => {
                format!("score {}% in {all} matches, where a draw counts half", self.percent)
            }
            Some(_) => format!("win {needed} of {all} matches, where a draw is no win"),
        }
    }

    pub(crate) fn series<'a>(&'a self, bot: &'a Bot, seed: &'a Seed) -> Series<'a> {
        Series { game: self.game, seed, bot, opponent: self.opponent.as_ref() }
    }

    pub(crate) fn wins_needed(&self, rules: &Rules) -> u32 {
        let most = self.game.solo(rules).map_or(self.matches, |solo| solo.perfect.kills);
        share_rounded_up(most, self.percent)
    }

    /// Adds advice to a failure that this pass mark gave on this seed.
    pub(crate) fn advise(
        &self,
        arena: &Arena,
        bot: &Bot,
        seed: &Seed,
        judgement: &mut Judgement,
    ) -> Result<()> {
        if !judgement.passed && judgement.matches > 0 {
            let Judgement { matches, causes, .. } = judgement;
            judgement.advice = habits::advice(arena, self.series(bot, seed), *matches, causes)?;
        }
        Ok(())
    }

    /// Plays on the arena's threads. An error is never the bot's doing.
    pub(crate) fn judge(
        &self,
        arena: &Arena,
        bot: &Bot,
        seed: &Seed,
        progress: &dyn Progress,
    ) -> Result<Judgement> {
        Ok(self.judgement(&self.count(arena, bot, seed, progress)?, arena.rules()))
    }

    pub(crate) fn count(
        &self,
        arena: &Arena,
        bot: &Bot,
        seed: &Seed,
        progress: &dyn Progress,
    ) -> Result<Count> {
        let mut count = Count::default();
        let add = |played: Played| {
            count.add(played, arena.rules());
            let used = progress.time_used()?;
            let passed = self.certain_verdict(&count, arena.rules())?;
            (used >= if passed { PASSED_STOPS_AT } else { FAILED_STOPS_AT }).then_some(())
        };
        let batch = if progress.time_used().is_some() { TIMED_BATCH_MATCHES } else { self.matches };
        self.series(bot, seed).play(arena, self.matches, |_| batch, progress, add)?;
        Ok(count)
    }

    fn halves_needed(&self, rules: &Rules) -> u32 {
        match self.draws_count_half {
            true => share_rounded_up(2 * self.matches, self.percent),
            false => 2 * self.wins_needed(rules),
        }
    }

    fn halves(&self, tally: &Tally) -> u32 {
        if self.draws_count_half { tally.half_points() } else { 2 * tally.wins }
    }

    /// Whether the bot has passed, once the remaining matches cannot change that.
    pub(crate) fn certain_verdict(&self, count: &Count, rules: &Rules) -> Option<bool> {
        let (halves, needed) = (self.halves(&count.tally), self.halves_needed(rules));
        let left = self.matches - count.tally.matches();
        (halves >= needed || halves + 2 * left < needed).then_some(halves >= needed)
    }

    /// At most the chance of a start like this, for a bot whose verdict would end up the other one.
    /// This is Chernoff's bound. Hunts go through the cells in order, so it does not hold for them.
    pub(crate) fn doubt(&self, count: &Count, rules: &Rules) -> f64 {
        if self.game.is_solo() {
            return 1.0;
        }
        let played = f64::from(count.tally.matches());
        let share = f64::from(self.halves(&count.tally)) / (2.0 * played);
        let mark = f64::from(self.halves_needed(rules)) / f64::from(2 * self.matches);
        let part =
            |seen: f64, mark: f64| if seen > 0.0 { seen * libm::log(seen / mark) } else { 0.0 };
        libm::exp(-played * (part(share, mark) + part(1.0 - share, 1.0 - mark)))
    }

    /// Matches that were left out count as going like the others.
    pub(crate) fn judgement(&self, count: &Count, rules: &Rules) -> Judgement {
        let Count { tally, causes } = count.clone();
        let (matches, solo) = (tally.matches(), self.game.solo(rules));
        let Tally { wins, draws, losses, faults, overruns, .. } =
            if solo.is_some() { tally.of_solo() } else { tally };
        let rate = solo.is_none().then(|| {
            let (win_rate_low, win_rate_high) = stats::wilson_interval(wins, matches);
            WinRate { win_rate: f64::from(wins) / f64::from(matches), win_rate_low, win_rate_high }
        });
        let hunting = solo.map(|solo| Hunting {
            hunts: matches,
            kills: wins,
            shots: tally.ticks_to_win,
            perfect_kills: solo.perfect.kills,
            perfect_shots: solo.perfect.shots.into(),
        });
        let needed = self.halves_needed(rules);
        Judgement {
            passed: u64::from(self.halves(&tally)) * u64::from(self.matches)
                >= u64::from(needed) * u64::from(matches),
            matches,
            wins,
            draws,
            losses,
            wins_needed: self.wins_needed(rules),
            faults,
            overruns,
            rate,
            hunting,
            causes,
            unplayed: self.matches - matches,
            score_needed: self.draws_count_half.then(|| f64::from(needed) / 2.0),
            advice: Vec::new(),
        }
    }
}

/// In whole millionths, since in floating point 7% of 100 is a little over 7.
fn share_rounded_up(whole: u32, percent: f64) -> u32 {
    let millionths = (percent * 10_000.0).round() as u64;
    (u64::from(whole) * millionths).div_ceil(1_000_000) as u32
}

#[cfg(test)]
mod tests {
    use super::share_rounded_up;

    #[test]
    fn the_pass_mark_is_exact() {
        assert_eq!(share_rounded_up(1_000, 75.0), 750);
        assert_eq!(share_rounded_up(100, 7.0), 7);
        assert_eq!(share_rounded_up(961, 95.0), 913);
        assert_eq!(share_rounded_up(10, 75.0), 8);
    }
}
