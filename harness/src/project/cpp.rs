//! Building C++, on the C SDK and with the standard library.

use anyhow::{Result, ensure};

use super::Project;
use super::clang::{COMPILE, Clang, files_in};
use super::tool::Tool;

/// The sandbox has no exceptions, so `throw` does not compile and the library's own stop the bot.
const AS_CPP: [&str; 3] = ["--driver-mode=g++", "-std=c++20", "-fno-exceptions"];

const LIBRARY: Tool = Tool {
    name: "the C++ library for WebAssembly",
    linux: "sudo apt install wasi-libc libclang-rt-dev-wasm32 libc++-dev-wasm32",
    ..super::c::LIBRARY
};

/// The text of `compile_flags.txt`, from which editors learn where the SDK is.
pub(crate) fn editor_flags() -> String {
    format!("--target=wasm32-wasi\n-xc++\n{}\n", [&AS_CPP[1..], &COMPILE[..]].concat().join("\n"))
}

pub(crate) fn compile(project: &Project) -> Result<Vec<u8>> {
    let own = files_in(project, "src", &["cpp", "cc", "cxx"])?;
    let src = project.root.join("src");
    ensure!(
        !own.is_empty(),
        "there is no .cpp file in {}; put the bot's code there",
        src.display()
    );
    let clang = Clang::new(project)?;
    let probe = [&AS_CPP[..], &["-xc++"]].concat();
    let target =
        clang.library_target(&probe, "#include <vector>\n")?.ok_or_else(|| LIBRARY.missing())?;

    // One command has one language standard, so C is compiled apart.
    let mut objects = Vec::new();
    for source in [files_in(project, "src", &["c"])?, files_in(project, "sdk", &["c"])?].concat() {
        let object =
            objects.push_mut(clang.output().with_file_name(format!("{}.o", objects.len())));
        clang.run(clang.command(&target[..1]).args(COMPILE).arg("-c").arg(source))?;
        fs_err::rename(clang.output(), object)?;
    }
    clang.link(clang.command(target).args(AS_CPP).args(COMPILE).args(own).args(objects))
}
