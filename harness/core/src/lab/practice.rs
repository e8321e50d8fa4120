//! A script's grade on the public seed, played a match at a time by any number of threads.
//!
//! Matches count in their order, and only fuel decides when a task stops. So the answer does not
//! depend on the threads, or on how busy the machine is.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tank_arena::{Bot, Moment};
use tank_games::{Location, Rules, Seed};

use super::{BOT_NAME, Lab};
use crate::bots::{BotFile, Format, Rejection};
use crate::class::Entry;
use crate::contest::PRACTICE_SEED;
use crate::error::{Context, Result, ensure};
use crate::grade::{GradeReport, Grader};
use crate::matches::{Count, Judgement, Match, PassMark, Played};

/// Fuel as a module counts it, of which a core does about three times this in a second. A task that
/// has taken less plays on after its verdict, and a match that takes more is heavy.
const LITTLE_WORK: u64 = 1_000_000_000;
/// After this much, a task stops once its verdict is clear, even if it is not certain.
const MUCH_WORK: u64 = 5 * LITTLE_WORK;
const MAX_DOUBT: f64 = 1e-4;
/// So many faults, and nothing else, are clear too.
const ONLY_FAULTS: u32 = 2;

pub struct Practice {
    bot: Bot,
    tasks: Vec<Task>,
    /// Whether a match has taken long, so that each further one may hold a thread for seconds.
    pub is_heavy: bool,
    /// Where the bot was when it had gone on for long without an answer or an action.
    pub stuck_at: Option<Location>,
}

struct Task {
    mark: Arc<PassMark>,
    count: Count,
    work: u64,
    is_over: bool,
    /// The numbers that were given out. Those that are not yet counted wait here for their turn.
    begun: u32,
    early: BTreeMap<u32, Played>,
    given_back: Vec<u32>,
}

/// One match to play, by [`Lab::play_step`].
#[derive(Clone)]
pub struct Step {
    bot: Bot,
    mark: Arc<PassMark>,
    task: usize,
    number: u32,
    may_be_heavy: bool,
    looks_for_loop: bool,
}

pub struct StepResult {
    /// `None` if the match was broken off since it is heavy.
    played: Option<Played>,
    stuck_at: Option<Location>,
}

/// How far one line of the rubric has come.
#[derive(Serialize)]
pub struct TaskProgress {
    pub goal: String,
    pub played: u32,
    pub won: u32,
    pub matches: u32,
    /// `None` until it is clear.
    pub passed: Option<bool>,
}

impl Task {
    fn work_of(&self, played: &Played, bot: &Bot, rules: &Rules) -> u64 {
        let other = self.mark.opponent.as_ref().map_or(0, |other| played.work(1, other, rules));
        played.work(0, bot, rules).saturating_add(other)
    }

    fn has_only_faults(&self) -> bool {
        self.count.tally.faults == self.count.tally.matches()
    }

    fn can_stop(&self, rules: &Rules) -> bool {
        let Task { mark, count, work, .. } = self;
        let is_clear = || {
            let is_broken = self.has_only_faults() && count.tally.faults >= ONLY_FAULTS;
            (is_broken && !mark.game.is_solo()) || mark.doubt(count, rules) < MAX_DOUBT
        };
        count.tally.matches() == mark.matches
            || (*work >= LITTLE_WORK && mark.certain_verdict(count, rules).is_some())
            || (*work >= MUCH_WORK && is_clear())
    }

    fn has_step(&self) -> bool {
        !self.is_over && (self.begun < self.mark.matches || !self.given_back.is_empty())
    }
}

impl Practice {
    pub fn has_step(&self) -> bool {
        self.tasks.iter().any(Task::has_step)
    }

    pub fn is_over(&self) -> bool {
        self.tasks.iter().all(|task| task.is_over)
    }

    pub fn has_begun(&self) -> bool {
        self.tasks.iter().any(|task| task.count.tally.matches() > 0)
    }

    pub fn next_step(&mut self) -> Option<Step> {
        let (at, task) = self.tasks.iter_mut().enumerate().find(|(_, task)| task.has_step())?;
        let number = task.given_back.pop().unwrap_or(task.begun);
        task.begun = task.begun.max(number + 1);
        Some(Step {
            bot: self.bot.clone(),
            mark: Arc::clone(&task.mark),
            task: at,
            number,
            may_be_heavy: self.is_heavy,
            looks_for_loop: self.stuck_at.is_none(),
        })
    }

    /// For a step that was not played.
    pub fn give_back(&mut self, step: &Step) {
        self.tasks[step.task].given_back.push(step.number);
    }

    pub fn add(&mut self, lab: &Lab, step: &Step, StepResult { played, stuck_at }: StepResult) {
        self.stuck_at = self.stuck_at.take().or(stuck_at);
        let Some(played) = played else {
            self.is_heavy = true;
            return self.give_back(step);
        };
        let (task, rules) = (&mut self.tasks[step.task], lab.arena.rules());
        self.is_heavy |= played.work(0, &self.bot, rules) > LITTLE_WORK;
        task.early.insert(step.number, played);
        while !task.is_over
            && let Some(next) = task.early.remove(&task.count.tally.matches())
        {
            task.work = task.work.saturating_add(task.work_of(&next, &self.bot, rules));
            task.count.add(next, rules);
            task.is_over = task.can_stop(rules);
        }
    }

    pub fn progress(&self, lab: &Lab) -> Vec<TaskProgress> {
        let played_for = self.tasks.iter().filter(|task| self.bot.plays(task.mark.game));
        let row = |Task { mark, count, is_over, .. }: &Task| TaskProgress {
            goal: mark.goal(),
            played: count.tally.matches(),
            won: count.tally.wins,
            matches: mark.matches,
            passed: is_over.then(|| mark.judgement(count, lab.arena.rules()).passed),
        };
        played_for.map(row).collect()
    }

    /// Once it is over.
    pub fn results(&self, lab: &Lab) -> Results {
        let judgement = |task: &Task| task.mark.judgement(&task.count, lab.arena.rules());
        // Advice comes from watching matches, which adds nothing where each is a long way to a fault.
        let wants_advice = !(self.is_heavy && self.tasks[0].has_only_faults());
        let judgements = self.tasks.iter().map(judgement).collect();
        Results { bot: self.bot.clone(), judgements, wants_advice }
    }
}

/// What [`Lab::practice_report`] is made from.
pub struct Results {
    bot: Bot,
    judgements: Vec<Judgement>,
    wants_advice: bool,
}

impl Lab {
    pub fn begin_practice(&self, script: Vec<u8>) -> Result<Practice, Rejection> {
        let bot = self.load(Format::Script(self.language()), script)?;
        let task = |mark: &PassMark| Task {
            mark: Arc::new(mark.clone()),
            count: Count::default(),
            work: 0,
            is_over: !bot.plays(mark.game),
            begun: 0,
            early: BTreeMap::new(),
            given_back: Vec::new(),
        };
        let tasks = self.tasks.pass_marks().map(task).collect();
        Ok(Practice { bot, tasks, is_heavy: false, stuck_at: None })
    }

    /// An error is never the bot's doing.
    pub fn play_step(&self, step: &Step) -> Result<StepResult> {
        let (arena, rules, seed) = (&self.arena, self.arena.rules(), Seed::new(PRACTICE_SEED));
        let game = step.mark.series(&step.bot, &seed).nth(step.number, rules);
        let (seat, allowance) = (game.setup.seat, game.game.fuel(rules));
        let short = LITTLE_WORK / u64::from(step.bot.id().fuel_factor(rules));
        let outcome = if step.may_be_heavy || game.game.info().is_real_time || allowance <= short {
            game.play(arena)?
        } else {
            let outcome = arena.play_within(game.spec(), Moment { seat, tick: 0, fuel: short });
            let outcome = outcome.with_context(|| game.host_failure())?;
            if outcome.fuel[seat] >= short {
                let stuck_at = outcome.fault_of(seat).and_then(|fault| fault.location.clone());
                return Ok(StepResult { played: None, stuck_at });
            }
            outcome
        };
        let looks =
            step.looks_for_loop && outcome.was_stuck(seat) && outcome.fault_of(seat).is_none();
        let stuck_at = if looks { self.last_line(&game, outcome.ticks)? } else { None };
        Ok(StepResult {
            played: Some(Played { number: step.number, setup: game.setup, outcome }),
            stuck_at,
        })
    }

    /// Where a tank's code stands as its last tick ends. A tick that has ended by then gives none.
    fn last_line(&self, game: &Match<'_>, tick: u32) -> Result<Option<Location>> {
        let moment = Moment { seat: game.setup.seat, tick, fuel: self.arena.rules().tank.fuel };
        Ok(self.arena.stop_at(game.spec(), moment).with_context(|| game.host_failure())?.location)
    }

    /// With advice.
    pub fn practice_report(
        &self,
        Results { bot, judgements, wants_advice }: Results,
    ) -> Result<GradeReport> {
        let file = BotFile { format: Format::of(bot.id()), bytes: bot.file().into() };
        let (entry, seed) = (Entry::of_bot(BOT_NAME, file), Seed::new(PRACTICE_SEED));
        let grader =
            Grader { arena: &self.arena, seed: &seed, tasks: self.tasks.clone(), kept: None };
        let mut grade = grader.grade_by(&entry, &|task, _| Ok(judgements[task].clone()), &())?.0;
        let why = grade.why_not_graded();
        ensure!(grade.points.is_some(), host: "the bot is {why}");
        if wants_advice {
            self.tasks.lab.pass_mark.advise(&self.arena, &bot, &seed, &mut grade.lab.judgement)?;
        }
        Ok(grader.report(vec![grade], Vec::new()))
    }
}
