//! When two spellings are one name.

use unicode_normalization::UnicodeNormalization;

/// macOS stores an accent apart from its letter, and other systems join them.
pub(crate) fn composed(name: &str) -> String {
    name.nfc().collect()
}

/// The same for names that differ only in letter case, width or how accents are stored.
/// A submission folder names its files by this, so it must not change.
pub fn folded(name: &str) -> String {
    name.nfkc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
}

pub fn single_spaced(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// The known word that a mistyped one was most likely meant to be.
pub fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distances =
        known.into_iter().map(|known| (strsim::osa_distance(&word, &known.to_lowercase()), known));
    distances
        .filter(|(distance, known)| *distance <= known.len().div_ceil(3))
        .min()
        .map(|(_, known)| known)
}
