//! The SDKs, the ABI's page and the host's import table agree.

use std::collections::BTreeSet;

use tank_admission::abi::{self, IMPORTS, OWN_MODULES};
use tank_arena::MatchSpec;
use tank_core::bots::load_builtin;
use tank_games::snark::Cell;
use tank_games::{Game, Play, Replay, Rules, Seed};
use tank_harness::project::Language;
use tank_sdk::tank::{Point, Pose, angle_difference};

use super::{Student, can_build};
use crate::support::{arena, has, repo};

/// Admission checks its signatures, and the example bots' tests hold it to the SDK's source.
const RUST_TOUR: &[u8] = include_bytes!("../fixtures/sdk/tour-0.1.wasm");

pub(super) fn own_imports() -> impl Iterator<Item = &'static abi::Import> {
    IMPORTS.iter().filter(|import| OWN_MODULES.contains(&import.module))
}

fn assert_imports_everything(tours: [&[u8]; 2]) {
    let imports = tours.map(|wasm| tank_admission::admit(wasm, 64).unwrap().imports).concat();
    let missing: Vec<_> = own_imports().filter(|import| !imports.contains(import)).collect();
    assert!(missing.is_empty(), "the SDK or its tour lacks {missing:?}");
}

pub(super) fn build(language: Language, code: &str) -> Vec<u8> {
    let student = Student::new("tank", language);
    student.edit(code);
    student.build()
}

/// Plays in the last seat.
fn play(game: Game, wasm: &[u8]) -> Replay {
    let mut rules = Rules::default();
    (rules.snark.shots, rules.snark.fuel) = (9, 1_000_000_000);
    let arena = arena(rules);
    let mut bots = vec![super::load(&arena, game, wasm)];
    if game.seats() == 2 {
        bots.insert(0, load_builtin(&arena, game, "random").unwrap());
    }
    let snark_at = (game == Game::Snark).then_some(Cell { x: 5, y: 5 });
    let bots = &Vec::from_iter(&bots);
    arena.record(MatchSpec { game, seed: &Seed::new("sdks"), bots, snark_at }).unwrap()
}

fn log_of(replay: &Replay) -> Vec<&str> {
    replay.log.iter().map(|line| line.text.as_str()).collect()
}

fn assert_tours_like_rust(wasm: &[u8], beacons_tour: &[u8], last_words: &str) {
    assert_imports_everything([wasm, beacons_tour]);
    super::beacons_sdks::assert_agrees_with_the_host(beacons_tour);
    assert_eq!(last_words_of_tour([wasm; 3]), last_words);
}

/// The tour must play and log as Rust's does. There is a file for each game.
pub(super) fn last_words_of_tour(files: [&[u8]; 3]) -> String {
    let mut last_words = String::new();
    for (game, wasm) in Game::ALL.into_iter().zip(files) {
        let [own, rust] = [wasm, RUST_TOUR].map(|wasm| {
            let mut replay = play(game, wasm);
            if let Play::Tank(record) = &mut replay.play {
                record.tracks.iter_mut().for_each(|track| track.fuel.clear());
            }
            replay
        });
        assert_eq!((log_of(&own), &own.play), (log_of(&rust), &rust.play));
        assert_eq!(own.outcome.faults.len(), rust.outcome.faults.len(), "{:?}", own.outcome);
        if game == Game::Tank {
            last_words = own.outcome.faults[0].message.replace('\\', "/");
        }
    }
    last_words
}

pub(super) fn assert_geometry_like_rust(wasm: &[u8]) {
    let replay = play(Game::Snark, wasm);
    assert_eq!(replay.log.len(), 3 * 360, "{:?}", replay.outcome);
    let mut offsets = BTreeSet::new();
    for line in log_of(&replay) {
        let numbers: Vec<i64> = line.split(' ').map(|word| word.parse().unwrap()).collect();
        let at = |index: usize| numbers[index] as i32;
        let (pose, to) = (Pose::new(at(0), at(1), at(4)), Point::new(at(2), at(3)));
        let from = pose.position;
        let (tip, next) = (pose.gun_tip(), from.moved(from.direction_to(to)));
        assert_eq!(
            [5, 6, 7, 8, 9].map(at),
            [pose.sees(to).into(), tip.x, tip.y, next.x, next.y],
            "{line}"
        );
        let reals = [from.distance_to(to), from.bearing_to(to), angle_difference(at(4), to.x)];
        for (real, scaled) in reals.into_iter().zip(&numbers[10..]) {
            assert!((real * 1e9 - *scaled as f64).abs() < 2.0, "{real} in {line}");
        }
        offsets.extend((at(4) % 2 == 0).then_some(to.x - from.x));
    }
    assert_eq!(offsets, (-16..=16).collect(), "a random range includes both ends, and no more");
}

#[test]
fn the_rust_sdk_has_every_import() {
    let source = include_str!("../../sdk/src/host.rs");
    let blocks = source.split("wasm_import_module = \"").skip(1);
    let declared = blocks.flat_map(|block| {
        let (module, rest) = block.split_once('"').unwrap();
        let items = rest.split_once('}').unwrap().0.split(';');
        items.filter_map(move |item| {
            let renamed = item.split_once("link_name = \"").map(|(_, rest)| rest.split('"').next());
            Some((
                module,
                renamed.or(item.split_once("fn ").map(|(_, rest)| rest.split('(').next()))??,
            ))
        })
    });
    let known = own_imports().map(|import| (import.module, import.name));
    assert_eq!(declared.collect::<BTreeSet<_>>(), known.collect());
}

/// The frozen tour uses every import of the first release, and admission refuses a module whose
/// import is unknown or has another signature. Imports that were added since do not matter to it.
#[test]
fn no_import_of_the_first_release_is_changed_or_removed() {
    let imports = tank_admission::admit(RUST_TOUR, 64).unwrap().imports;
    let count = |module| imports.iter().filter(|import| import.module == module).count();
    assert_eq!(["bot_v1", "tank_v1", "snark_v1", "atlas_v1"].map(count), [3, 21, 3, 9]);
}

#[test]
fn the_abi_page_lists_every_import_with_its_signature() {
    let page = std::fs::read_to_string(repo("docs/reference/abi.md")).unwrap();
    let mut listed = BTreeSet::new();
    for section in page.split("\n## `").skip(1) {
        let module = section.split('`').next().unwrap();
        let first_cells =
            section.lines().filter_map(|row| row.strip_prefix("| `")?.split(" |").next());
        for call in first_cells.flat_map(|cell| cell.split('`').step_by(2)) {
            let Some((name, rest)) = call.split_once('(') else { continue };
            let (params, result) = rest.split_once(')').unwrap();
            let params = params.split_terminator(',').map(|_| "i32".to_owned()).collect();
            listed.insert((module, name, params, result.trim_start_matches(" -> ").to_owned()));
        }
    }
    let types = |types: &[abi::ValType]| types.iter().map(ToString::to_string).collect::<Vec<_>>();
    let known = own_imports().map(|import| {
        (import.module, import.name, types(import.params), types(import.results).concat())
    });
    assert_eq!(listed, known.collect());
}

#[test]
fn a_project_gets_every_file_of_its_sdk() {
    let sdks =
        [("sdk/c", tank_sdk::C_FILES), ("sdk/assemblyscript", tank_sdk::ASSEMBLYSCRIPT_FILES)];
    for (folder, copied) in sdks {
        let names = repo(folder).read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        let names =
            names.map(|name| name.into_string().unwrap()).filter(|name| !name.starts_with('.'));
        let copied = copied.iter().map(|(name, _)| name.to_string());
        assert_eq!(names.collect::<BTreeSet<_>>(), copied.collect(), "see sdk/src/source.rs");
    }
}

#[test]
fn the_c_sdk_behaves_as_the_rust_one() {
    if can_build(Language::C, "the C SDK") {
        let tour = include_str!("bots/tour.c");
        let line = tour.lines().position(|line| line.contains("BOT_PANIC")).unwrap() + 1;
        let last_words = format!("panicked at src/main.c:{line}: the tour ends in tick 6");
        let beacons = build(Language::C, include_str!("bots/beacons.c"));
        assert_tours_like_rust(&build(Language::C, tour), &beacons, &last_words);
        assert_geometry_like_rust(&build(Language::C, include_str!("bots/geometry.c")));
    }
}

#[test]
fn the_assemblyscript_sdk_behaves_as_the_rust_one() {
    let language = Language::Assemblyscript;
    if can_build(language, "the AssemblyScript SDK") {
        let tour = build(language, include_str!("bots/tour.ts"));
        let beacons = build(language, include_str!("bots/beacons.ts"));
        assert_tours_like_rust(&tour, &beacons, "the tour ends in tick 6");
        assert_geometry_like_rust(&build(language, include_str!("bots/geometry.ts")));
    }
}

#[test]
fn the_c_sdks_small_library_agrees_with_the_real_one() {
    let left_out = "the C library";
    if !can_build(Language::C, left_out) {
        return;
    }
    let code = include_str!("bots/library.c");
    let student = Student::new("snark", Language::C);
    student.edit(&format!(
        "#include <stdio.h>\n{}",
        code.replace("bot_alloc(100 << 20)", "puts(\"real\")")
    ));
    if !has(!student.run("build").stderr.contains("is not installed"), "wasi-libc", left_out) {
        return;
    }
    let [small, real] =
        [build(Language::C, code), student.build()].map(|wasm| play(Game::Snark, &wasm));
    assert_eq!(log_of(&real), [&log_of(&small)[..], &["real"]].concat());
    assert!(small.outcome.faults[0].message.ends_with("no memory left for 104857600 bytes"));
}
