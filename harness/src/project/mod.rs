//! A student's bot project: making one, and building it.

mod assemblyscript;
mod c;
mod clang;
mod cpp;
mod manifest;
mod rust;
mod scaffold;
mod tool;
mod warnings;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
pub use manifest::{FILE as MANIFEST, Language, Project};
pub use scaffold::create;
use tank_core::files;
pub use warnings::warnings;

/// Builds the project that holds `folder`, and gives the path of its bot as one would type it.
pub fn build(folder: &Path) -> Result<PathBuf> {
    let project = Project::find(folder)?;
    let path = project.bot_path();
    let compile = match project.language {
        Language::Python | Language::Java => return Ok(as_typed(path)),
        Language::Rust => rust::compile,
        Language::C => c::compile,
        Language::Cpp => cpp::compile,
        Language::Assemblyscript => assemblyscript::compile,
    };
    ensure!(
        !files::has_content(&path) || files::start_of(&path).starts_with("\0asm"),
        "{} exists, and would be lost, since it is not WebAssembly; move it, or change the name in {MANIFEST}",
        path.display()
    );
    files::write_atomically(&path, &compile(&project)?)
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(as_typed(path))
}

fn as_typed(path: PathBuf) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(&path).to_owned()
}
