//! Contest files.

use serde_json::json;
use tank_core::contest::{Contest, Grading};
use tank_games::{Game, Rules};

use super::{class, class_of, column};
use crate::support::{Scratch, repo};

fn read(bytes: impl AsRef<[u8]>) -> Result<Contest, String> {
    let scratch = Scratch::new();
    Contest::read(&scratch.write("contest.toml", bytes)).map_err(|error| format!("{error:#}"))
}

#[test]
fn the_examples_play() {
    let scratch = Scratch::new();
    for (name, game) in [("classic", "tank"), ("snark", "snark"), ("atlas", "atlas")] {
        let path = repo(&format!("tournaments/{name}.toml"));
        let contest = Contest::read(&path).unwrap();
        // Their comments say that they show the defaults, except that tanks may not get stuck.
        let mut shown = Rules::default();
        shown.tank.stuck_ticks = if game == "tank" { 50 } else { 0 };
        assert_eq!(contest.rules == shown, game != "snark");
        assert_eq!(contest.grading, Grading::default());
        // Qualifying plays a thousand matches a bot, which another test does with fewer.
        let text = std::fs::read_to_string(&path).unwrap().replace("qualify = true", "");
        let (copy, entries) = (scratch.write("copy.toml", text), contest.entries.unwrap());
        let mut command = scratch.command(&["tournament", "--matches", "2", "--json", "--contest"]);
        let run = crate::support::Ran::of(command.arg(copy).arg(entries)).exits(0).json();
        assert_eq!(run["game"], game);
        assert!(run["standings"].as_array().unwrap().len() >= 3);
    }
}

#[test]
fn a_file_as_people_save_it_is_the_clean_file() {
    let clean =
        "game = \"snark\"\nseed = \"7\"\nentries = \"Zoë/bots\"\n[rules.snark]\ngrid_size = 12\n";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = clean.chars().map(|c| c as u8).collect();
    let typed = "Game = 'Snark'\nSEED = 7\nentries = 'Zoë\\bots'\n[rules]\n[Rules.Snark]\n\tgrid-size=12 # cells";
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}{clean}"),
        typed.into(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin]) {
        let contest = read(bytes).unwrap();
        assert_eq!((contest.game, contest.rules.snark.grid_size), (Some(Game::Snark), 12));
        assert_eq!(contest.seed.unwrap().as_str(), "7");
        let entries = contest.entries.unwrap();
        assert!(entries.is_absolute() && entries.ends_with("Zoë/bots"));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, line, message) in [
        ("seed = 7\nmatchs = 10", 2, "no key matchs at the top; did you mean matches?"),
        ("[rules.tank]\n\nmax_tick = 10", 3, "under [rules.tank]; did you mean max_ticks?"),
        ("[rules.tanks]", 1, "did you mean tank?"),
        ("#\nmax_ticks = 10", 2, "it belongs under [rules.tank]"),
        ("[tank]\nfuel = 1", 1, "[rules.tank]"),
        ("[grading]\nseed = 7", 2, "it belongs at the top"),
        ("colour = 1", 1, "the keys are version, game,"),
        ("#\ngame = \"tanks\"", 2, "choose tank, snark or atlas"),
        ("#\ngame = tank", 2, "write \"tank\""),
        ("#\nseed = “7”", 2, "curly quotes"),
        ("seed\u{a0}= 7", 1, "no-break space"),
        ("seed: 7", 1, "key = value"),
        ("seed = 7\nseed = 8", 2, "twice"),
        ("seed = 7\nSeed = 8", 0, "twice"),
        ("qualify = True", 1, "lower case"),
        ("qualify = \"yes\"", 1, "qualify must be true or false"),
        ("#\nmatches = 7", 2, "even number"),
        ("matches = -2", 1, "matches must be a whole number"),
        ("matches = 1,000", 1, "write a number plainly"),
        ("disqualified = \"team-a\"", 1, "a list in brackets"),
        ("entries = \"C:\\Users\\me\"", 1, "write paths with /"),
        ("entries = \"labs\\tank\"", 1, "write paths with /"),
        ("[rules.tank]\nfuel = \"lots\"", 2, "rules.tank.fuel must be a whole number"),
        ("[rules.snark]\nshots = 5\ngrid_size = 101", 3, "from 1 to 100"),
        ("[rules.tank]\nslow_percent = nan", 2, "from 0 to 100"),
        ("[rules.tank]\npreset = 'beacon'", 2, "must be \"classic\" or \"beacons\""),
        ("[rules.tank]\nstart_guns = true", 2, "must be \"right\" or \"random\""),
        ("[rules.tank]\nwalls = 31", 2, "from 0 to 30"),
        ("[rules.tank]\nwalls = 30\nbeacons = 49", 3, "from 0 to 48"),
        ("[rules.tank]\nbeacon_min = -10", 2, "from -9 to 9"),
        ("[rules.tank]\nbeacon_min = 1.5", 2, "beacon_min must be a whole number"),
        ("[rules.tank]\nwall = 3", 2, "did you mean walls?"),
        ("#\npreset = 'beacons'", 2, "it belongs under [rules.tank]"),
        ("[rules]\nreload_ticks = 5", 2, "it belongs under [rules.tank]"),
        ("[rules.tank]\npython_fuel_factor = 5", 2, "it belongs under [rules]"),
        ("[grading]\ntank_matches = 0", 2, "from 1 to"),
        ("[grading]\ntank_win_percent = 0.75", 2, "such as 75"),
        ("[rules.atlas]\ndictionary = \"nowhere.txt\"", 2, "nowhere.txt"),
        ("[rubric]\npassed = 80\nadmited = 20", 3, "did you mean admitted?"),
        ("[[rubric.challenges]]\npoints = 5\nopponent = 'huntr'", 3, "did you mean hunter?"),
        ("[[rubric.challenges]]\npoints = 5\nprecent = 60", 3, "did you mean percent?"),
        ("[[rubric.challenges]]\npoints = 'five'", 2, "points must be a number"),
        ("[[rubric.challenges]]\npercent = 60", 1, "points"),
        ("passed = 80", 1, "it belongs under [rubric]"),
        ("rules = 5", 1, "a heading in square brackets"),
        ("teams = 5", 1, "text in quotes"),
        ("version = 2\nfuture = true", 1, "install a newer harness"),
    ] {
        let error = read(text).unwrap_err();
        let place = if line == 0 {
            "contest.toml, line".into()
        } else {
            format!("contest.toml, line {line}:")
        };
        assert!(error.contains(&place) && error.contains(message), "{text}\n{error}");
    }
}

#[test]
fn a_runs_rules_work_for_a_student_and_tell_no_secret() {
    let scratch = class_of("atlas", &["greedy", "strategist"]);
    scratch.write("course/places.txt", "Aruba\nAngola\nCôte d'Ivoire\nEritrea\nAndorra\n");
    let contest = "entries = '../class'\nseed = 'secret'\n[rules.atlas]\ndictionary = 'places.txt'\nmax_places = 3";
    scratch.write("course/contest.toml", contest);
    scratch.run("tournament course/contest.toml --matches 2 --out run").exits(0);
    let rules = scratch.read("run/rules.toml");
    assert!(
        !rules.contains("secret") && !rules.contains("greedy") && !rules.contains("places.txt")
    );

    let student = Scratch::new();
    student.write("rules.toml", rules);
    let seed = tank_games::Seed::new("secret").series(0);
    student
        .run(&format!(
            "match greedy strategist --contest rules.toml --seed {seed} --out match.json"
        ))
        .exits(0);
    scratch.run("replay run greedy strategist --match 0 --out match.json").exits(0);
    assert_eq!(student.read("match.json"), scratch.read("match.json"));
    scratch.run("tournament class --contest run/rules.toml --out run").exits(0).says("; 0 to go");
    scratch.run("tournament class --out run").exits(0).says("; 0 to go");
    scratch.write("other.txt", "Peru\nUganda\n");
    scratch
        .run("tournament class --dictionary other.txt --out run")
        .exits(2)
        .says("another dictionary");
    student.run("tournament rules.toml").exits(2).says("names no entries");
}

#[test]
fn only_bots_that_defeat_the_random_tank_qualify() {
    let scratch = class_of("tank", &["hunter", "tracker", "random", "sitter"]);
    scratch.write("rules.toml", "[grading]\ntank_matches = 100");
    let command = "tournament class --contest rules.toml --seed 7 --matches 2 --qualify --out run";
    let ran = scratch.run(&format!("{command} --json")).exits(0);
    assert_eq!(column(&ran.json()["unqualified"], "name"), json!(["random", "sitter"]));
    assert_eq!(ran.json()["matches"], 2);
    scratch
        .run(command)
        .exits(0)
        .says("Did not qualify: sitter: won 0 of 100 matches against random, and needs 75");

    std::fs::remove_file(scratch.path("class/hunter.wasm")).unwrap();
    scratch.run(command).exits(2).says("too few").says("Did not qualify: random");
}

#[test]
fn a_disqualified_team_leaves_no_trace_in_the_ranking() {
    let scratch = class();
    let honest = scratch.run("tournament class --seed 7 --matches 4 --json").exits(0).json();
    scratch.write("class/team-a/bot.wasm", super::builtin("tank", "tracker"));
    scratch.run("tournament class --seed 7 --matches 4 --out run").exits(0);

    scratch.write("contest.toml", "entries = 'class'\ndisqualified = ['team-a']");
    let run =
        scratch.run("tournament contest.toml --out run --json").exits(0).says("; 0 to go").json();
    assert_eq!((&run["standings"], &run["pairings"]), (&honest["standings"], &honest["pairings"]));
    assert_eq!(column(&run["disqualified"], "name"), json!(["team-a/bot"]));

    scratch.write("contest.toml", "entries = 'class'\ndisqualified = ['team-b']");
    scratch
        .run("tournament contest.toml")
        .exits(2)
        .says("no entry has that name; did you mean \"team-a\"?");
}
