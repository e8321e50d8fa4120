//! Finding a bot's files, in a folder and in a course's download.

use super::*;

const MAIN: &str = "package robots;\nimport robots.parts.*;\npublic class Hunter extends Base {\nvoid aim() { Gun.aim(this); } }";
const BASE: &str = "package robots;\nabstract class Base extends Tank { abstract void aim(); public void maneuver() { aim(); fire(); } }";
const GUN: &str = "package robots.parts;\npublic class Gun {\npublic static void aim(Tank own) { own.rotateTurret(1 / (9 - own.tick())); } }";

fn grades(scratch: &Scratch, class: &str) -> Vec<(String, String)> {
    let all =
        scratch.run(&format!("grade {class} --seed 1 --matches 4 --json")).json()["grades"].take();
    let row = |own: &serde_json::Value| (own["name"].as_str().unwrap().into(), own.to_string());
    all.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_bot_of_several_files_and_packages_plays_and_its_errors_name_the_real_file() {
    needs_java!();
    let scratch = Scratch::new();
    let files = [("Hunter", MAIN), ("Base", BASE), ("parts/Gun", GUN), ("Unused", "not Java")];
    let files = files.map(|(path, text)| (format!("src/robots/{path}.java"), text));
    files.iter().for_each(|(path, text)| _ = scratch.write(path, text));
    scratch.write("class/team.zip", crate::support::zip_of(&files));
    scratch
        .run("match src/robots/Hunter.java sitter")
        .exits(0)
        .says("at Gun.aim(parts/Gun.java:3)");
    let [(name, row)] = &grades(&scratch, "class")[..] else { panic!() };
    assert!(
        name == "team.zip" && row.contains("ArithmeticException") && row.contains("Hunter.java"),
        "{row}"
    );
}

#[test]
fn a_copy_is_a_bot_of_its_own_and_a_classmates_file_is_never_taken() {
    needs_java!();
    let scratch = Scratch::new();
    let helper = "class Helper { static void act(Bot own) { own.fire(); } }";
    scratch.write("own/Helper.java", helper);
    for name in ["Bot", "Old"] {
        scratch.write(&format!("own/{name}.java"), tank("", "Helper.act(this);"));
    }
    scratch.run("match own/Bot.java own/Old.java").exits(0);

    scratch.write("class/Alpha.java", HANDOUT.replace("Bot", "Alpha"));
    scratch.write(
        "class/Beta.java",
        "public class Beta extends Tank { Alpha other = new Alpha(); public void maneuver() {} }",
    );
    let rows = grades(&scratch, "class");
    assert!(
        rows[1].1.contains("Alpha cannot be resolved") && !rows[0].1.contains("resolved"),
        "{rows:?}"
    );
}

#[test]
fn files_that_canvas_renamed_and_files_as_editors_save_them_give_the_same_grade() {
    needs_java!();
    let (scratch, text) = (Scratch::new(), tank("// é", "Aim.at(this, \"é\".length());"));
    let aim = "public class Aim { static void at(Tank own, int way) { own.rotateTurret(way); own.fire(); } }";
    let latin = Vec::from_iter(text.replace('\n', "\r\n").chars().map(|letter| letter as u8));
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for (student, bytes) in
        [("alpha_101", text.clone().into()), ("beta_102", latin), ("gamma_103", wide)]
    {
        scratch.write(&format!("class/{student}_9000001_Bot-1.java"), bytes);
        scratch.write(&format!("class/{student}_9000002_Aim-2.java"), aim);
    }
    let all = scratch.run("grade class --seed 1 --matches 40 --json").json()["grades"].take();
    let wins = Vec::from_iter(all.as_array().unwrap().iter().map(|own| own["wins"].as_u64()));
    assert!(wins == [wins[0]; 3] && wins[0] > Some(0), "{all}");
}

#[test]
fn a_contest_takes_only_its_languages_and_still_has_its_opponents() {
    needs_java!();
    let scratch = Scratch::new();
    scratch.write("only.toml", "[rules]\nlanguages = ['java']");
    scratch.write("class/alpha.java", HANDOUT);
    scratch.write("class/beta.py", "import tank");
    let rows = grades(&scratch, "class --contest only.toml");
    assert!(
        !rows[0].1.contains("takes only")
            && rows[1].1.contains("it is in Python, and this contest takes only Java"),
        "{rows:?}"
    );
    scratch.run("check class/beta.py --contest only.toml").exits(1).says("takes only Java");
    scratch.write("only.toml", "[rules]\nlanguages = ['c++']");
    scratch.run("match hunter --contest only.toml").exits(2).says("choose from python, java, wasm");
}

#[test]
fn a_disguised_copy_is_found_and_the_starter_is_known() {
    needs_java!();
    let scratch = Scratch::new();
    let own = tank(
        "int turns; int way = left;",
        "if (Math.random() < 0.1) way = -way;\nturns++;\nmove(turns / 17 % 4); rotateTurret(way); fire();",
    );
    scratch.write("class/alpha.java", &own);
    scratch.write(
        "class/beta.java",
        own.replace("turns", "count")
            .replace("0.1", "0.2")
            .replace("int way", "/* Mine. */ private int way"),
    );
    scratch.write("class/gamma.java", HANDOUT);
    let starter = tank_core::languages::reader(Language::Java).starter(Game::Tank, false);
    scratch.write("class/delta.java", starter.replace("40", "41"));
    let report = scratch.run("grade class --seed 1 --matches 2").stdout;
    let found = report
        .split_once("the same script")
        .map_or("", |(before, _)| before.rsplit("\n\n").next().unwrap());
    assert!(report.contains("alpha, beta") && !found.contains("gamma"), "{report}");
    assert!(
        report.lines().any(|line| line.contains("starter") && line.contains("delta")),
        "{report}"
    );
}

#[test]
fn a_stored_replay_of_a_java_bot_opens() {
    Scratch::of_fixture("replay-java").run("replay replay.json").exits(0).says("Bot");
}

#[test]
fn an_editors_project_gets_the_grade_of_the_same_bot_in_one_file() {
    needs_java!();
    let (scratch, act) =
        (Scratch::new(), "static void act(Tank own) { own.rotateTurret(1); own.fire(); }");
    let calling = |class: &str| tank("enum Age { Old }", &format!("{class}.act(this);"));
    let sdk = tank_sdk::JAVA_FILES
        .iter()
        .map(|(path, text)| (path.replace("tankharness/", ""), text.to_string()));
    let stale = [("Old.java", "class Bot { broken"), ("Part.java", "class Part { broken")]
        .map(|(path, text)| (path.into(), text.into()));
    let own = |path: &str, text: String| (path.to_owned(), text);
    let projects: [Vec<(String, String)>; 6] = [
        [own(
            "Bot.java",
            tank(&format!("enum Age {{ Old }} static class Part {{ {act} }}"), "Part.act(this);"),
        )]
        .into_iter()
        .chain(stale)
        .collect(),
        vec![
            own("Bot.java", calling("helper")),
            own("helper.java", format!("class helper {{ {act} }}")),
        ],
        vec![
            own("Bot.java", calling("Vec")),
            own("Helpers.java", format!("class Vec {{ {act} }}")),
        ],
        vec![
            own("src/main/java/bot/Bot.java", format!("package bot; {}", calling("util.Util"))),
            own(
                "src/main/java/util/Util.java",
                format!("package util; public class Util {{ public {act} }}"),
            ),
            own(
                "src/test/java/bot/BotTest.java",
                "class BotTest { class Fake extends Tank { public void maneuver() {} } }".into(),
            ),
        ],
        [own("Bot.java", tank(act, "Target other = A.Targ[0]; act(this);"))]
            .into_iter()
            .chain(sdk)
            .collect(),
        vec![own("Bot.java", tank(act, "act(this);"))],
    ];
    for (number, files) in projects.iter().enumerate() {
        scratch.write(
            &format!("class/{number}.zip"),
            crate::support::zip_of(&Vec::from_iter(
                files.iter().map(|(path, text)| (path, &**text)),
            )),
        );
    }
    let all = scratch.run("grade class --seed 1 --matches 40 --json").json()["grades"].take();
    let wins = Vec::from_iter(all.as_array().unwrap().iter().map(|own| own["wins"].as_u64()));
    assert!(wins == [wins[5]; 6] && wins[5] > Some(0), "{all}");
}

#[test]
fn files_in_a_plain_folder_are_joined_only_if_the_gradebook_shows_one_author() {
    needs_java!();
    let scratch = Scratch::new();
    scratch.write("class/s1001/Bot.java", tank("", "Util.act(this);"));
    scratch.write(
        "class/s1001/Util.java",
        "class Util { static void act(Tank own) { own.rotateTurret(1); own.fire(); } }",
    );
    let [(_, asked)] = &grades(&scratch, "class")[..] else { panic!() };
    assert!(
        asked.contains("\"points\":null") && asked.contains("zip it, or give the gradebook"),
        "{asked}"
    );
    scratch.write("book.csv", "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,100\nStudent A,1001,s1001,Monday,\n");
    let [(_, graded)] = &grades(&scratch, "class --gradebook book.csv --csv up.csv")[..] else {
        panic!()
    };
    assert!(graded.contains("\"matches\":4"), "{graded}");
}
