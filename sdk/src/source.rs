//! The SDK's own files, for copying into a bot project.

/// Written out here because `cargo package` rewrites the real one.
const MANIFEST: &str = concat!(
    "[package]\n",
    concat!("name = \"", env!("CARGO_PKG_NAME"), "\"\n"),
    concat!("description = \"", env!("CARGO_PKG_DESCRIPTION"), "\"\n"),
    concat!("version = \"", env!("CARGO_PKG_VERSION"), "\"\n"),
    "edition = \"2021\"\n",
    concat!("rust-version = \"", env!("CARGO_PKG_RUST_VERSION"), "\"\n"),
    concat!("license = \"", env!("CARGO_PKG_LICENSE"), "\"\n"),
    "\n[features]\nsource = []\n",
);

macro_rules! with_manifest {
    ($($path:literal,)*) => {
        &[("Cargo.toml", MANIFEST), $(($path, include_str!(concat!("../", $path)))),*]
    };
}

/// Every file that a project needs to build this crate, as `(path, text)`.
///
/// Paths are relative to the crate's folder, with `/` between their parts.
pub const FILES: &[(&str, &str)] = with_manifest![
    "README.md",
    "src/atlas/dictionary.rs",
    "src/atlas/mod.rs",
    "src/atlas/practice.rs",
    "src/host.rs",
    "src/host_native.rs",
    "src/lib.rs",
    "src/random.rs",
    "src/runtime.rs",
    "src/snark/mod.rs",
    "src/snark/practice.rs",
    "src/source.rs",
    "src/tank/color.rs",
    "src/tank/controls.rs",
    "src/tank/geometry.rs",
    "src/tank/mod.rs",
    "src/tank/practice.rs",
];
