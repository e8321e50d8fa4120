//! Whether another seed could have given a prize to another bot, and what would settle that.

use std::collections::HashSet;

use super::{Run, Standing};
use crate::contest::{MAX_FINALISTS, MAX_MATCHES, Rubric};
use crate::message::{Message, message};
use crate::text::first_few;

/// Each longer try has so many times the matches, which halves the doubt of a score.
const LONGER: u32 = 4;

pub struct Luck {
    /// Such as "a over b".
    pub leads: String,
    pub cure: Cure,
}

/// The setting with which to play the tournament again.
#[derive(Clone, Copy)]
pub enum Cure {
    Finalists(u32),
    FinalsMatches(u32),
    Matches(u32),
    MatchesEach(u32),
}

impl Cure {
    pub(crate) fn as_message(self) -> Message {
        match self {
            Cure::Finalists(count) => message!([Finals = count]),
            Cure::FinalsMatches(count) => message!([FinalsMatches = count]),
            Cure::Matches(count) => message!([Matches = count]),
            Cure::MatchesEach(count) => message!([MatchesEach = count]),
        }
    }
}

impl Run {
    /// Those who are `disqualified` after the run get no prize, and the bots below them move up.
    pub fn luck_in_prizes(&self, rubric: &Rubric, disqualified: &HashSet<&str>) -> Option<Luck> {
        let (removed, rows): (Vec<_>, Vec<_>) = self
            .standings()
            .iter()
            .zip(1..)
            .partition(|(row, _)| disqualified.contains(&*row.name));
        let prize = |row: &Standing| {
            rubric.prize(row.rank - removed.iter().filter(|(out, _)| out.rank < row.rank).count())
        };
        let (mut leads, mut last_line) = (Vec::new(), 0);
        for (at, &(upper, _)) in rows.iter().enumerate().filter(|(_, (row, _))| prize(row) > 0.0) {
            let is_rival = |(lower, _): &&(&Standing, u32)| {
                prize(lower) != prize(upper) && self.is_too_close(upper.bot, lower.bot)
            };
            let close = Vec::from_iter(rows[at + 1..].iter().filter(is_rival));
            if let Some(((first, _), (_, line))) = close.first().zip(close.last()) {
                leads.push(format!("{} over {}", upper.name, first.name));
                last_line = last_line.max(*line);
            }
            // The finals of an older run may have left level what the round robin had parted.
            if let Some((lower, line)) = rows[at + 1..]
                .iter()
                .find(|(lower, _)| lower.rank == upper.rank && self.is_undone(upper.bot, lower.bot))
            {
                leads.push(format!("{} level with {}", upper.name, lower.name));
                last_line = last_line.max(*line);
            }
        }
        let longer = |matches: u32| matches.saturating_mul(LONGER).min(MAX_MATCHES);
        let cure = match self.finals() {
            Some(finals) if last_line as usize <= finals.finalists() => {
                Cure::FinalsMatches(longer(finals.plan.max_matches))
            }
            _ if last_line <= MAX_FINALISTS => Cure::Finalists(last_line),
            _ if let Some(each) = self.roster().matches_each => Cure::MatchesEach(longer(each)),
            _ => Cure::Matches(longer(self.roster().matches)),
        };
        (!leads.is_empty()).then(|| Luck { leads: first_few(&leads), cure })
    }

    fn is_undone(&self, a: usize, b: usize) -> bool {
        let are_finalists = self.finals().is_some_and(|finals| finals.has(a) && finals.has(b));
        are_finalists && self.round_robin().tells_apart(a, b)
    }
}
