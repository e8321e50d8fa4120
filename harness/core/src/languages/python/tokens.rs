//! Splits text into Python's statements and tokens. Text that is no Python gives tokens too.

use std::collections::BTreeSet;

use super::outline::after_string;
use crate::languages::Token;

const KEYWORDS: &str = "False None True and as assert async await break class continue def del \
    elif else except finally for if in is lambda nonlocal not or pass raise return try while with \
    yield global";
const STRING_PREFIXES: [&str; 8] = ["r", "b", "f", "u", "rb", "br", "rf", "fr"];
const TEXT: &str = "\"";

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_')
}

/// What a module offers keeps its name, however it was imported, since a copier cannot change it.
pub(super) fn normalised(text: &str) -> Vec<Token<'_>> {
    let (mut modules, mut imported) = (BTreeSet::new(), BTreeSet::new());
    let mut kept = Vec::new();
    for statement in statements(text) {
        let names = statement.iter().map(|token| token.0).filter(|token| is_name(token));
        match statement[0].0 {
            "import" => modules.extend(names),
            "from" => imported.extend(names.skip_while(|name| *name != "import")),
            _ if statement.iter().all(|token| token.0 == TEXT) => {}
            _ => kept.extend(statement),
        }
    }
    let mut tokens = Vec::new();
    let mut rest = &kept[..];
    while let [(token, line), after @ ..] = rest {
        rest = after;
        let plain = match (*token, after) {
            (_, [(".", _), (member, _), after @ ..]) if modules.contains(token) => {
                rest = after;
                member
            }
            // Formatters add and remove these.
            ("(" | ")" | ",", _) => continue,
            _ if imported.contains(token) || KEYWORDS.split(' ').any(|word| word == *token) => {
                token
            }
            _ if is_name(token) => "name",
            _ if token.starts_with(char::is_numeric) => "0",
            _ => *token,
        };
        tokens.push((plain, *line));
    }
    tokens
}

/// None is empty.
pub(super) fn statements(mut text: &str) -> Vec<Vec<Token<'_>>> {
    let (mut statements, mut current) = (Vec::new(), Vec::<Token<'_>>::new());
    let (mut line, mut depth) = (0, 0usize);
    while !text.is_empty() {
        let (piece, rest) = text.split_at(piece_length(text));
        match piece.as_bytes()[0] {
            b'\n' | b';' if depth == 0 => statements.push(std::mem::take(&mut current)),
            b'#' | b'\\' => {}
            b'"' | b'\'' => current.push((TEXT, line)),
            _ if piece.trim().is_empty() => {}
            _ if rest.starts_with(['"', '\''])
                && STRING_PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(piece)) => {}
            first => {
                depth += usize::from(b"([{".contains(&first));
                depth = depth.saturating_sub(b")]}".contains(&first).into());
                current.push((piece, line));
            }
        }
        line += piece.matches('\n').count();
        text = rest;
    }
    statements.push(current);
    statements.retain(|statement| !statement.is_empty());
    statements
}

/// Of the word, number, string, comment or other character with which a text starts.
fn piece_length(text: &str) -> usize {
    let until = |is_end: &dyn Fn(char) -> bool| text.find(is_end).unwrap_or(text.len());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let string = |quote: usize| text.len() - after_string(&text[quote..], &text[..quote]).len();
    match text.as_bytes() {
        [b'#', ..] => until(&|c| c == '\n'),
        [b'\\', b'\n', ..] => 2,
        [a @ (b'"' | b'\''), b, c, ..] if a == b && b == c => string(3),
        [b'"' | b'\'', ..] => string(1),
        [b'0'..=b'9', ..] => until(&|c| !is_in_word(c) && c != '.'),
        _ => until(&|c| !is_in_word(c)).max(text.ceil_char_boundary(1)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn plain(text: &str) -> String {
        Vec::from_iter(normalised(text).into_iter().map(|token| token.0)).join(" ")
    }

    #[test]
    fn names_numbers_texts_and_layout_make_no_difference() {
        for text in [
            "import tank\nif gap > 4:\n    tank.move(way); print('a')",
            "'''Mine.\n'''\nimport tank as t\nif (é>\n  1.5): # import x\n\tt.move(w,)\n\tlog(f\"#{é}\")",
            "from tank import (\n  move,\n)\nif a \\\n > 0x10: move(b)\nsay(r'''\n''')",
        ] {
            assert_eq!(plain(text), "if name > 0 : move name name \"", "{text}");
        }
        assert_eq!(plain("import tank\nwhile x < 4: tank.fire()"), "while name < 0 : fire");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default()
        })]

        #[test]
        fn any_text_has_tokens_that_lie_on_its_lines(text in "(import |[a1é٣.#;()'\"\\\\\n ]){0,40}") {
            let count = text.lines().count();
            prop_assert!(normalised(&text).iter().all(|(_, line)| *line < count));
        }
    }
}
