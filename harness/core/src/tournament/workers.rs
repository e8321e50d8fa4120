//! Plays matches on the arena's threads, while the calling thread saves their results.
//!
//! Threads take one match at a time from a shared counter. So two bots divide as well as two
//! hundred, and a slow match holds up no other. They take no lock and write no file.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use tank_arena::{Arena, Bot, time_seats};
use tank_games::Outcome;

use super::costs::Costs;
use super::manifest::Manifest;
use super::schedule::{Place, Slots};
use crate::error::Result;
use crate::matches::{MatchResult, Series};

/// The most finished play that a kill can cost.
const SAVE_EVERY: Duration = Duration::from_millis(100);

/// Shown each match, once for each of its bots, with that bot's seat.
type Watch<'a> = &'a (dyn Fn(usize, &Outcome, usize) + Sync);

/// Which match each slot stands for, and where its result goes.
#[derive(Clone, Copy)]
pub(super) struct Work<'a> {
    pub place: &'a (dyn Fn(u32) -> Place + Sync),
    pub results: &'a Slots,
}

struct Queue<'a> {
    slots: &'a [u32],
    next: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Queue<'_> {
    fn take(&self) -> Option<u32> {
        if self.is_stopped.load(Relaxed) {
            return None;
        }
        self.slots.get(self.next.fetch_add(1, Relaxed)).copied()
    }

    fn taken(&self) -> usize {
        self.next.load(Relaxed).min(self.slots.len())
    }

    fn stop(&self) {
        self.is_stopped.store(true, Relaxed);
    }
}

/// Fills these slots, which are in order, and hands each result to `save` once, in ordered batches.
/// Gives the time that each bot cost. After an error, the matches that were finished are saved still.
pub(super) fn play(
    arena: &Arena,
    manifest: &Manifest,
    bots: &[Bot],
    work: Work<'_>,
    slots: &[u32],
    watch: Watch<'_>,
    mut save: impl FnMut(&[(u32, MatchResult)]) -> Result<()>,
) -> Result<Vec<Duration>> {
    let queue = &Queue { slots, next: AtomicUsize::new(0), is_stopped: AtomicBool::new(false) };
    let (running, ended) = mpsc::channel::<()>();
    let by_thread = std::thread::scope(|scope| {
        let players = scope.spawn(move || {
            let _running = running;
            let play = || {
                play_queue(arena, manifest, bots, work, queue, watch).inspect_err(|_| queue.stop())
            };
            arena.in_parallel(|| rayon::broadcast(|_| play()))
        });
        let (mut awaited, mut seen, mut saved) = (Vec::new(), 0, Ok(()));
        loop {
            let is_last = ended.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
            let taken = queue.taken();
            awaited.extend(&slots[seen..taken]);
            seen = taken;
            let mut done = Vec::new();
            awaited.retain(|&slot| {
                work.results.get(slot).map(|result| done.push((slot, result))).is_none()
            });
            // After a failure the threads end their matches, and those are saved if they can be.
            saved = saved.and(save(&done).inspect_err(|_| queue.stop()));
            if is_last {
                break saved?;
            }
        }
        Result::<_>::Ok(players.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;

    let mut costs = vec![Duration::ZERO; bots.len()];
    for thread in by_thread {
        costs.iter_mut().zip(thread?).for_each(|(sum, cost)| *sum += cost);
    }
    Ok(costs)
}

fn play_queue(
    arena: &Arena,
    Manifest { game, seed, .. }: &Manifest,
    bots: &[Bot],
    Work { place, results }: Work<'_>,
    queue: &Queue<'_>,
    watch: Watch<'_>,
) -> Result<Vec<Duration>> {
    let mut costs = Costs::new(bots.len());
    let mut clock = Instant::now();
    while let Some(slot) = queue.take() {
        let Place { a, b, number } = place(slot);
        let series = Series { game: *game, seed, bot: &bots[a], opponent: b.map(|b| &bots[b]) };
        let game = series.nth(number, arena.rules());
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
