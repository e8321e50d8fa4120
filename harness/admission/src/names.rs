//! Readable function names for a backtrace.

use std::collections::HashMap;

use wasmparser::{KnownCustom, Name, Parser, Payload};

const MAX_NAME_CHARS: usize = 200;
/// Longer symbols are shown as they are, since demangling can multiply their length.
const MAX_MANGLED_BYTES: usize = 2_000;

/// The demangled names of these functions; `None` for one that the name section leaves out.
pub fn function_names(wasm: &[u8], indices: &[u32]) -> Vec<Option<String>> {
    let mut found = HashMap::new();
    for payload in Parser::new(0).parse_all(wasm).map_while(Result::ok) {
        let Payload::CustomSection(section) = payload else { continue };
        let KnownCustom::Name(subsections) = section.as_known() else { continue };
        for subsection in subsections.map_while(Result::ok) {
            let Name::Function(names) = subsection else { continue };
            let wanted = names
                .into_iter()
                .map_while(Result::ok)
                .filter(|name| indices.contains(&name.index));
            found.extend(wanted.map(|name| (name.index, name.name)));
        }
    }
    let mut readable = HashMap::new();
    let name_of = |index| {
        let symbol = found.get(index)?;
        Some(readable.entry(index).or_insert_with(|| demangle(symbol)).clone())
    };
    indices.iter().map(name_of).collect()
}

fn demangle(symbol: &str) -> String {
    use std::fmt::Write;

    /// Stops the demangler as soon as there is enough to show.
    struct Bounded(String);
    impl Write for Bounded {
        fn write_str(&mut self, text: &str) -> std::fmt::Result {
            let room = MAX_NAME_CHARS.saturating_sub(self.0.chars().count());
            self.0.extend(text.chars().take(room));
            if room == 0 { Err(std::fmt::Error) } else { Ok(()) }
        }
    }

    let mut name = Bounded(String::new());
    // An error only means that the name was cut.
    let _ = match symbol.len() {
        0..=MAX_MANGLED_BYTES => write!(name, "{:#}", rustc_demangle::demangle(symbol)),
        _ => name.write_str(symbol),
    };
    name.0
}
