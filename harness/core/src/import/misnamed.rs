//! A script that was handed in under another name, in a notebook, or as pasted text.

use super::location::Location;
use super::names;
use crate::bots::script::{self, MAX_SCRIPT_BYTES};

/// What to do, if this file holds a bot's source. `name` is the student's own for it.
pub(super) fn advice(name: &str, location: &Location) -> Option<String> {
    let is = |extension| names::stem(name, extension).is_some();
    let mut text = location.read_text(MAX_SCRIPT_BYTES as u64)?;
    if is("ipynb") || is("html") {
        // A notebook has each line in quotes, and a page has them between tags.
        text = text
            .replace("\\n", "\n")
            .replace("&nbsp;", " ")
            .replace(['"', '\'', '#', '<', '>'], "\n");
    }
    let file = script::language_of_text(text.as_bytes())?.info().main_file;
    Some(match () {
        _ if is("ipynb") => format!(
            "{name} is a notebook; copy its code into a file called {file}, and hand that in"
        ),
        _ if is("html") => {
            format!("the bot was pasted as text; save it in a file called {file}, and hand that in")
        }
        _ => {
            format!("{name} is a script under another name; rename it to {file}, and hand that in")
        }
    })
}
