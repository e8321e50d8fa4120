//! Names a beginner's mistake for what it is, with the fix.

use tank_games::Game;
use wasmparser::{BinaryReaderError, ValType, Validator, WasmFeatures};

use crate::limits::MAX_FILE_BYTES;
use crate::{Refusal, abi};

const BUILD: &str = "hand in the .wasm file that `harness build` makes";
const WASM_BINDGEN: &str = "it was built with wasm-bindgen or wasm-pack, so it needs a browser; \
    remove wasm-bindgen and use `cargo build --release --target wasm32-unknown-unknown`";
const COMPONENT: &str = "it is a WebAssembly component, and a bot must be a core module; \
    build for wasm32-unknown-unknown or wasm32-wasip1, not wasm32-wasip2";
const MAX_QUOTED_CHARS: usize = 60;

/// A name from the file, made short and safe to print.
pub(crate) fn quote(name: &str) -> String {
    let shown: String = name.chars().take(MAX_QUOTED_CHARS).collect();
    let cut = if shown.len() < name.len() { "..." } else { "" };
    format!("`{}{cut}`", shown.escape_debug())
}

pub(crate) fn check_file_kind(file: &[u8]) -> Result<(), Refusal> {
    let other_kind = |kind: &str| format!("it is {kind}, not WebAssembly; {BUILD}");
    let native = |system: &str| {
        format!(
            "it is a native {system} executable or library, not WebAssembly; build for a wasm32 target, as `harness build` does"
        )
    };
    Err(Refusal(match file {
        [] => format!("it is an empty file; the build or the upload failed, so {BUILD}"),
        _ if file.len() > MAX_FILE_BYTES => format!(
            "it is larger than the limit of {} MiB; build it in release mode, without debug information",
            MAX_FILE_BYTES >> 20
        ),
        [0, b'a', b's', b'm', _, _, 1, 0, ..] => COMPONENT.into(),
        [0, b'a', b's', b'm', ..] => return Ok(()),
        [0x7f, b'E', b'L', b'F', ..] => native("Linux"),
        [b'M', b'Z', ..] => native("Windows"),
        [0xcf | 0xce, 0xfa, 0xed, 0xfe, ..] => native("macOS"),
        [0xca, 0xfe, 0xba, 0xbe, ..] => other_kind("a Java class or a native macOS executable"),
        [b'P', b'K', 3, 4, ..] => other_kind("a zip archive"),
        [0x1f, 0x8b, ..] => other_kind("a gzip archive"),
        [0, 5, 0x16, 7, ..] => other_kind("macOS's notes about a file"),
        _ if file.starts_with(b"%PDF") => other_kind("a PDF"),
        _ if file.starts_with(b"!<arch>") => other_kind("a static library"),
        _ if file.starts_with(b"version https://git-lfs") => {
            "it is a Git LFS pointer, not WebAssembly; run `git lfs pull` to fetch the file".into()
        }
        _ => match head_as_text(file) {
            Some(text) if text.contains("(module") => {
                "it is source code in the WebAssembly text format; compile it with `wat2wasm`"
                    .into()
            }
            Some(_) => format!(
                "it is source code or other text, not WebAssembly; renaming a file does not compile it, so {BUILD}"
            ),
            None => format!("it is not WebAssembly; {BUILD}"),
        },
    }))
}

fn head_as_text(file: &[u8]) -> Option<String> {
    let head = &file[..file.len().min(4096)];
    let utf16 = matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    let bytes: Vec<u8> = head.iter().copied().filter(|&byte| byte != 0 || !utf16).collect();
    let is_text = bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace());
    is_text.then(|| String::from_utf8_lossy(&bytes).into_owned())
}

pub(crate) fn invalid(wasm: &[u8], error: &BinaryReaderError) -> Refusal {
    let cause = error.message().lines().next().unwrap_or_default();
    let cause = cause.chars().take(200).collect::<String>().escape_debug().to_string();
    Refusal(if Validator::new_with_features(WasmFeatures::all()).validate_all(wasm).is_ok() {
        format!(
            "it uses a feature outside the WebAssembly 2.0 that bots may use ({cause}); \
            build it with the compiler's default features, without threads, exceptions or externref"
        )
    } else if cause.contains("unexpected end") {
        "it is WebAssembly, but cut off; copy or upload the whole file again".into()
    } else {
        format!(
            "it is damaged WebAssembly ({cause}, at byte {}); build it again, and copy it as a binary file",
            error.offset()
        )
    })
}

pub(crate) fn unknown_import(module: &str, name: &str) -> Refusal {
    let import = quote(&format!("{module}.{name}"));
    let own = || abi::IMPORTS.iter().filter(|known| abi::OWN_MODULES.contains(&known.module));
    let similar =
        closest(name, own().filter(|known| known.module == module).map(|known| known.name));
    let elsewhere = own().find(|known| known.name == name);
    Refusal(if is_wasm_bindgen(module) || is_wasm_bindgen(name) {
        WASM_BINDGEN.into()
    } else if matches!(module, "go" | "gojs") {
        "it was built by Go for a browser; use `GOOS=wasip1 GOARCH=wasm go build -buildmode=c-shared`"
            .into()
    } else if name == "emscripten_notify_memory_growth" {
        "it was built by Emscripten with growing memory, which calls a function that only its JavaScript has; \
        build it with `-sSTANDALONE_WASM --no-entry -sALLOW_MEMORY_GROWTH=0`, and set `-sINITIAL_MEMORY` if it needs more"
            .into()
    } else if name.contains("emscripten") {
        "it was built with Emscripten, so it needs a browser; use `clang --target=wasm32`".into()
    } else if module.starts_with("wasi") {
        format!("it imports {import}, which is not in WASI preview 1; build for wasm32-wasip1")
    } else if is_newer_abi(module) {
        format!(
            "it imports {import}, from a newer ABI than version 1, which this harness has; \
            install a newer harness, or build with this one's SDK"
        )
    } else if let Some(known) = elsewhere {
        format!(
            "it imports {import}, but `{name}` must be imported from the module `{0}`; use the SDK, or mark it \
            `#[link(wasm_import_module = \"{0}\")]` in Rust, `__attribute__((import_module(\"{0}\"), import_name(\"{name}\")))` in C \
            or `@external(\"{0}\", \"{name}\")` in AssemblyScript",
            known.module
        )
    } else if let Some(similar) = similar {
        format!("it imports {import}, which is outside the API; did you mean `{similar}`?")
    } else if module == "env" {
        format!(
            "it imports {import}, which is outside the API; if it is your own function or the C library's, \
            it was not linked in, so check its spelling, or link wasi-libc"
        )
    } else {
        format!(
            "it imports {import}, which is outside the API; a bot can use only the functions of the SDK (docs/reference/abi.md lists them)"
        )
    })
}

pub(crate) fn imported_non_function(module: &str, name: &str) -> Refusal {
    Refusal(format!(
        "it imports {}, which is not a function; a bot defines its own memory, tables and globals, \
        so link it fully, without `--import-memory`, `-shared` or `-c`",
        quote(&format!("{module}.{name}"))
    ))
}

pub(crate) fn no_entry_point(exports: &[&str]) -> Refusal {
    let misspelt = Game::ALL.map(Game::entry_point).into_iter().find_map(|entry| {
        let meant = |export: &&&str| {
            closest(export, [entry]).is_some()
                || (export.starts_with("_Z") && export.contains(entry))
        };
        Some((exports.iter().find(meant)?, entry))
    });
    Refusal(if let Some((export, entry)) = misspelt {
        format!("it exports {}, which is no entry point; did you mean {entry}?", quote(export))
    } else if exports.iter().any(|export| is_wasm_bindgen(export)) {
        WASM_BINDGEN.into()
    } else {
        let fix = if exports.contains(&"_start") || exports.contains(&"main") {
            "`main` is never called, so build a library that exports one of them"
        } else {
            "define one of them, and export it"
        };
        format!(
            "it has no entry point: `maneuver` for tanks, `hunt` for Snark or `take_turn` for Atlas; \
            {fix}: with a macro such as `tank_bot!` in Rust, the game's header in C, or `export` in AssemblyScript"
        )
    })
}

pub(crate) fn signature(params: &[ValType], results: &[ValType]) -> String {
    let list = |types: &[ValType]| {
        let shown: Vec<String> = types.iter().take(12).map(ValType::to_string).collect();
        shown.join(", ")
    };
    let arrow = if results.is_empty() { "" } else { " -> " };
    format!("({}){arrow}{}", list(params), list(results))
}

fn is_wasm_bindgen(name: &str) -> bool {
    name.starts_with("__wbindgen") || name.starts_with("__wbg") || name.ends_with("_bg.js")
}

fn is_newer_abi(module: &str) -> bool {
    module.rsplit_once("_v").is_some_and(|(stem, version)| {
        abi::OWN_MODULES.contains(&format!("{stem}_v1").as_str())
            && version.parse::<u32>().is_ok_and(|version| version > 1)
    })
}

fn closest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| -> String {
        name.chars().take(MAX_QUOTED_CHARS).filter(|&c| c != '_').collect::<String>().to_lowercase()
    };
    let name = plain(name);
    let distances =
        known.into_iter().map(|known| (strsim::osa_distance(&name, &plain(known)), known));
    // `setPosition` is three letters from `gunposition`, and no slip for it.
    let most = |known: &str| if name.starts_with(&known[..1]) { 3 } else { 2 };
    distances
        .filter(|(distance, known)| *distance <= (known.len() / 4 + 1).min(most(known)))
        .min()
        .map(|(_, known)| known)
}
