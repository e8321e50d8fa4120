//! Readable function names for a backtrace.

use std::collections::HashMap;

use wasmparser::{KnownCustom, Name, Parser, Payload};

const MAX_NAME_CHARS: usize = 200;
/// Longer symbols are shown as they are, since demangling can multiply their length.
const MAX_MANGLED_BYTES: usize = 2_000;

/// The demangled names of these functions; `None` for one that the name section leaves out.
pub fn function_names(wasm: &[u8], indices: &[u32]) -> Vec<Option<String>> {
    let found: HashMap<u32, &str> =
        named_functions(wasm).filter(|(index, _)| indices.contains(index)).collect();
    let mut readable = HashMap::new();
    let name_of = |index| {
        let symbol = found.get(index)?;
        Some(readable.entry(index).or_insert_with(|| demangle(symbol)).clone())
    };
    indices.iter().map(name_of).collect()
}

/// Each index in the name section, with its symbol.
pub(crate) fn named_functions(wasm: &[u8]) -> impl Iterator<Item = (u32, &str)> {
    let sections = Parser::new(0).parse_all(wasm).map_while(Result::ok).filter_map(|payload| {
        let Payload::CustomSection(section) = payload else { return None };
        if let KnownCustom::Name(parts) = section.as_known() { Some(parts) } else { None }
    });
    let parts = sections.flat_map(|parts| parts.map_while(Result::ok));
    let lists =
        parts.filter_map(|part| if let Name::Function(names) = part { Some(names) } else { None });
    let namings = lists.flat_map(|names| names.into_iter().map_while(Result::ok));
    namings.map(|naming| (naming.index, naming.name))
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
