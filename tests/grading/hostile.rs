//! Archives past the limits, and folders that hold other things than files.

use super::*;

/// Makes a zip state this size for each of its files.
fn stating(mut zip: Vec<u8>, bytes: u32) -> Vec<u8> {
    let headers: Vec<usize> =
        (0..zip.len()).filter(|&at| zip[at..].starts_with(b"PK\x01\x02")).collect();
    for at in headers {
        zip[at + 24..at + 28].copy_from_slice(&bytes.to_le_bytes());
    }
    zip
}

#[test]
fn a_download_that_breaks_a_limit_is_refused_whole() {
    let scratch = Scratch::new();
    let named = |names: &[&str]| zip(&Vec::from_iter(names.iter().map(|name| (name, vec![1]))));
    for (bytes, cause) in [
        (named(&["../a.wasm"]), "leads outside"),
        (named(&["a\\..\\..\\a.wasm"]), "leads outside"),
        (named(&["/a.wasm"]), "leads outside"),
        (named(&["C:\\a.wasm"]), "leads outside"),
        (named(&[&"a".repeat(2_000)]), "1024 bytes"),
        (stating(named(&["a", "b", "c"]), 4_000_000_000), "8 GiB"),
        (named(&["a.wasm"])[..40].to_vec(), "cut off"),
    ] {
        scratch.write("class.zip", bytes);
        scratch.run("grade class.zip").exits(2).says("cannot use class.zip").says(cause);
    }
}

#[test]
fn a_students_zip_hurts_only_that_student() {
    let scratch = Scratch::new();
    let bot = || zip(&[("bot.wasm", tank("tracker", 0))]);
    let nested = (0..3).fold(bot(), |inner, _| zip(&[("inner.zip", inner)]));
    let cases = [
        (bot(), "null"),
        (zip(&[("../bot.wasm", vec![1])]), "leads outside"),
        (nested, "nested past the limit of 3"),
        (stating(zip(&[("inner.zip", bot())]), 1 << 30), "limit of 192 MiB"),
        (stating(bot(), 100), "larger than its declared uncompressed size"),
        (zip(&[("bot.wasm", vec![0; 17 << 20])]), "limit of 16 MiB"),
        (b"no zip".to_vec(), "damaged or no zip"),
        (zip(&[("build.rs", b"fn main() {}".to_vec())]), "never built"),
    ];
    let file = |(at, (bytes, _)): (usize, &(Vec<u8>, _))| {
        (format!("s_100{at}_500{at}_p.zip"), bytes.clone())
    };
    scratch.write("class.zip", zip(&Vec::from_iter(cases.iter().enumerate().map(file))));
    let ran = scratch.run(&format!("grade class.zip {QUICK} --json")).exits(0);
    // A zip that is only past a limit may be sound, so it is no zero.
    let statuses = [&["passed", "refused"][..], &["not_graded"; 2], &["refused"; 4]].concat();
    assert_eq!(column(&ran, "status"), statuses);
    for (reason, (_, cause)) in column(&ran, "reason").iter().zip(cases) {
        assert!(reason.contains(cause), "no {cause:?} in {reason:?}");
    }
    std::fs::remove_file(scratch.path("class.zip.seed")).unwrap();
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1, "something was unpacked");
}

#[test]
fn a_tournament_names_the_largest_bots_past_400_mib() {
    const MIB: usize = 1 << 20;
    let scratch = Scratch::new();
    let bots = ["hunter", "tracker"].map(|name| {
        let wasm = builtin("tank", name);
        scratch.write(&format!("class/{name}.wasm"), &wasm);
        wasm.len()
    });
    // Sparse files of zeros count by their size, and are refused at once if they are read.
    let filler = |number: usize, bytes: usize| {
        let file = std::fs::File::create(scratch.path(&format!("class/filler-{number:02}.wasm")));
        file.unwrap().set_len(bytes as u64).unwrap();
    };
    let play = |out: &str| scratch.run(&format!("tournament class --matches 2 --json --out {out}"));
    // The largest comes first by name, so that only its size can single it out.
    filler(0, 16 * MIB);
    (1..25).for_each(|number| filler(number, 15 * MIB + MIB / 2));
    let room = 12 * MIB - bots.iter().sum::<usize>();
    filler(25, room);
    let run = play("at-the-limit").exits(0).json();
    assert_eq!(["standings", "skipped"].map(|key| run[key].as_array().unwrap().len()), [2, 26]);

    filler(25, room + 1);
    play("past-it")
        .exits(2)
        .says("for 1 entry")
        .says("(filler-00.wasm)")
        .says("past the limit of 400 MiB");
}

#[test]
fn damage_to_the_download_is_no_zero() {
    let scratch = small_class();
    let bots = [1001, 1002].map(|id| {
        (
            format!("{}_{id}_5{id}_bot.wasm", ["001student", "002étudiante"][id - 1001]),
            tank("tracker", id),
        )
    });
    let mut damaged = zip(&bots);
    let in_second = damaged.len() * 3 / 4;
    damaged[in_second] ^= 0xff;
    scratch.write("class.zip", damaged);
    let ran =
        scratch.run(&format!("grade class.zip {QUICK} --gradebook canvas.csv --column 12 --json"));
    let ran = ran.exits(0).says("Not graded, left as they were");
    assert_eq!(column(&ran, "points"), ["100.0", "null"]);
    assert_eq!(
        imported(&fixture("canvas.csv"), &scratch.read("canvas-filled.csv"))[1..3],
        ["12.5", "3.00"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn odd_files_neither_hang_the_run_nor_vanish() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let scratch = Scratch::new();
    let bot = scratch.write("c/a.wasm", builtin("tank", "sitter"));
    scratch.write("c/a.WASM", builtin("tank", "sitter"));
    std::fs::copy(&bot, scratch.path("c").join(std::ffi::OsStr::from_bytes(b"caf\xe9.wasm")))
        .unwrap();
    symlink(&bot, scratch.path("c/link.wasm")).unwrap();
    symlink("nowhere", scratch.path("c/broken.wasm")).unwrap();
    symlink(".", scratch.path("c/loop")).unwrap();
    assert!(crate::support::runs("mkfifo", &[scratch.path("c/pipe.wasm").to_str().unwrap()]));
    let ran =
        scratch.run("grade c --matches 2 --json").exits(0).says("a pipe").says("and not a.wasm");
    assert_eq!(column(&ran, "name"), ["a", "broken", "café", "link", "loop", "pipe"]);
    let statuses = ["failed", "not_graded", "failed", "failed", "refused", "refused"];
    assert_eq!(column(&ran, "status"), statuses);
}
