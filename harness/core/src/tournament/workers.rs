//! Plays matches on the arena's threads, while the calling thread saves their results.
//!
//! Threads take a few matches at a time from a shared counter, so two bots divide as well as two
//! hundred. They take no lock and write no file.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tank_arena::{Arena, Bot, time_seats};
use tank_games::Outcome;

use super::Run;
use super::costs::Costs;
use super::schedule::{Place, Slots};
use crate::error::Result;
use crate::matches::MatchResult;
use crate::progress::Progress;

/// The most finished play that a kill can cost.
const SAVE_EVERY: Duration = Duration::from_millis(100);

/// A thread takes so many matches in a row, since they mostly have the same bots, and setting up
/// another bot can take longer than a match.
const MAX_STRETCH: usize = 32;
/// A short queue has shorter stretches, so that no thread is left alone with the last for long.
const STRETCHES_A_THREAD: usize = 64;

/// What one request played.
#[derive(Default)]
pub struct Effort {
    pub matches: usize,
    pub time: Duration,
    /// Processor time, by bot.
    pub costs: Vec<Duration>,
}

impl Effort {
    pub(super) fn add(&mut self, more: Effort) {
        (self.matches, self.time) = (self.matches + more.matches, self.time + more.time);
        self.costs.resize(self.costs.len().max(more.costs.len()), Duration::ZERO);
        self.costs.iter_mut().zip(more.costs).for_each(|(sum, cost)| *sum += cost);
    }
}

pub(super) struct Work<'a> {
    pub arena: &'a Arena,
    pub run: &'a Run,
    /// In the run's order.
    pub bots: &'a [Bot],
    /// Which match each slot stands for.
    pub place: &'a (dyn Fn(u32) -> Place + Sync),
    pub results: &'a Slots,
    /// Shown each match, once for each of its bots, with that bot's seat.
    pub watch: &'a (dyn Fn(usize, &Outcome, usize) + Sync),
}

struct Queue<'a> {
    slots: &'a [u32],
    next: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Queue<'_> {
    /// The slots for one of so many threads.
    fn take(&self, threads: usize) -> impl Iterator<Item = u32> {
        let count = (self.slots.len() / (threads * STRETCHES_A_THREAD)).clamp(1, MAX_STRETCH);
        let stretch =
            move || self.slots.get(self.next.fetch_add(count, Relaxed)..)?.chunks(count).next();
        std::iter::from_fn(stretch)
            .flatten()
            .copied()
            .take_while(|_| !self.is_stopped.load(Relaxed))
    }

    fn taken(&self) -> usize {
        self.next.load(Relaxed).min(self.slots.len())
    }

    fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

impl Work<'_> {
    /// Fills these slots, which are in order, and hands each result to `save` once, in ordered
    /// batches. After an error, the matches that were finished are saved still.
    pub(super) fn play(
        &self,
        slots: &[u32],
        progress: &dyn Progress,
        mut save: impl FnMut(&[(u32, MatchResult)]) -> Result<()>,
    ) -> Result<Effort> {
        let queue = &Queue { slots, next: AtomicUsize::new(0), is_stopped: AtomicBool::new(false) };
        let (began, (running, ended)) = (Instant::now(), mpsc::channel::<()>());
        let by_thread = std::thread::scope(|scope| {
            let players = scope.spawn(move || {
                let _running = running;
                let play = || self.play_queue(queue).inspect_err(|_| queue.stop());
                self.arena.in_parallel(|| rayon::broadcast(|_| play()))
            });
            let (mut awaited, mut seen, mut saved) = (Vec::new(), 0, Ok(()));
            loop {
                let is_last = ended.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
                let taken = queue.taken();
                awaited.extend(&slots[seen..taken]);
                seen = taken;
                let mut done = Vec::new();
                awaited.retain(|&slot| {
                    self.results.get(slot).map(|result| done.push((slot, result))).is_none()
                });
                let going_on = save(&done).and_then(|()| {
                    progress.advance(done.len() as u64);
                    progress.go_on()
                });
                // After a failure the threads end their matches, and those are saved if they can be.
                saved = saved.and(going_on.inspect_err(|_| queue.stop()));
                if is_last {
                    break saved?;
                }
            }
            Result::<_>::Ok(players.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })?;

        let mut effort = Effort { matches: slots.len(), time: began.elapsed(), costs: Vec::new() };
        for costs in by_thread {
            effort.add(Effort { costs: costs?, ..Effort::default() });
        }
        Ok(effort)
    }

    /// Gives the time that each bot cost this thread.
    fn play_queue(&self, queue: &Queue<'_>) -> Result<Vec<Duration>> {
        let Work { arena, run, bots, place, results, watch } = *self;
        let (mut costs, mut clock) = (Costs::new(bots.len()), Instant::now());
        for slot in queue.take(rayon::current_num_threads()) {
            let place @ Place { a, b, .. } = place(slot);
            let game = run.match_at(place, &bots[a], b.map(|b| &bots[b]));
            let (pairing, seats) = ([a, b.unwrap_or(a)], [game.setup.seat, 1 - game.setup.seat]);
            let (outcome, apart) = if costs.begin(pairing) {
                let (outcome, times) = time_seats(|| game.play(arena));
                (outcome?, Some(seats.map(|seat| times[seat])))
            } else {
                (game.play(arena)?, None)
            };
            results.set(slot, MatchResult::new(&outcome, game.setup.seat));

            let began = std::mem::replace(&mut clock, Instant::now());
            costs.end(clock - began, apart);
            for (bot, seat) in pairing.into_iter().zip(seats) {
                watch(bot, &outcome, seat);
            }
        }
        Ok(costs.by_bot)
    }
}
