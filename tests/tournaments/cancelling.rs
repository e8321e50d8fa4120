//! The library's use cases, called as another front end would.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use tank_core::bots::Source;
use tank_core::class::Entry;
use tank_core::contest::Contest;
use tank_core::error::{ErrorKind, Result};
use tank_core::grade::{self, BotRequest};
use tank_core::progress::Progress;
use tank_core::tournament::{self, Destination, TournamentReport, TournamentRequest};
use tank_games::Seed;

use crate::support::{Scratch, class_in, sandbox, tank};

/// Cancels once so many matches are played.
struct Patience {
    matches: u64,
    played: AtomicU64,
}

impl Patience {
    fn of(matches: u64) -> Self {
        Patience { matches, played: AtomicU64::new(0) }
    }
}

impl Progress for Patience {
    fn begin(&self, _: u64, _: &'static str) {
        self.played.store(0, Relaxed);
    }

    fn advance(&self, units: u64) {
        self.played.fetch_add(units, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.played.load(Relaxed) >= self.matches
    }
}

fn play(
    scratch: &Scratch,
    request: TournamentRequest,
    progress: &dyn Progress,
) -> Result<TournamentReport> {
    scratch.write("class/a.wasm", tank("(call $move (i32.const 1))"));
    scratch.write("class/b.wasm", tank(""));
    tournament::play(&class_in(&scratch.path("class")), request, progress)
}

fn request(scratch: &Scratch, seed: &str, matches: u32) -> TournamentRequest {
    let (seed, matches) = (Some(Seed::new(seed)), Some(matches));
    TournamentRequest {
        contest: Contest { seed, matches, ..Contest::default() },
        out: Destination::Folder(scratch.path("run")),

        shard: None,
        kept: Default::default(),
        sandbox: sandbox(),
    }
}

#[test]
fn a_cancelled_tournament_stops_and_keeps_what_it_played() {
    let (scratch, patience) = (Scratch::new(), Patience::of(10));
    let error = play(&scratch, request(&scratch, "1", 2_000_000), &patience).err().unwrap();
    assert_eq!(error.kind, ErrorKind::Cancelled);
    assert!(!scratch.path("run/standings.json").exists());

    let report = play(&scratch, request(&scratch, "1", 4), &()).unwrap();
    assert_eq!((report.effort.matches, report.run.totals().0), (0, 4));
    let saved: serde_json::Value =
        serde_json::from_str(&scratch.read("run/standings.json")).unwrap();
    assert_eq!(serde_json::to_value(&report).unwrap(), saved);
}

#[test]
fn cancelled_grading_gives_no_grade() {
    let entry = Entry::of_bot("hunter", Source::Builtin("hunter").read(None).unwrap());
    let request =
        BotRequest { entry, contest: Contest::default(), seed: Seed::new("1"), sandbox: sandbox() };
    let patience = Patience::of(10);
    assert_eq!(grade::grade_bot(&request, &patience).err().unwrap().kind, ErrorKind::Cancelled);
    assert!(patience.played.into_inner() < 20);
}

#[test]
fn errors_tell_a_mistake_from_a_conflict_from_the_host() {
    let scratch = Scratch::new();
    let kind = |request| play(&scratch, request, &()).err().map(|error| error.kind);
    assert_eq!(kind(request(&scratch, "1", 2)), None);
    assert_eq!(kind(request(&scratch, "2", 2)), Some(ErrorKind::Conflict));
    let missing = tank_core::import::class(&scratch.path("none"), &Contest::default(), None, &());
    assert_eq!(missing.err().unwrap().kind, ErrorKind::Invalid);
    let out = Destination::Folder(scratch.path("class/a.wasm/run"));
    assert_eq!(kind(TournamentRequest { out, ..request(&scratch, "1", 2) }), Some(ErrorKind::Host));
}
