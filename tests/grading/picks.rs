//! Which of a student's or a team's files counts.

use super::*;

const SHEET: &str = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n";

fn sheet(times: [&str; 2]) -> String {
    let row = |(id, time)| format!("Participant {id},Student {id},Submitted,,100,\"{time}\"\n");
    SHEET.to_owned() + &String::from_iter([71, 72].into_iter().zip(times).map(row))
}

/// Student 71 hands in these files, and student 72 a bot worth 20.
fn handed_in(files: &[(&str, Vec<u8>)]) -> Graded {
    let own = files.iter().map(|(name, bytes)| {
        (format!("Student 71_71_assignsubmission_file/{name}"), bytes.clone())
    });
    let other = ("Student 72_72_assignsubmission_file/bot.wasm".to_owned(), worth(20));
    Graded::of(&Vec::from_iter(own.chain([other])), &sheet(["-", "-"]))
}

fn manifest(name: &str) -> Vec<u8> {
    format!("\u{feff}version = 1\r\nname = \"{name}\"\r\nlanguage = \"rust\"\r\n").into()
}

#[test]
fn a_projects_own_bot_comes_before_its_backups() {
    let own_and_others = [
        ("my-tank.wasm", "starter.wasm"),
        ("my-tank.wasm", "my-tank-2.wasm"),
        ("my-tank.wasm", "backup/my-tank.wasm"),
        ("target/wasm32-unknown-unknown/release/my_tank.wasm", "a.wasm"),
    ];
    for (own, other) in own_and_others {
        let files = [("bot.toml", manifest("my-tank")), (own, worth(100)), (other, worth(20))];
        let in_folder = files.clone().map(|(name, bytes)| (format!("project/{name}"), bytes));
        for layout in [&files[..], &[("p.zip", zip(&files))], &[("p.zip", zip(&in_folder))]] {
            assert!(!handed_in(layout).fills(&["100", "20"]).stdout.contains("decision"), "{own}");
        }
    }
    let own = "tank/target/wasm32-unknown-unknown/release/tank.wasm";
    handed_in(&[(
        "p.zip",
        zip(&[("tank/bot.toml", manifest("tank")), (own, worth(100)), ("old.wasm", worth(20))]),
    )])
    .fills(&["100", "20"]);
    let plain = [
        ("71/bot.toml", manifest("tank")),
        ("71/tank.wasm", worth(100)),
        ("71/a.wasm", worth(20)),
        ("72.wasm", worth(0)),
    ];
    Graded::of(&plain, &sheet(["-", "-"])).fills(&["100", "0"]);
}

#[test]
fn a_guess_between_bots_that_earn_different_points_is_no_grade() {
    for names in [
        ["a.wasm", "b.wasm"],
        ["b.wasm", "a.wasm"],
        ["bot.wasm", "old/bot.wasm"],
        ["tank-final.wasm", "tank-1.wasm"],
        ["tank.wasm", "tank-20260301.wasm"],
    ] {
        let graded = handed_in(&[(names[0], worth(100)), (names[1], worth(20))]);
        let row =
            rows(&graded.scratch.run(&format!("grade download.zip {QUICK} --json")))[0].clone();
        assert_eq!(
            [&row["points"], &row["status"], &row["needs_decision"]],
            [&Value::Null, &"undecided".into(), &true.into()]
        );
        graded
            .scratch
            .run(&format!("grade download.zip {QUICK} --only 71"))
            .exits(1)
            .says("UNDECIDED");
        graded.scratch.run("tournament download.zip --matches 2").exits(2).says("needs a decision");
        graded
            .fills(&["", "20"])
            .says(&format!("{} can defeat the random tank, and", names[0]))
            .says("Needing a decision");
    }
}

#[test]
fn a_guess_that_changes_no_points_is_listed_and_copies_are_no_guess() {
    handed_in(&[("a.wasm", tank("tracker", 1)), ("b.wasm", tank("hunter", 1))])
        .fills(&["100", "20"])
        .says("1 row needs a decision");
    let starter = tank_core::bots::starter_wasm(tank_games::Game::Tank).to_vec();
    for first in [worth(100), starter] {
        let ran = handed_in(&[("a.wasm", first), ("b.wasm", worth(100))]).fills(&["100", "20"]);
        assert!(!ran.stdout.contains("decision"));
    }
}

#[test]
fn between_teammates_the_later_upload_counts() {
    let files = [
        ("Student 71_71_assignsubmission_file/bot-9.wasm", worth(20)),
        ("Student 72_72_assignsubmission_file/bot.wasm", worth(100)),
    ];
    let graded = |sheet: String| {
        let graded = Graded::of(&files, &sheet);
        graded.scratch.write("teams.csv", "team,member\nred,71\nred,72\n");
        graded.again("--teams teams.csv")
    };
    for [earlier, later] in [
        ["Monday, 2 March 2026, 9:00 AM", "Saturday, 7 March 2026, 8:00 AM"],
        ["Saturday, February 28, 2026, 1:00 PM", "Sunday, March 1, 2026, 12:05 AM"],
        ["Monday, 2 March 2026, 11:00 AM", "Monday, 2 March 2026, 1:00 PM"],
        ["2026-03-02 09:00:00", "Monday, 2 March 2026, 13:00"],
    ] {
        graded(sheet([earlier, later])).fills(&["100", "100"]);
        graded(sheet([later, earlier])).fills(&["20", "20"]);
    }
    let late = sheet(["2026-03-09 09:00", "2026-03-02 09:00"]).replacen(
        "Submitted",
        "Submitted - 2 days late",
        1,
    );
    graded(late).fills(&["100", "100"]).says("bot-9.wasm: it is late");
    let draft = sheet(["2026-03-09 09:00", "2026-03-02 09:00"]).replacen("Submitted", "Draft", 1);
    for unclear in
        [sheet(["-", "2026-03-02 09:00"]), sheet(["3/2/2026 9:00", "2/3/2026 9:00"]), draft]
    {
        graded(unclear).fills(&["", ""]).says("Needing a decision");
    }
}

#[test]
fn in_canvas_only_a_resubmission_is_later() {
    let sheet = "Student,ID,Section,Tank lab (12)\nS A,1001,A,\n";
    let canvas = |names: [&str; 2], later: Vec<u8>| {
        let [one, other] = [0, 1].map(|at| format!("sa_1001_500{at}_{}", names[at]));
        Graded::of(&[(one, zip(&[("bot.wasm", worth(20))])), (other, later)], sheet)
    };
    let built = zip(&[("target/wasm32-wasip1/release/bot.wasm", worth(100))]);
    canvas(["p.zip", "p-1.zip"], built).fills(&["100"]);
    canvas(["p.zip", "p-1.zip"], with_field(zip(&[("bot.wasm", worth(100))]), 6, 1)).fills(&[""]);
    canvas(["source.zip", "tank.wasm"], worth(100)).fills(&[""]).says("Needing a decision");
}

#[test]
fn a_later_attempt_without_a_bot_is_not_passed_over_in_silence() {
    let attempts = |later: &str| {
        let name = |day, file| format!("Lab_s1_attempt_2026-03-0{day}-09-00-00_{file}");
        let files = [(name(1, "bot.wasm"), worth(20)), (name(5, later), vec![1])];
        Graded::of(&files, "Username,Tank lab [Total Pts: 100 Score] |1\ns1,\n")
    };
    attempts("tank.7z").fills(&[""]).says("only zips are opened");
    attempts("lib.rs").fills(&["20"]).says("lib.rs: it is later, but is no bot");
}

/// Sets a field in both headers of every file, given its place in the first.
fn with_field(mut zip: Vec<u8>, place: usize, value: u8) -> Vec<u8> {
    for at in 0..zip.len() {
        if zip[at..].starts_with(b"PK\x03\x04") {
            zip[at + place] = value;
        } else if zip[at..].starts_with(b"PK\x01\x02") {
            zip[at + place + 2] = value;
        }
    }
    zip
}

#[test]
fn a_sound_zip_is_never_a_zero() {
    const FLAGS: usize = 6;
    const METHOD: usize = 8;
    handed_in(&[("p.zip", zip(&[("/", vec![]), ("bot.wasm", worth(100))]))]).fills(&["100", "20"]);
    let plain = || zip(&[("bot.wasm", worth(100))]);
    for (name, bytes, cause) in [
        ("bzip2.zip", with_field(plain(), METHOD, 12), "another method"),
        ("lzma.zip", with_field(plain(), METHOD, 14), "another method"),
        ("locked.zip", with_field(plain(), FLAGS, 1), "password"),
        ("absolute.zip", zip(&[("/home/bot.wasm", worth(100))]), "leads outside"),
        ("tank.wasm.txt", worth(100), "must end in .wasm"),
        ("a.out", worth(100), "must end in .wasm"),
        (
            "target.zip",
            zip(&[("target/bot.wasm", worth(100))]),
            "lies in a folder that is not searched",
        ),
        ("project.7z", b"7z".to_vec(), "only zips are opened"),
        ("project.tar.gz", vec![0x1f, 0x8b], "only zips are opened"),
    ] {
        handed_in(&[(name, bytes)]).fills(&["", "20"]).says(cause).says("alone");
    }
    handed_in(&[("a.zip", with_field(plain(), METHOD, 12)), ("notes.7z", vec![1])])
        .fills(&["", "20"]);
    handed_in(&[("bot.wasm", worth(100)), ("notes.7z", vec![1])]).fills(&["100", "20"]);
}

#[test]
fn on_time_work_goes_before_a_teammates_late_work() {
    let sheet = "Student,ID,Section,Tank lab (12)\nS A,1001,A,\nS B,1002,A,\n";
    for (on_time, late, cell) in [(100, 20, "100"), (20, 100, "20"), (0, 100, "100")] {
        let canvas = [
            ("sa_1001_5001_bot.wasm", worth(on_time)),
            ("sb_LATE_1002_5002_bot.wasm", worth(late)),
        ];
        let plain =
            [("1001.wasm", worth(on_time)), ("1002.wasm", worth(late)), ("1002.wasm.late", vec![])];
        for files in [&canvas[..], &plain] {
            let scratch = Graded::folder(files, sheet);
            scratch.write("teams.csv", "team,member\nred,1001\nred,1002\n");
            Graded::run(scratch, "--teams teams.csv").fills(&[cell, cell]);
        }
    }
}

#[test]
fn a_tournament_gives_no_standings_while_an_entry_is_undecided() {
    let two_bots = vec![("a.wasm", worth(100)), ("b.wasm", worth(20))];
    for (files, cause) in
        [(two_bots, "these bots differ"), (vec![("bot.7z", vec![1])], "only zips")]
    {
        let scratch = Scratch::new();
        for (name, bytes) in files {
            scratch.write(&format!("class/S_71_assignsubmission_file/{name}"), bytes);
        }
        for (id, bot) in [(72, "hunter"), (73, "kiter")] {
            scratch.write(&format!("class/S_{id}_assignsubmission_file/bot.wasm"), tank(bot, 1));
        }
        let play =
            |flags: &str| scratch.run(&format!("tournament class --seed 1 --matches 2 {flags}"));
        play("--out run").exits(2).says("no standings were written").says(cause);
        assert!(!scratch.path("run/standings.json").exists());
        scratch.run("grade class --matches 2 --run run").exits(2);
        scratch.run("replay run S_72 S_73 --match 0").exits(2);

        scratch.write("out.toml", "disqualified = ['S_71']");
        let left_out = play("--out without --contest out.toml --json").exits(0).json();
        assert_eq!(left_out["standings"].as_array().unwrap().len(), 2);
        scratch.write("mailed.wasm", worth(100));
        scratch.write("decided.csv", "team,file,reason\nS_71,./mailed.wasm,asked");
        let decided = play("--out run --overrides decided.csv --json").exits(0);
        let decided = decided.says("2 matches are played already").json();
        assert_eq!(decided["standings"].as_array().unwrap().len(), 3);
    }
}
