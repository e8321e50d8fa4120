//! Folding a name to the letters by which it is compared and scored.

use unicode_normalization::char::decompose_canonical;

/// The letters of `name` as a to z: case, accents, spaces, digits and punctuation are dropped.
pub fn key(name: &str) -> String {
    let mut key = String::new();
    for character in name.chars() {
        if character.is_ascii() {
            push_if_letter(&mut key, character);
        } else {
            decompose_canonical(character, |part| push_folded(&mut key, part));
        }
    }
    key
}

fn push_folded(key: &mut String, character: char) {
    match character {
        // The schwa of Azerbaijani, which English spells as a: Şəki is Shaki.
        'ə' | 'Ə' => key.push('a'),
        // Only letters are transliterated, or `€` would count as "eur".
        _ if character.is_alphabetic() => {
            let spelling = deunicode::deunicode_char(character).unwrap_or_default();
            spelling.chars().for_each(|letter| push_if_letter(key, letter));
        }
        _ => {}
    }
}

fn push_if_letter(key: &mut String, character: char) {
    if character.is_ascii_alphabetic() {
        key.push(character.to_ascii_lowercase());
    }
}
