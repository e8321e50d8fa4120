//! Past a limit the refusal is clear, and below it memory follows the input.

use crate::support::Scratch;
#[cfg(target_os = "linux")]
use crate::support::{HARNESS, Ran, tank};

/// Runs `harness` with this much address space. The arguments may end in a pipe.
#[cfg(target_os = "linux")]
fn capped(scratch: &Scratch, mib: u32, arguments: &str) -> Ran {
    let script = format!("set -o pipefail; ulimit -v {}; \"$0\" {arguments}", mib << 10);
    let mut shell = std::process::Command::new("bash");
    shell.args(["-c", &script, HARNESS]).current_dir(scratch.path(""));
    Ran::of(shell.env("HARNESS_CACHE_DIR", ""))
}

#[test]
#[cfg(target_os = "linux")]
fn a_long_replay_is_shown_in_little_memory() {
    let scratch = Scratch::new();
    scratch.write("idle.wasm", tank(""));
    scratch.run("match idle.wasm idle.wasm --max-ticks 200000 --out long.json").exits(0);
    capped(&scratch, 300, "replay long.json --json | tail -n 30")
        .exits(0)
        .says(r#""tick": 200000"#);
    capped(&scratch, 300, "replay long.json --html long.html").exits(0);
    capped(&scratch, 300, "replay long.json").exits(0).says("tick 200000");
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_of_millions_of_items_is_refused_in_little_memory() {
    let scratch = Scratch::new();
    scratch.write("places.txt", "Peru\n".repeat(6_000_000));
    capped(&scratch, 300, "match greedy --dictionary places.txt")
        .exits(2)
        .says("more than 200000 names");
    scratch.write("c.toml", format!("disqualified = [{}]", "'',".repeat(5_000_000)));
    capped(&scratch, 300, "match hunter --contest c.toml")
        .exits(2)
        .says("the limit for a contest file");
    scratch.write("c.toml", format!("a = [{}]", "{a.a = 1},".repeat(200_000)));
    capped(&scratch, 300, "match hunter --contest c.toml").exits(2).says("50,000 keys");

    scratch.run("match hunter --seed 7 --out m.json").exits(0);
    let replay: serde_json::Value = serde_json::from_str(&scratch.read("m.json")).unwrap();
    let names = format!(r#""atlas":{{"dictionary":[{}"a"],"#, r#""a","#.repeat(8_000_000));
    scratch.write("names.json", replay.to_string().replace(r#""atlas":{"#, &names));
    let ticks = format!(r#""fuel":"{}"#, "A".repeat(30_000_000));
    scratch.write("ticks.json", replay.to_string().replacen(r#""fuel":""#, &ticks, 1));
    for file in ["names.json", "ticks.json"] {
        capped(&scratch, 300, &format!("replay {file}")).exits(2).says("damaged");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn huge_files_and_numbers_get_a_clear_error() {
    let scratch = Scratch::new();
    let grow = |file: &str| {
        std::fs::File::options()
            .write(true)
            .open(scratch.path(file))
            .unwrap()
            .set_len(3 << 30)
            .unwrap();
    };
    for name in ["a", "b", "c", "d", "e", "f", "g"] {
        scratch.write(&format!("class/{name}.wasm"), tank("unreachable"));
    }
    let run = |arguments: &str| capped(&scratch, 1_500, arguments);
    run("tournament class --matches 10000000 --jobs 1").exits(2).says("not enough memory");
    run("tournament class --matches 10000002").exits(2).says("from 2 to 10,000,000");
    run("tournament class --jobs 4097").exits(2).says("4096");
    scratch.run("tournament class --matches 2 --jobs 4096 --out run").exits(0);
    grow("run/results.bin");
    run("replay run a b --match 0").exits(0);
    grow("run/run.json");
    run("replay run a b --match 0").exits(2).says("over 128 MiB");
    scratch.write("bot/bot.toml", "version = 1");
    grow("bot/bot.toml");
    run("build bot").exits(2).says("over 1 MiB");
}

#[test]
fn a_header_or_a_code_in_a_dictionary_is_shown() {
    let scratch = Scratch::new();
    scratch.write("c.toml", "[rules.atlas]\ndictionary = 'places.txt'");
    for (list, line) in [
        ("Belgium (BE)\nChad (TD)\n", "Belgium (BE)"),
        ("Peru\nChad [Africa]\n", "Chad [Africa]"),
        ("BE Belgium\nTD Chad\n", "BE Belgium"),
        ("Belgium, BEL\nChad, TCD\n", "Belgium, BEL"),
        ("Belgium - Brussels\nChad\n", "Belgium - Brussels"),
        ("Country\nPeru\n", "Country"),
        ("country_name\nPeru\n", "country_name"),
    ] {
        scratch.write("places.txt", list);
        for flag in ["--dictionary places.txt", "--contest c.toml"] {
            scratch
                .run(&format!("match greedy {flag}"))
                .exits(0)
                .says("warning")
                .says(&format!("{line:?}"));
        }
    }
    let built_in = tank_games::atlas::Dictionary::embedded();
    let names = Vec::from_iter(built_in.places().iter().map(|place| place.name.clone()));
    assert_eq!(tank_core::contest::dictionary::doubts(&names), [""; 0]);
}
