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

/// A project's copy has no other SDK beside it for this file to include.
const THIS_FILE: &str = "//! Only the harness's own copy of the SDK lists its files here.\n";

macro_rules! files {
    ($folder:literal, [$($path:literal),* $(,)?] $(, $written:expr)* $(,)?) => {
        &[$($written,)* $(($path, include_str!(concat!($folder, $path)))),*]
    };
}

/// Every file that a project needs to build this crate, as `(path, text)`.
///
/// Paths are relative to the crate's folder, with `/` between their parts.
pub const FILES: &[(&str, &str)] = files!(
    "../",
    [
        "README.md",
        "src/atlas/dictionary.rs",
        "src/atlas/mod.rs",
        "src/atlas/practice.rs",
        "src/beacons/cell.rs",
        "src/beacons/mod.rs",
        "src/beacons/practice.rs",
        "src/beacons/walls.rs",
        "src/host.rs",
        "src/host_native.rs",
        "src/lib.rs",
        "src/random.rs",
        "src/runtime.rs",
        "src/snark/mod.rs",
        "src/snark/practice.rs",
        "src/tank/arctangent.rs",
        "src/tank/color.rs",
        "src/tank/controls.rs",
        "src/tank/geometry.rs",
        "src/tank/mod.rs",
        "src/tank/practice.rs",
    ],
    ("Cargo.toml", MANIFEST),
    ("src/source.rs", THIS_FILE)
);

/// The C SDK, in the same form.
pub const C_FILES: &[(&str, &str)] = files!(
    "../c/",
    [
        "atlas.c",
        "atlas.h",
        "beacons.h",
        "bot.c",
        "bot.h",
        "bot_internal.h",
        "format.c",
        "no_libc.c",
        "snark.h",
        "tank.c",
        "tank.h"
    ]
);

/// The AssemblyScript SDK, in the same form.
pub const ASSEMBLYSCRIPT_FILES: &[(&str, &str)] = files!(
    "../assemblyscript/",
    ["atlas.ts", "beacons.ts", "bot.ts", "geometry.ts", "snark.ts", "tank.ts"]
);

/// The Python SDK, in the same form: a package for each game.
pub const PYTHON_FILES: &[(&str, &str)] = files!(
    "../python/",
    [
        "atlas/__init__.py",
        "atlas/_abi.py",
        "atlas/_abi.pyi",
        "atlas/_dictionary.py",
        "atlas/_practice.py",
        "atlas/py.typed",
        "snark/__init__.py",
        "snark/_abi.py",
        "snark/_abi.pyi",
        "snark/_hint.py",
        "snark/_practice.py",
        "snark/py.typed",
        "tank/__init__.py",
        "tank/_abi.py",
        "tank/_abi.pyi",
        "tank/_drawing.py",
        "tank/_geometry.py",
        "tank/_grid.py",
        "tank/_practice.py",
        "tank/py.typed"
    ]
);

/// The example bots in Python and the files that they import, in the same form.
pub const PYTHON_EXAMPLES: &[(&str, &str)] = files!(
    "../python/examples/",
    [
        "appraiser.py",
        "gun.py",
        "pathfinder.py",
        "paths.py",
        "planner.py",
        "routes.py",
        "seeker.py",
        "timekeeper.py",
        "timetable.py"
    ]
);

/// The Java SDK, in the same form.
pub const JAVA_FILES: &[(&str, &str)] = files!(
    "../java/",
    [
        "tankharness/Arena.java",
        "tankharness/AtlasPlayer.java",
        "tankharness/Cell.java",
        "tankharness/Color.java",
        "tankharness/Hint.java",
        "tankharness/Host.java",
        "tankharness/Point.java",
        "tankharness/Pose.java",
        "tankharness/SnarkHunter.java",
        "tankharness/Status.java",
        "tankharness/Tank.java",
        "tankharness/Target.java",
        "tankharness/Walls.java"
    ]
);

/// The example bots in Java and the classes that they use, in the same form.
pub const JAVA_EXAMPLES: &[(&str, &str)] = files!(
    "../java/examples/",
    ["Appraiser.java", "Gun.java", "Pathfinder.java", "Steps.java", "Timekeeper.java"]
);
