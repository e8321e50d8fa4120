//! A script reaches no file, no real clock and no other match.

use tank_games::Game;

use super::{load, log_of, needs_python, play, record, with_arena};
use crate::support::{Scratch, python_runtime};

#[test]
fn no_file_can_be_reached_even_below_the_builtins() {
    needs_python!();
    let scratch = Scratch::new();
    let secret = scratch.write("secret.txt", "the seed");
    let text = format!(
        "import io, os, tank, _host
for path in [{secret:?}, 'secret.txt', 'bot.py', '.', '/']:
    for reach in [io.FileIO, os.listdir, os.stat, os.remove, lambda path: io.FileIO(path, 'w')]:
        try:
            print('reached', reach(path))
        except OSError:
            pass
    assert _host.read(path) is None
for descriptor in range(3, 20):
    try:
        print('reached', os.read(descriptor, 9))
    except OSError:
        pass
print(dict(os.environ), os.read(0, 9), [hasattr(os, it) for it in ['system', 'fork', 'execv']])
while True:
    tank.wait()"
    );
    scratch.write("bot.py", text);
    let ran = scratch.run("match bot.py sitter --seed 1 --max-ticks 50 --out match.json").exits(0);
    assert!(!ran.stdout.contains("reached") && !ran.stdout.contains("faulted"), "{}", ran.stdout);
    ran.says("{} b'' [False, False, False]");
    assert_eq!(scratch.read("secret.txt"), "the seed");
}

#[test]
fn every_clock_is_the_games() {
    needs_python!();
    let text = "import datetime, time, snark\nsum(range(10_000))\n\
        print(time.time_ns(), time.monotonic_ns(), time.perf_counter_ns(), time.process_time_ns(), datetime.datetime.now())";
    let start = "946684800000000000";
    assert_eq!(
        log_of(&play(Game::Snark, text)),
        [format!("{start} {start} {start} 0 2000-01-01 00:00:00")]
    );
}

#[test]
fn nothing_outlasts_a_match_or_passes_between_scripts() {
    needs_python!();
    let text = "import builtins, math, sys, tank
seen = []
def maneuver():
    if tank.tick() == 1:
        print(seen, math.pi, hasattr(builtins, 'mark'), 'json' in sys.modules, tank.RANGE)
        seen.append(1)
        math.pi, builtins.mark, tank.RANGE = 3, 1, 0
        __import__('js' + 'on')";
    let vandal = "import builtins, math, tank\nmath.pi = builtins.mark = 3\ndef maneuver(): pass";
    with_arena(|arena| {
        let vandal = load(arena, Game::Tank, vandal).unwrap();
        let bot = load(arena, Game::Tank, text).unwrap();
        let first = record(arena, Game::Tank, &bot, "1");
        assert_eq!(log_of(&first), ["[] 3.141592653589793 False False 200"]);
        assert!(record(arena, Game::Tank, &bot, "1") == first);
        record(arena, Game::Tank, &vandal, "1");
        assert!(record(arena, Game::Tank, &bot, "1") == first);
    });
}

#[test]
fn the_runtime_handed_in_as_a_bot_is_refused() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.wasm", std::fs::read(python_runtime()).unwrap());
    scratch.run("check bot.wasm").exits(1).says("python_v1");
}
