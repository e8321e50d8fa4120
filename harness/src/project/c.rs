//! Building C. The C library is linked only if the bot includes one of its headers.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use tank_core::text;

use super::Project;
use super::clang::{COMPILE, Clang, WITHOUT_LIBRARY, files_in};
use super::tool::Tool;

/// The headers of wasi-libc. Those that clang brings itself, such as stdint.h, are not among them.
const LIBRARY_HEADERS: &str = "assert.h complex.h ctype.h errno.h fcntl.h fenv.h inttypes.h \
    locale.h malloc.h math.h memory.h search.h stdio.h stdlib.h string.h strings.h sys/time.h \
    sys/types.h tgmath.h time.h uchar.h unistd.h wchar.h wctype.h";

pub(super) const LIBRARY: Tool = Tool {
    name: "the C library for WebAssembly",
    linux: "sudo apt install wasi-libc libclang-rt-dev-wasm32",
    macos: "brew install wasi-libc wasi-runtimes",
    windows: "(no command: unpack wasi-sdk, and set HARNESS_CLANG to its bin\\clang.exe)",
};

/// The text of `compile_flags.txt`, from which editors learn where the SDK is.
pub(crate) fn editor_flags() -> String {
    format!("--target=wasm32\n{}\n", COMPILE.join("\n"))
}

pub(crate) fn compile(project: &Project) -> Result<Vec<u8>> {
    let (own, sdk) = (files_in(project, "src", &["c"])?, files_in(project, "sdk", &["c"])?);
    let src = project.root.join("src");
    ensure!(!own.is_empty(), "there is no .c file in {}; put the bot's code there", src.display());
    let clang = Clang::new(project)?;
    let target = match library_header(project, &files_in(project, "src", &["c", "h"])?)? {
        None => WITHOUT_LIBRARY,
        Some(reason) => clang.library_target(&[], "#include <stdio.h>\n")?.with_context(|| {
            format!(
                "{reason}, but {}\nOr take that line out: sdk/bot.h has logging, random numbers, sqrt and more.",
                LIBRARY.missing()
            )
        })?,
    };
    clang.link(clang.command(target).args(COMPILE).args(own.iter().chain(&sdk)))
}

/// Words for the first use of the C library, if there is one.
fn library_header(project: &Project, files: &[PathBuf]) -> Result<Option<String>> {
    for file in files {
        let source = text::decode(&fs_err::read(project.root.join(file))?);
        let is_library = |header: &&str| LIBRARY_HEADERS.split(' ').any(|known| known == *header);
        if let Some(header) = source.split(['\n', '\r']).filter_map(included).find(is_library) {
            return Ok(Some(format!("{} includes <{header}>", file.display())));
        }
    }
    Ok(None)
}

fn included(line: &str) -> Option<&str> {
    let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
    rest.trim_start().strip_prefix(['<', '"'])?.split(['>', '"']).next()
}
