//! The zip that is uploaded to Gradescope.

use std::io::{Cursor, Write};

use serde::Serialize;
use tank_arena::{Arena, Sandbox};
use tank_games::{Game, Language, Seed, Taken};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::grader::Grader;
use super::gradescope;
use crate::contest::Contest;
use crate::error::{Context, Result, ensure};
use crate::message::message;

/// Ubuntu 22.04, Gradescope's default, has glibc 2.35.
const NEWEST_GLIBC_MINOR: u32 = 35;

pub struct AutograderRequest {
    /// The harness to pack.
    pub program: Vec<u8>,
    pub contest: Contest,
    pub seed: Seed,
    /// Added to the command that grades, each after a space.
    pub more_arguments: String,
    /// Whether it needs no runtime, since no student writes a script.
    pub is_wasm_only: bool,
    pub sandbox: Sandbox,
}

#[derive(Serialize)]
pub struct Autograder {
    #[serde(skip)]
    pub zip: Vec<u8>,
    pub game: Game,
    pub points_possible: f64,
}

pub fn autograder(request: &AutograderRequest) -> Result<Autograder> {
    let AutograderRequest { contest, seed, sandbox, .. } = request;
    let game = contest.game.unwrap_or_default();
    // A rubric that cannot be used must fail here, and not before the class.
    let arena = Arena::new(sandbox, contest.rules.clone())?;
    let points_possible = Grader::new(&arena, game, seed, contest)?.tasks.possible;
    let mut runtimes = Vec::new();
    let taken = &contest.rules.languages;
    let is_wanted = |language: &Language| match taken.is_empty() {
        true => {
            *language == Language::default() || sandbox.options().runtimes.contains_key(language)
        }
        false => taken.contains(&Taken(Some(*language))),
    };
    for language in Language::ALL.into_iter().filter(|own| !request.is_wasm_only && is_wanted(own))
    {
        let file = sandbox.options().runtimes.get(&language).with_context(|| message!(
"this harness has no {language}, so the autograder could grade no {language} bot; use a release, or run install.sh. If every bot is compiled, give " [WasmOnly]
))?;
        runtimes.push((language.runtime_file(), file.read(language)?));
    }
    Ok(Autograder { zip: zip(request, game, &runtimes)?, game, points_possible })
}

fn zip(request: &AutograderRequest, game: Game, runtimes: &[(String, Vec<u8>)]) -> Result<Vec<u8>> {
    let AutograderRequest { program, contest, seed, more_arguments, .. } = request;
    let contest = Contest { game: Some(game), seed: Some(seed.clone()), ..contest.clone() }
        .self_contained(false)?;
    let fallback = gradescope::not_graded().to_string();
    // A checkout on Windows may have given the scripts line ends that no shell reads.
    let [setup, run] = [include_str!("setup.sh"), include_str!("run_autograder.sh")]
        .map(|script| script.replace("\r\n", "\n"));
    let run = run.replace(" MORE_ARGUMENTS", more_arguments);
    let files = [
        ("setup.sh", 0o755, setup.as_bytes()),
        ("run_autograder", 0o755, run.as_bytes()),
        ("harness", 0o755, &program[..]),
        ("not-graded.json", 0o644, fallback.as_bytes()),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let deflated = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(1));
    for (name, mode, bytes) in files.into_iter().chain(
        contest.iter().chain(runtimes).map(|(name, bytes)| (name.as_str(), 0o644, &bytes[..])),
    ) {
        zip.start_file(name, deflated.unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl Autograder {
    /// An error if Gradescope surely cannot run the program, and a warning if it likely cannot.
    pub fn check_program(binary: &[u8]) -> Result<Option<String>> {
        const X86_64: &[u8] = &[0x3e, 0];
        ensure!(binary.starts_with(b"\x7fELF"), "it is not a Linux program");
        ensure!(binary.get(18..20) == Some(X86_64), "it is not for x86-64 processors");
        Ok(glibc_minor(binary).filter(|&minor| minor > NEWEST_GLIBC_MINOR).map(|minor| {
            format!(
                "needs glibc 2.{minor}, and Gradescope's Ubuntu 22.04 has 2.{NEWEST_GLIBC_MINOR}"
            )
        }))
    }
}

/// The `n` of the newest glibc 2.n that the program names; `None` if it is static.
fn glibc_minor(binary: &[u8]) -> Option<u32> {
    // The dynamic string table lies near the start.
    const SEARCHED_BYTES: usize = 1 << 20;
    let strings = binary[..binary.len().min(SEARCHED_BYTES)].split(|&byte| byte == 0);
    let minor = |name: &[u8]| str::from_utf8(name.strip_prefix(b"GLIBC_2.")?).ok()?.parse().ok();
    strings.filter_map(minor).max()
}

/// Whether this file is an earlier autograder, and not, say, the class's submissions.
pub fn is_autograder(path: &std::path::Path) -> bool {
    let zip = std::fs::File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok());
    zip.is_some_and(|zip| zip.index_for_name("not-graded.json").is_some())
}
