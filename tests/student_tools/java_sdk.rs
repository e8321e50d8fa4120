//! The Java SDK against the ABI, the Rust SDK and the host.

use std::collections::BTreeSet;
use std::process::Command;

use tank_harness::project::Language;

use super::Student;
use super::beacons_sdks::assert_agrees_with_the_host;
use super::sdks::{assert_geometry_like_rust, last_words_of_tour, own_imports};
use crate::java::needs_java;
use crate::support::{Ran, java_runtime, repo};

#[test]
fn it_behaves_as_the_rust_sdk() {
    needs_java!();
    let imports =
        tank_admission::admit_runtime(&std::fs::read(java_runtime()).unwrap(), 64).unwrap().imports;
    // Standard output takes the place of `log`.
    let missing =
        Vec::from_iter(own_imports().filter(|own| own.name != "log" && !imports.contains(own)));
    assert!(missing.is_empty(), "the runtime lacks {missing:?}");

    let tours: [&[u8]; 3] = [
        include_bytes!("bots/TankTour.java"),
        include_bytes!("bots/SnarkTour.java"),
        include_bytes!("bots/AtlasTour.java"),
    ];
    let last_words = last_words_of_tour(tours);
    assert!(
        last_words.starts_with("java.lang.IllegalStateException: the tour ends in tick 6"),
        "{last_words}"
    );
    assert_geometry_like_rust(include_bytes!("bots/Geometry.java"));
    assert_agrees_with_the_host(include_bytes!("bots/Surveyor.java"));
}

#[test]
fn a_project_has_every_file_of_it_and_compiles_with_an_ordinary_jdk() {
    for (folder, listed) in [
        ("sdk/java/tankharness", tank_sdk::JAVA_FILES),
        ("sdk/java/examples", tank_sdk::JAVA_EXAMPLES),
    ] {
        let found = repo(folder)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let listed =
            listed.iter().map(|(path, _)| path.trim_start_matches("tankharness/").to_owned());
        assert_eq!(BTreeSet::from_iter(found), listed.collect(), "see sdk/src/source.rs");
    }
    needs_java!();
    for game in ["tank", "snark", "atlas", "tank --preset beacons"] {
        let student = Student::new(game, Language::Java);
        let mut javac = Command::new(repo("target/java/jdk/lib/jvm/bin/javac"));
        Ran::of(
            javac
                .args(["-Xlint:all", "-Werror", "-d", "bin", "Bot.java"])
                .current_dir(student.path("")),
        )
        .exits(0);
        student.run("check .").exits(0);
    }
}
