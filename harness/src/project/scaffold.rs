//! The files of a new project.

use std::fs::{DirEntry, ReadDir};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tank_core::languages;
use tank_games::Game;
use tank_games::tank::Preset;

use super::manifest::{self, Language, Project};
use super::{c, cpp};

const MAX_NAME_CHARS: usize = 48;
/// What a clone of an empty repository, or a visit by a file manager, leaves in a folder.
const HARMLESS: [&str; 3] = [".git", ".DS_Store", "desktop.ini"];
/// Makes an editor understand AssemblyScript's types.
const TSCONFIG: &str = r#"{
  "extends": "assemblyscript/std/assembly.json",
  "include": ["src", "sdk"]
}
"#;

macro_rules! by_game {
    ($game:expr, $preset:expr, $folder:literal, $extension:literal) => {
        match $game {
            Game::Tank if $preset == Preset::Beacons => {
                include_str!(concat!("templates/", $folder, "/beacons.", $extension))
            }
            Game::Tank => include_str!(concat!("templates/", $folder, "/tank.", $extension)),
            Game::Snark => include_str!(concat!("templates/", $folder, "/snark.", $extension)),
            Game::Atlas => include_str!(concat!("templates/", $folder, "/atlas.", $extension)),
        }
    };
}

/// Makes a project in `folder`, which must be new or empty.
pub fn create(folder: &Path, game: Game, preset: Preset, language: Language) -> Result<Project> {
    let shown = folder.display();
    let root = manifest::absolute(folder)?;
    let title = root.file_name().unwrap_or_default().to_string_lossy();
    // A colon breaks the search paths that Cargo and npm build.
    ensure!(
        !title.contains(|c: char| c == ':' || c.is_control()),
        "compilers cannot work in a folder named {title:?}; leave out colons and control codes"
    );
    let is_harmless = |entry: DirEntry| HARMLESS.iter().any(|name| entry.file_name() == *name);
    let is_empty = |mut entries: ReadDir| entries.all(|entry| entry.is_ok_and(is_harmless));
    ensure!(
        root.symlink_metadata().is_err() || root.read_dir().is_ok_and(is_empty),
        "{shown} already exists, and nothing is ever overwritten; choose another name"
    );
    for (path, text) in files(&slug(&title), game, preset, language) {
        write_new(&root.join(path), &text).with_context(|| format!("cannot make {shown}"))?;
    }
    Project::find(&root)
}

fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    path.parent().map(fs_err::create_dir_all).transpose()?;
    fs_err::File::create_new(path)?.write_all(text.as_bytes())
}

fn files(name: &str, game: Game, preset: Preset, language: Language) -> Vec<(String, String)> {
    let (c_flags, cpp_flags) = (c::editor_flags(), cpp::editor_flags());
    let (sdk, starter, others) = match language {
        Language::Python => (
            tank_sdk::PYTHON_FILES,
            languages::reader(tank_games::Language::Python)
                .starter(game, preset == Preset::Beacons),
            vec![
                ("test_bot.py", by_game!(game, preset, "python", "py")),
                (".gitignore", "__pycache__/\n"),
            ],
        ),
        Language::Java => (
            tank_sdk::JAVA_FILES,
            languages::reader(tank_games::Language::Java).starter(game, preset == Preset::Beacons),
            vec![
                (".project", include_str!("templates/java/project.xml")),
                (".classpath", include_str!("templates/java/classpath.xml")),
                (".gitignore", "/bin\n*.class\n"),
            ],
        ),
        Language::Rust => (
            tank_sdk::FILES,
            by_game!(game, preset, "rust", "rs"),
            vec![
                ("Cargo.toml", include_str!("templates/rust/manifest.toml")),
                (".gitignore", "/target\n"),
            ],
        ),
        Language::C => (
            tank_sdk::C_FILES,
            by_game!(game, preset, "c", "c"),
            vec![("compile_flags.txt", c_flags.as_str())],
        ),
        Language::Cpp => (
            tank_sdk::C_FILES,
            by_game!(game, preset, "cpp", "cpp"),
            vec![("compile_flags.txt", cpp_flags.as_str())],
        ),
        Language::Assemblyscript => (
            tank_sdk::ASSEMBLYSCRIPT_FILES,
            by_game!(game, preset, "assemblyscript", "ts"),
            vec![
                ("package.json", include_str!("templates/assemblyscript/manifest.json")),
                ("tsconfig.json", TSCONFIG),
                (".gitignore", "/node_modules\n"),
            ],
        ),
    };
    let fill = |template: &str| {
        template
            .replace("{{name}}", name)
            .replace("{{package}}", &package_name(name))
            .replace("{{game}}", &purpose(game, preset))
            .replace("{{language}}", language.title())
            .replace("{{source}}", language.main_source())
    };
    // Python and Java find a package only beside the bot.
    let (readme, sdk_folder, package) = match language {
        Language::Python => (include_str!("templates/python/readme.md"), "", game.name()),
        Language::Java => (include_str!("templates/java/readme.md"), "", ""),
        _ => (include_str!("templates/readme.md"), "sdk/", ""),
    };
    let own = [(language.main_source(), starter), ("README.md", readme)];
    let own = own.into_iter().chain(others).map(|(path, text)| (path.to_owned(), fill(text)));
    let sdk = sdk.iter().filter(|(path, _)| path.starts_with(package));
    let sdk = sdk.map(|&(path, text)| (format!("{sdk_folder}{path}"), text.to_owned()));
    // Last, so that a half-written folder is never taken for a project.
    let manifest = (manifest::FILE.into(), manifest::new_text(name, language, preset));
    own.chain(sdk).chain([manifest]).collect()
}

fn purpose(game: Game, preset: Preset) -> String {
    match preset {
        Preset::Classic => game.info().title.into(),
        _ => format!("{} under the {preset} rules", game.info().title),
    }
}

/// `My Bot` as `my-bot`: a name that needs no quoting anywhere.
fn slug(title: &str) -> String {
    let ascii = deunicode::deunicode(title).to_ascii_lowercase().replace('\'', "");
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    slug.truncate(MAX_NAME_CHARS);
    if slug.is_empty() { "bot".into() } else { slug.trim_end_matches('-').into() }
}

/// Cargo refuses keywords and leading digits, and no name that it reserves has "bot" in it.
fn package_name(slug: &str) -> String {
    let words = slug.split(['-', '_']).filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("-");
    let is_safe = name.starts_with(|c: char| c.is_ascii_lowercase()) && name.contains("bot");
    if is_safe { name } else { format!("bot-{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_names_that_tools_accept() {
        for (title, file, package) in [
            ("My Bot", "my-bot", "my-bot"),
            ("2fast", "2fast", "bot-2fast"),
            ("fn", "fn", "bot-fn"),
            ("tank-sdk", "tank-sdk", "bot-tank-sdk"),
            ("Zoë's  tank (v2)", "zoes-tank-v2", "bot-zoes-tank-v2"),
            ("my__bot", "my__bot", "my-bot"),
            ("\"$?", "bot", "bot"),
        ] {
            assert_eq!((slug(title), package_name(&slug(title))), (file.into(), package.into()));
        }
        assert_eq!(slug(&"a".repeat(200)).len(), MAX_NAME_CHARS);
    }
}
