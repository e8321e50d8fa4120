//! Memory, isolation, fairness and the debugger.

use tank_arena::{OfEachTick, Watch};
use tank_core::bots::example_script;

use super::*;

/// It replaces one of so many lists in each tick, and checks another.
fn allocating(lists: usize) -> String {
    let members = "List<List<String>> kept = new ArrayList<>(); long sum;
        List<String> made(int key) { return new LinkedList<>(List.of(\"a\" + key, \"b\" + key)); }";
    let body = format!(
        "while (kept.size() < {lists} && fuelLeft() > 20_000) kept.add(made(kept.size()));
        sum += new long[4_000].length;
        int at = (int) (Math.random() * kept.size());
        if (!kept.set(at, made(at)).equals(made(at))) throw new AssertionError(at);
        if (tick() > 1_950) System.out.println(kept.size() + \" \" + sum);
        move(tick() / 20 % 4);"
    );
    tank(members, &body)
}

#[test]
fn a_bot_that_allocates_in_every_tick_plays_whole_matches_with_a_small_heap_and_a_large_one() {
    needs_java!();
    let arena = duels_of(2_000);
    for (lists, most_overruns) in [(100, 0), (40_000, 300)] {
        let replay = record(&arena, &load(&arena, Game::Tank, &allocating(lists)).unwrap(), "1");
        assert_eq!((replay.outcome.ticks, &replay.outcome.faults), (2_000, &vec![]));
        assert!(replay.outcome.overruns[0] <= most_overruns, "{:?}", replay.outcome);
        assert!(replay.outcome.stalls.longest[0] < tank_games::TankRules::SUGGESTED_STUCK_TICKS);
        assert!(log_of(&replay)[0].starts_with(&format!("{lists} ")));
    }
}

const HOARDER: &str = "static int calls; static Map<Object, String> notes = new HashMap<>(); Random random = new Random();";
const HOARDING: &str = "notes.put(new Object(), (\"t\" + calls++).intern()); Locale.setDefault(calls > 5 ? Locale.UK : Locale.getDefault());
    System.out.println(calls + \" \" + System.setProperty(\"own\", \"\" + calls) + Locale.getDefault() + notes.keySet().iterator().next());
    move(random.nextInt(4)); rotateTurret(fuelLeft() % 2 == 0 ? left : right); fire(); byte[] junk = new byte[90_000];";

#[test]
fn no_match_sees_what_an_earlier_one_left() {
    needs_java!();
    let arena = duels_of(60);
    let bot = load(&arena, Game::Tank, &tank(HOARDER, HOARDING)).unwrap();
    let [first, other, again] =
        arena.in_parallel(|| ["1", "2", "1"].map(|seed| record(&arena, &bot, seed)));
    assert_eq!((log_of(&first), &first.play), (log_of(&again), &again.play));
    assert!(first.play != other.play && log_of(&other)[0].starts_with("1 nullen_US"));
}

#[test]
fn a_mixed_run_is_the_same_for_any_jobs_and_cache_and_replays_with_its_own_runtime() {
    needs_java!();
    crate::python::needs_python!();
    let scratch = Scratch::new();
    scratch.write("class/hoarder.java", tank(HOARDER, HOARDING));
    scratch.write("class/handout.java", HANDOUT);
    scratch.write("class/starter.py", crate::support::starter_script(Game::Tank));
    scratch
        .write("class/hunter.wasm", tank_core::bots::builtin_wasm(Game::Tank, "hunter").unwrap());
    let flags = "class --seed 1 --matches 6 --max-ticks 300 --json";
    let standings = |more: &str| {
        scratch.run(&format!("tournament {flags} {more}")).exits(0).json()["standings"].take()
    };
    let first = standings("--jobs 1 --out one");
    assert_eq!((first.as_array().unwrap().len(), &first), (4, &standings("--jobs 3 --out three")));

    let run = |args: &str, variable| {
        crate::support::Ran::of(scratch.command(&shlex::split(args).unwrap()).env(variable, ""))
            .exits(0)
    };
    let duel = "match class/hoarder.java class/handout.java --seed 1 --json";
    assert_eq!(run(duel, "HARNESS_CACHE_DIR").json(), scratch.run(duel).json());
    assert_eq!(
        run(&format!("tournament {flags} --out one"), "HARNESS_JAVA_RUNTIME").json()["standings"],
        first
    );
}

#[test]
fn the_ports_of_the_examples_play_as_their_originals_do() {
    needs_java!();
    let scratch = Scratch::new();
    for name in ["pathfinder", "appraiser", "timekeeper"] {
        scratch.write("Port.java", example_script(Language::Java, name).unwrap());
        let [port, original] = ["Port.java", name].map(|bot| {
            let played = scratch
                .run(&format!("match {bot} seeker --preset beacons --seed 3 --json"))
                .exits(0)
                .json();
            ["scores", "overruns"].map(|key| played[key].clone())
        });
        assert!(port == original && port[0].is_array(), "{name}: {port:?} and {original:?}");
    }
}

#[test]
fn the_debugger_shows_lines_values_and_calls_and_changes_nothing() {
    needs_java!();
    let members = "record Step(int x, String name) {} Map<String, Step> steps = new TreeMap<>(); int twice(int n) { return 2 * n; }";
    let body = "int size = twice(tick());
        for (char letter = 'a'; letter < 'c'; letter++)
            steps.put(\"\" + letter, new Step(size, null));
        move(east);
        double[] junk = new double[(int) (fuelLeft() % 7) * 9_000];";
    let arena = duels_of(40);
    let bot = load(&arena, Game::Tank, &tank(members, body)).unwrap();
    let bots = &[&bot, &load_builtin(&arena, Game::Tank, "sitter").unwrap()];
    let spec = MatchSpec { game: Game::Tank, seed: &Seed::new("1"), bots, snark_at: None };
    let trace = arena
        .trace(spec, &Watch { seat: 0, tick: None, of_each_tick: OfEachTick::Steps(100) })
        .unwrap();
    assert_eq!(trace.fuel_used, record(&arena, &bot, "1").outcome.fuel[0]);

    let (steps, text) =
        (Vec::from_iter(trace.steps.iter().filter(|step| step.tick == 3)), |id: u32| {
            &*trace.texts[id as usize]
        });
    assert_eq!(
        Vec::from_iter(steps.iter().map(|step| step.line)),
        [4, 2, 5, 6, 2, 5, 6, 2, 5, 7, 8, 9]
    );
    let last = steps.iter().find(|step| step.line == 7).unwrap();
    let variables =
        Vec::from_iter(last.variables.iter().flatten().map(|pair| pair.map(text).join(" = ")));
    assert_eq!(
        variables,
        ["size = 6", "steps = {\"a\"=Step[x=6, name=null], \"b\"=Step[x=6, name=null]}"]
    );
    let calls = [steps[0], last].map(|step| (text(step.calls[0].0), step.calls[0].1.map(text)));
    assert_eq!(calls, [("tick()", Some("3")), ("move(1)", None)]);
}

#[test]
fn what_only_tries_the_bot_out_changes_nothing() {
    needs_java!();
    let (arena, fake) = (duels_of(3), "{ public void move(int way) {} }");
    let play = |text: String| record(&arena, &load(&arena, Game::Tank, &text).unwrap(), "1");
    let tracks = |replay: Replay| crate::tank::frames(&replay)[3].tanks[0].pose();
    let plain = tracks(play(tank("", "move(east);")));
    for text in [
        tank(
            &format!(
                "public static void main(String[] no) {{ new Bot() {fake}.maneuver(); System.exit(0); }}"
            ),
            "move(east);",
        ),
        tank(&format!("static class Fake extends Bot {fake}"), "move(east);"),
        tank("", "move(east);") + &format!("class Fake extends Bot {fake}"),
        format!("import java.awt.*; import javax.swing.JFrame; {}", tank("", "move(east);")),
    ] {
        assert!(tracks(play(text.clone())) == plain, "{text}");
    }
}
