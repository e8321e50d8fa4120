//! With no flag to help, a class gets no wrong grade, and nothing is lost or leaked.

use super::*;

pub const CANVAS: &str = "Student,ID,SIS Login ID,Section,Quiz (11),Tank lab (12),Final Score\n    Points Possible,,,,10,100,(read only)\n\
    \"A, Student\",1001,sa,1,7,,70\n\"B, Student\",1002,sb,1,,,0\n\"C, Student\",1003,sc,1,9,,90\n\"D, Student\",1004,sd,1,,,0\n";

/// A Canvas download in which the first students hand in these files.
pub fn canvas(bots: &[Vec<u8>]) -> Vec<(String, Vec<u8>)> {
    let file = |((letter, id), bot): ((char, u32), &Vec<u8>)| {
        (format!("astudent_{id}_5{id}_bot.wasm").replacen('a', &letter.to_string(), 1), bot.clone())
    };
    ('a'..).zip(1001..).zip(bots).map(file).collect()
}

fn class_of(bots: &[Vec<u8>]) -> Scratch {
    let scratch = Scratch::new();
    for (name, bytes) in canvas(bots) {
        scratch.write(&format!("class/{name}"), bytes);
    }
    scratch
}

fn variant(game: &str, name: &str, mark: u8) -> Vec<u8> {
    [builtin(game, name), vec![0, 2, 1, b'a' + mark]].concat()
}

#[test]
fn the_game_is_the_one_that_most_play_and_a_tie_stops() {
    let hunter = |mark| variant("snark", "halver", mark);
    let scratch = class_of(&[hunter(0), hunter(1), hunter(2), worth(100)]);
    assert_eq!(
        column(&scratch.run("grade class --json").exits(0), "points"),
        ["100.0", "100.0", "100.0", "0.0"]
    );
    let tied = class_of(&[hunter(0), worth(100)]);
    for command in ["grade", "tournament"] {
        tied.run(&format!("{command} class")).exits(2).says("tank and snark").says("--game");
    }
}

#[test]
fn a_class_of_beacons_bots_is_not_played_under_the_classic_rules() {
    let scratch = class_of(&[tank("seeker", 1), tank("pathfinder", 2), worth(20)]);
    for command in ["grade", "tournament"] {
        let run = |flags: &str| scratch.run(&format!("{command} class --matches 2 {flags}"));
        run("").exits(2).says("2 of the 3 bots").says("--preset beacons");
        run("--preset beacons").exits(0);
        run("--preset classic").exits(0);
    }
    class_of(&[tank("seeker", 1), worth(20)]).run("grade class --matches 2").exits(0);
}

#[test]
fn a_grade_that_was_given_by_hand_is_kept() {
    let export =
        CANVAS.replace("7,,", "7,85,").replace("sb,1,,", "sb,1,,70").replace("9,,", "9,0,");
    let scratch =
        Graded::folder(&canvas(&[worth(100), worth(20), worth(100), worth(100)]), &export);
    scratch.write("decided.csv", "student,points,reason\nsb,50,appeal");
    let graded = Graded::run(scratch, "--column 12");
    assert_eq!(graded.cells(), ["85", "70", "0", "100"]);
    assert!(graded.ran.stdout.contains("which was kept:\n  A, Student (1001): 85, and not 100"));
    let graded = graded.again("--column 12 --overrides decided.csv");
    assert_eq!(graded.cells(), ["85", "50", "0", "100"]);
    graded.again("--column 12 --replace").fills(&["100", "20", "100", "100"]);
}

#[test]
fn an_upload_has_only_who_is_who_and_the_cells_that_were_filled() {
    let graded = Graded::of(&canvas(&[worth(100), worth(20)]), CANVAS).again("--column 12");
    assert_eq!(
        graded.scratch.read("upload.csv"),
        "Student,ID,SIS Login ID,Section,Tank lab (12)\n    Points Possible,,,,100\n\"A, Student\",1001,sa,1,100\n\"B, Student\",1002,sb,1,20\n"
    );
    graded.ran.says("In Grades, choose Import").says("report 2 changed grades");
}

#[test]
fn a_class_keeps_a_secret_seed_of_its_own() {
    let seed_of = |scratch: &Scratch, flags: &str| {
        scratch.run(&format!("grade class --matches 2 --json {flags}")).exits(0).json()["seed"]
            .take()
    };
    let [scratch, other] = [0; 2].map(|_| class_of(&[worth(100), tank("hunter", 1)]));
    scratch.write("old-example.toml", "seed = 'classic-example'");
    let own = seed_of(&scratch, "--seed SECRET");
    assert!(own.as_str().unwrap().len() == 16 && own != seed_of(&other, ""), "{own}");
    for flags in ["", "--contest old-example.toml"] {
        assert_eq!(seed_of(&scratch, flags), own);
    }
    assert_eq!(scratch.run("tournament class/ --qualify --matches 2 --json").json()["seed"], own);

    assert_eq!([seed_of(&scratch, "--seed another"), seed_of(&scratch, "")], ["another"; 2]);
    assert!(scratch.read("class.seed").contains(own.as_str().unwrap()));
    scratch.write("class.seed", fixture("class-v1.seed"));
    assert_eq!(seed_of(&scratch, ""), "0123456789abcdef");
    scratch.write("class.seed", "my notes");
    scratch.run("grade class").exits(2).says("is damaged");
}

#[test]
fn no_example_and_no_page_holds_a_seed_to_paste() {
    let files =
        ["tournaments", "docs", "README.md"].map(repo).into_iter().flat_map(walkdir::WalkDir::new);
    let texts = files.filter_map(|file| {
        Some((std::fs::read_to_string(file.as_ref().ok()?.path()).ok()?, file.ok()?))
    });
    let checked = texts.inspect(|(text, file)| {
        let has_seed =
            text.contains("SECRET") || text.lines().any(|line| line.starts_with("seed ="));
        assert!(!has_seed, "{}", file.path().display());
    });
    assert!(checked.count() > 20);
}

/// Each of the three is far better than the next.
fn ranked_class() -> Scratch {
    let scratch = class_of(&[tank("kiter", 1), tank("random", 2), tank("sitter", 3)]);
    scratch.run("tournament class --seed 1 --matches 200 --out run").exits(0);
    scratch
}

#[test]
fn a_rank_is_paid_only_for_the_file_that_earned_it() {
    let scratch = ranked_class();
    let grade = || scratch.run("grade class --matches 2 --run run --json");
    assert_eq!(column(&grade().exits(0), "extra_credit"), ["10.0", "6.0", "3.0"]);
    let newcomer = scratch.write("class/dstudent_1004_51004_bot.wasm", worth(100));
    grade().exits(2).says("not played with the file that now counts for dstudent_1004");
    std::fs::rename(newcomer, scratch.path("class/dstudent_LATE_1004_51004_bot.wasm")).unwrap();
    let winner = scratch.write("class/astudent_1001_51001_bot.wasm", worth(20));
    grade().exits(2).says("not played with the file that now counts for astudent_1001");
    std::fs::rename(winner, scratch.path("class/astudent_LATE_1001_51001_bot.wasm")).unwrap();
    grade().exits(2).says("not played with the file that now counts for astudent_1001");
    std::fs::remove_file(scratch.path("class/astudent_LATE_1001_51001_bot.wasm")).unwrap();
    scratch.write("class/astudent_1001_51001_bot.wasm", tank("kiter", 1));
    assert_eq!(column(&grade().exits(0), "extra_credit"), ["10.0", "6.0", "3.0", "0.0"]);
}

#[test]
fn extra_credit_that_rests_on_luck_is_refused_with_the_command_that_settles_it() {
    let scratch = class_of(&[tank("kiter", 1), tank("random", 2), tank("sitter", 3)]);
    scratch.run("tournament class --seed 1 --matches 2 --out run").exits(0).says("~");
    let grade = || scratch.run("grade class --matches 2 --run run --csv grades.csv");
    grade().exits(2).says("could be luck").says("--out run --finals 3");
    assert!(!scratch.path("grades.csv").exists());
    scratch.run("tournament class --out run --finals 3").exits(0);
    grade().exits(0);
}

#[test]
fn an_unchanged_example_needs_a_decision_and_is_not_ranked() {
    let scratch = class_of(&[builtin("tank", "champion"), tank("kiter", 1), tank("sitter", 3)]);
    let grade = |flags: &str| scratch.run(&format!("grade class {QUICK} --json {flags}")).exits(0);
    assert_eq!(column(&grade(""), "points"), ["null", "100.0", "20.0"]);
    assert_eq!(rows(&grade("").says("one of the example bots"))[0]["needs_decision"], true);
    let played = scratch.run("tournament class --matches 200 --out run --json").exits(0).json();
    assert_eq!(played["skipped"][0]["file"], "astudent_1001_51001_bot.wasm");
    scratch.write("decided.csv", "student,points,reason\n1001,0,not their own");
    let decided = grade("--run run --overrides decided.csv");
    assert_eq!(
        [column(&decided, "points"), column(&decided, "extra_credit")],
        [["0.0", "100.0", "20.0"], ["0.0", "10.0", "6.0"]]
    );
    scratch.write("decided.csv", "student,file,reason\n1001,bot.wasm,allowed");
    assert_eq!(column(&grade("--overrides decided.csv"), "points")[0], "100.0");
}

#[test]
#[cfg(unix)]
fn only_their_owner_can_read_runs_grades_and_seeds() {
    use std::os::unix::fs::PermissionsExt;
    let scratch = ranked_class();
    scratch.write("export.csv", CANVAS);
    scratch.run("grade class --matches 2 --csv grades.csv --feedback feedback").exits(0);
    scratch.run("grade class --matches 2 --gradebook export.csv --column 12").exits(0);
    let mut private = vec!["run", "grades.csv", "export-filled.csv", "feedback", "class.seed"];
    if cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        scratch.run("autograder --wasm-only").exits(0);
        private.push("autograder.zip");
    }
    for name in private {
        assert_eq!(
            scratch.path(name).metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{name}"
        );
    }
}

#[test]
fn an_output_that_was_edited_is_never_replaced() {
    let scratch = ranked_class();
    scratch.write("export.csv", CANVAS);
    for (flags, file) in [
        ("--csv grades.csv", "grades.csv"),
        ("--gradebook export.csv --column 12 --csv upload.csv", "upload.csv"),
        ("--feedback feedback", "feedback/bstudent_1002-feedback.txt"),
    ] {
        let grade = || scratch.run(&format!("grade class --seed s --matches 2 {flags}"));
        grade().exits(0);
        grade().exits(0);
        let edited = scratch.read(file).replace("20", "25");
        scratch.write(file, &edited);
        grade().exits(2).says("would be lost");
        assert_eq!(scratch.read(file), edited);
    }
    let edited = scratch.read("run/standings.csv") + "a note of mine\n";
    scratch.write("run/standings.csv", &edited);
    scratch.run("tournament class --out run").exits(0);
    let kept = format!("run/standings-edited-{:.8}.csv", tank_arena::sha256_hex(edited.as_bytes()));
    assert_eq!(scratch.read(&kept), edited);
}

#[test]
fn canvas_groups_without_a_teams_file_stop() {
    let files =
        [("redteam_1001_5001_bot.wasm", worth(100)), ("cmarried_1003_5003_bot.wasm", worth(20))];
    let export = CANVAS.replace("C, Student", "Married, Student");
    let scratch = Graded::folder(&files, &export);
    scratch.write("teams.csv", "team,member\nRed team,1001\nRed team,1002");
    let graded = Graded::run(scratch, "--column 12 --teams teams.csv");
    assert_eq!(graded.cells(), ["100", "100", "20", ""]);
    graded.again("--column 12").refuses("1 submission is named as a group's is (redteam)");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn an_autograder_that_cannot_grade_python_is_refused_or_fails_aloud() {
    let scratch = Scratch::new();
    let make = |runtime: &str| {
        Ran::of(scratch.command(&["autograder"]).env("HARNESS_PYTHON_RUNTIME", runtime))
    };
    make("").exits(2).says("has no Python").says("--wasm-only");
    assert!(!scratch.path("autograder.zip").exists());
    scratch.write("damaged.wasm", worth(20));
    make("damaged.wasm").exits(0);
    let packed = std::fs::File::open(scratch.path("autograder.zip")).unwrap();
    ::zip::ZipArchive::new(packed).unwrap().extract(scratch.path("source")).unwrap();
    let mut shell = std::process::Command::new("sh");
    Ran::of(shell.arg(scratch.path("source/setup.sh")).env_remove("HARNESS_PYTHON_RUNTIME"))
        .exits(1)
        .says("cannot grade Python");
}
