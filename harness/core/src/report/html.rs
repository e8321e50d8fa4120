//! Joins styles, scripts and data into one file that loads nothing else.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::error::Result;

macro_rules! web {
    ($($path:literal),* $(,)?) => { &[$(include_str!(concat!("web/", $path))),*] };
}

const PLAYER_STYLES: &[&str] = web![
    "base.css",
    "viewer/player.css",
    "viewer/journal.css",
    "viewer/transport.css",
    "viewer/boards.css",
    "viewer/beacons.css"
];
const PLAYER_SCRIPTS: &[&str] = web![
    "dom.js",
    "packed.js",
    "storage.js",
    "icons.js",
    "masthead.js",
    "viewer/playback.js",
    "viewer/timeline.js",
    "viewer/transport.js",
    "viewer/log.js",
    "viewer/faults.js",
    "viewer/cards.js",
    "viewer/overruns.js",
    "viewer/tank-art.js",
    "viewer/drawings.js",
    "viewer/map.js",
    "viewer/lead-chart.js",
    "viewer/scores.js",
    "viewer/tank.js",
    "viewer/snark.js",
    "viewer/atlas.js",
    "viewer/player.js",
];

/// What a page has besides the player. A script comes after those that it imports.
pub(crate) struct Page {
    styles: &'static [&'static str],
    scripts: &'static [&'static str],
}

pub(crate) const VIEWER: Page = Page { styles: &[], scripts: web!["viewer/main.js"] };
pub(crate) const DEBUGGER: Page = Page {
    styles: web!["debugger.css", "viewer/debugging.css"],
    scripts: web!["trace.js", "source-view.js", "plot.js", "debugger.js", "viewer/debugging.js"],
};
pub(crate) const GALLERY: Page =
    Page { styles: web!["gallery/gallery.css"], scripts: web!["gallery/main.js"] };
pub(crate) const SITE: Page = Page {
    styles: web!["site/site.css", "site/tables.css", "site/cross.css", "site/projector.css"],
    scripts: web![
        "site/contest.js",
        "site/addresses.js",
        "site/places.js",
        "site/short-names.js",
        "site/fit.js",
        "site/parts.js",
        "site/command.js",
        "site/matches.js",
        "site/standings.js",
        "site/heat.js",
        "site/cross.js",
        "site/hunts.js",
        "site/bot.js",
        "site/podium.js",
        "site/projector.js",
        "site/main.js",
    ],
};

/// By name, what a server's own pages need to look and act like these.
pub const SHARED_FILES: &[(&str, &str)] = &[
    ("base.css", include_str!("web/base.css")),
    ("debugger.css", include_str!("web/debugger.css")),
    ("debugger.js", include_str!("web/debugger.js")),
    ("plot.js", include_str!("web/plot.js")),
    ("source-view.js", include_str!("web/source-view.js")),
    ("trace.js", include_str!("web/trace.js")),
    ("dom.js", include_str!("web/dom.js")),
    ("icons.js", include_str!("web/icons.js")),
    ("masthead.js", include_str!("web/masthead.js")),
    ("storage.js", include_str!("web/storage.js")),
];

/// For the Content Security Policy of a page that has the viewer in a frame.
pub fn viewer_script_hash() -> String {
    format!("sha256-{}", hash(&VIEWER.script()))
}

fn hash(text: &str) -> String {
    BASE64_STANDARD.encode(Sha256::digest(text))
}

impl Page {
    fn script(&self) -> String {
        without_imports(&joined(PLAYER_SCRIPTS.iter().chain(self.scripts)))
    }

    /// `data` is made of [`data_block`]s.
    pub(crate) fn render(&self, title: &str, data: &str) -> String {
        let style = joined(PLAYER_STYLES.iter().chain(self.styles));
        let script = self.script();
        format!(
            include_str!("web/page.html.in"),
            title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
            style_hash = hash(&style),
            script_hash = hash(&script),
            style = style,
            script = script,
            data = data,
        )
    }
}

/// A browser hashes a script after it has made every line end `\n`, whatever the checkout had.
fn joined<'a>(files: impl Iterator<Item = &'a &'a str>) -> String {
    files.flat_map(|file| file.lines()).flat_map(|line| [line, "\n"]).collect()
}

/// Browsers load no modules from `file://`, so the files become one module, in which every name
/// that they import is already there.
fn without_imports(script: &str) -> String {
    let mut in_import = false;
    let is_kept = |line: &&str| {
        let dropped = in_import || line.starts_with("import ");
        in_import = dropped && !line.ends_with(";\n");
        !dropped
    };
    script.split_inclusive('\n').filter(is_kept).collect()
}

/// JSON that the page finds by `id`. With no `<` in it, nothing in it can end the element.
pub(crate) fn data_block(id: &str, value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value)?.replace('<', "\\u003c");
    Ok(format!("{}{json}</script>\n", data_block_start(id)))
}

pub(crate) fn read_data_block<T: DeserializeOwned>(page: &str, id: &str) -> Option<T> {
    let (json, _) = page.split_once(&data_block_start(id))?.1.split_once('<')?;
    serde_json::from_str(json).ok()
}

pub(super) fn data_block_start(id: &str) -> String {
    format!("<script type=\"application/json\" id=\"{id}\">")
}
