//! A match in words that are safe to print.

use tank_games::tank::{MOVE_PIXELS, TURN_DEGREES};
use tank_games::{Fault, FuelShare, Game, IdleCall, LogLine, Replay};

use super::games;
use crate::text::{counted, printable};

/// How much of the log the summary of a match shows.
const SUMMARY_LOG_LINES: usize = 10;
const BACKTRACE_LINES: usize = 12;
/// From these functions outwards, a Rust bot's backtrace is none of the student's code.
const SDK_ENTRY: &str = "tank_sdk::runtime::";

/// What to call a seat: the bot's name, told apart where a bot plays itself.
pub fn seat_name(replay: &Replay, seat: usize) -> String {
    let name = printable(&replay.bots[seat].name);
    match &replay.bots[..] {
        [a, b] if a.name == b.name => format!("{name} (seat {seat})"),
        _ => name.into_owned(),
    }
}

/// Who won and how, in a sentence.
pub fn result(replay: &Replay) -> String {
    games::of(replay).result(replay)
}

fn heading(replay: &Replay) -> String {
    let game = replay.game().info();
    // The viewer tells real-time players apart by their colours.
    let side = |seat: usize| match game.is_real_time {
        true => format!("{} ({})", printable(&replay.bots[seat].name), game.seat_names[seat]),
        false => seat_name(replay, seat),
    };
    let sides: Vec<String> = (0..replay.bots.len()).map(side).collect();
    let seed = printable(replay.seed.as_str());
    format!("{}: {}, seed {seed}", replay.game(), sides.join(" against "))
}

/// A fault with its backtrace, on lines of their own.
pub fn fault_lines(game: Game, name: &str, fault: &Fault) -> Vec<String> {
    let when = match fault.tick {
        0 if game.info().is_real_time => "before play".to_owned(),
        0 => format!("before the first {}", game.tick_noun()),
        tick => format!("at {} {tick}", game.tick_noun()),
    };
    let mut message = fault.message.lines().map(printable);
    let mut lines = vec![format!("{name} faulted {when}: {}", message.next().unwrap_or_default())];
    lines.extend(message.map(|line| format!("    {line}")));
    let calls =
        fault.backtrace.chunk_by(|a, b| a == b).skip_while(|calls| is_panic_machinery(&calls[0]));
    let calls = calls.take_while(|calls| !calls[0].starts_with(SDK_ENTRY));
    lines.extend(calls.take(BACKTRACE_LINES).map(|calls| {
        let repeated = if calls.len() > 1 { " (repeatedly)" } else { "" };
        format!("    in {}{repeated}", printable(&calls[0]))
    }));
    lines.extend(variable_lines(fault).map(|line| format!("    {line}")));
    lines
}

/// With their heading. A compiled bot has none.
pub fn variable_lines(fault: &Fault) -> impl Iterator<Item = String> {
    let heading = (!fault.variables.is_empty()).then(|| "Its variables then:".into());
    let line =
        |(name, value): (&String, &String)| format!("  {} = {}", printable(name), printable(value));
    heading.into_iter().chain(fault.variables.iter().map(line))
}

/// The frames between Rust's `panic!` and the host, which say nothing about the bot.
fn is_panic_machinery(function: &str) -> bool {
    const LIBRARIES: [&str; 5] = ["std::", "core::", "__rustc::", "tank_sdk::", "<"];
    const WORDS: [&str; 4] = ["panic", "abort", "backtrace", "rust_begin_unwind"];
    let is_from_library = LIBRARIES.iter().any(|start| function.starts_with(start));
    function == "abort" || (is_from_library && WORDS.iter().any(|word| function.contains(word)))
}

/// Such as "think (80%), scan (20%)".
pub fn fuel_use<'a>(shares: impl IntoIterator<Item = &'a FuelShare>) -> Option<String> {
    let words = |share: &FuelShare| format!("{} ({}%)", printable(&share.function), share.percent);
    let list = Vec::from_iter(shares.into_iter().map(words));
    (!list.is_empty()).then(|| list.join(", "))
}

/// Advice for a tank that has just played, if it gave an action a value that does nothing. It has
/// no subject, as in "called move(10), ...".
pub fn idle_call(replay: &Replay, seat: usize) -> Option<String> {
    Some(match replay.outcome.stalls.idle_calls[seat]? {
        IdleCall::Move(value) => format!(
            "called move({value}), which does nothing. It takes a direction, and not a distance: \
            NORTH, EAST, SOUTH or WEST (0 to 3). Each call moves {MOVE_PIXELS} pixels."
        ),
        IdleCall::RotateTurret(value) => format!(
            "called rotateTurret({value}), which does nothing. It takes a direction, and not an \
            angle: LEFT (1) or RIGHT (-1). Each call turns the gun {TURN_DEGREES} degrees."
        ),
    })
}

fn closing(replay: &Replay) -> Vec<String> {
    let of_fault =
        |fault: &Fault| fault_lines(replay.game(), &seat_name(replay, fault.seat), fault);
    let mut lines = Vec::from_iter(replay.outcome.faults.iter().flat_map(of_fault));
    lines.push(result(replay));
    lines.extend(games::of(replay).details(replay));
    lines.extend((0..replay.bots.len()).filter_map(|seat| {
        let functions = fuel_use(replay.fuel_use.iter().filter(|share| share.seat == seat))?;
        Some(format!("In its overruns, {} spent the fuel in {functions}.", seat_name(replay, seat)))
    }));
    lines.extend((0..replay.bots.len()).filter_map(|seat| {
        Some(format!("{} {}", seat_name(replay, seat), idle_call(replay, seat)?))
    }));
    lines
}

fn log_event(replay: &Replay, line: &LogLine) -> (u32, String) {
    (line.tick, format!("{} logs: {}", seat_name(replay, line.seat), printable(&line.text)))
}

fn event_line(replay: &Replay, (tick, text): (u32, String)) -> String {
    let width = replay.outcome.ticks.to_string().len();
    format!("  {} {tick:>width$}  {text}", replay.game().tick_noun())
}

/// The end of the log and the result.
pub fn summary(replay: &Replay) -> String {
    let mut lines = vec![heading(replay)];
    let hidden = replay.log.len().saturating_sub(SUMMARY_LOG_LINES);
    if hidden > 0 {
        let earlier = counted(hidden, "earlier log line is", "earlier log lines are");
        lines.push(format!("  ({earlier} in the replay)"));
    }
    let logs = replay.log[hidden..].iter().map(|line| log_event(replay, line));
    lines.extend(logs.map(|event| event_line(replay, event)));
    lines.extend(closing(replay));
    lines.join("\n")
}

/// The whole match, with the whole log.
pub fn story(replay: &Replay) -> String {
    let (set_up, play): (Vec<_>, Vec<_>) =
        games::of(replay).events(replay).into_iter().partition(|&(tick, _)| tick == 0);
    let logs = replay.log.iter().map(|line| log_event(replay, line));
    let mut events: Vec<_> = set_up.into_iter().chain(logs).chain(play).collect();
    events.sort_by_key(|&(tick, _)| tick);
    let events = events.into_iter().map(|event| event_line(replay, event));
    events.chain(closing(replay)).fold(heading(replay), |story, line| story + "\n" + &line)
}
