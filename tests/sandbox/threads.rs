//! What one thread does with a bot never makes another thread's match fail.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

use tank_arena::{Arena, Bot, MatchSpec, Options, Sandbox};
use tank_games::{Game, Outcome, Rules, Seed};

use crate::support::{arena, module, options, tank};
use crate::tank::rules;

fn play(arena: &Arena, game: Game, bots: &[&Bot]) -> Result<Outcome, String> {
    let spec = MatchSpec { game, seed: &Seed::new("7"), bots, snark_at: None };
    arena.play(spec).map_err(|error| format!("{error:#}"))
}

/// Gives the failures. The delays differ, so that some drops fall within the start of a match.
fn play_beside_drops(arena: &Arena, bots: Vec<Bot>, next: &Bot) -> Vec<String> {
    let (held, played) = (bots.clone(), AtomicUsize::new(0));
    let drop_each_once_played = || {
        for (number, bot) in held.into_iter().enumerate() {
            while played.load(SeqCst) <= number {
                std::thread::yield_now();
            }
            let drop_at = Instant::now() + Duration::from_nanos(200 * number as u64);
            while Instant::now() < drop_at {}
            drop(bot);
        }
    };
    let play_it_and_the_next = |bot: Bot| {
        let first = play(arena, Game::Tank, &[&bot; 2]);
        drop(bot);
        played.fetch_add(1, SeqCst);
        first.and(play(arena, Game::Tank, &[next; 2])).err()
    };
    std::thread::scope(|scope| {
        scope.spawn(drop_each_once_played);
        arena.in_parallel(|| bots.into_iter().filter_map(play_it_and_the_next).collect())
    })
}

/// This happens when a class is graded: one thread is done with a bot as another starts the next.
#[test]
fn a_match_starts_while_another_thread_drops_the_last_bot() {
    let (arena, wasm) = (arena(rules(1)), tank(""));
    let load = || arena.load("bot", wasm.clone()).unwrap();
    for _ in 0..30 {
        let bots = std::iter::repeat_with(load).take(400).collect();
        assert_eq!(play_beside_drops(&arena, bots, &load()), [""; 0]);
    }
}

#[test]
fn a_match_waits_for_its_seat_while_all_are_taken() {
    let sandbox = Sandbox::new(Options { jobs: 1, ..options() }).unwrap();
    let arena = Arena::new(&sandbox, Rules::default()).unwrap();
    let endless = module(&[], r#"(memory (export "memory") 1) (func (export "hunt") (loop br 0))"#);
    let bot = arena.load("bot", endless).unwrap();
    let alone = play(&arena, Game::Snark, &[&bot]).unwrap();
    std::thread::scope(|scope| {
        // The sandbox has four seats.
        for _ in 0..12 {
            scope.spawn(|| {
                for _ in 0..4 {
                    assert_eq!(play(&arena, Game::Snark, &[&bot]).unwrap(), alone);
                }
            });
        }
    });
}
