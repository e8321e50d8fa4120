//! Splits text into Java's statements and tokens. Text that is no Java gives tokens too.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::languages::Token;

/// No class's heading, and no qualified name, has more tokens.
pub(super) const MAX_HEAD: usize = 100;
const KEYWORDS: &str = "boolean break byte case catch char class continue default do double else enum \
    extends false finally float for if implements instanceof int interface long new null record return \
    short super switch throw true try void while yield Math System";
/// Formatters and tidy copiers add and remove these.
const DROPPED: &str = "( ) { } , . ; @ Override final private protected public static this";
const TEXT: &str = "\"";

pub(super) fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

fn quoted_length(text: &str, quote: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() && (bytes[at] != b'\n' || quote.len() > 1) {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    text.ceil_char_boundary(at)
}

/// The length of what starts the text, and its token unless it is a comment or a space.
fn first(text: &str) -> (usize, Option<&str>) {
    let until = |is_end: fn(char) -> bool| text.find(is_end).unwrap_or(text.len());
    let length = match text.as_bytes() {
        [b'/', b'/', ..] => return (until(|c| c == '\n'), None),
        [b'/', b'*', ..] => return (text[2..].find("*/").map_or(text.len(), |at| at + 4), None),
        [b'"', b'"', b'"', ..] => return (quoted_length(text, &text[..3]), Some(TEXT)),
        [b'"' | b'\'', ..] => return (quoted_length(text, &text[..1]), Some(TEXT)),
        [b'0'..=b'9', ..] => until(|c| !c.is_alphanumeric() && c != '_' && c != '.'),
        _ if is_name(text) => until(|c| !c.is_alphanumeric() && c != '_' && c != '$'),
        _ => text.ceil_char_boundary(1),
    };
    (length, Some(&text[..length]).filter(|own| !own.trim().is_empty()))
}

/// Each sign is a token of its own.
pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut line = 0;
    let next = move || {
        let ((length, token), start) = (first(Some(text).filter(|own| !own.is_empty())?), line);
        line += text[..length].matches('\n').count();
        text = &text[length..];
        Some(token.map(|own| (own, start)))
    };
    std::iter::from_fn(next).flatten()
}

/// None is empty. The heading of a block counts as one.
pub(super) fn statements(text: &str) -> Vec<Vec<Token<'_>>> {
    let (all, mut depth) = (Vec::from_iter(pieces(text)), 0_usize);
    let ends = |&(token, _): &Token<'_>| {
        depth = (depth + usize::from(token == "(")).saturating_sub(usize::from(token == ")"));
        depth == 0 && matches!(token, ";" | "{" | "}")
    };
    all.split_inclusive(ends).map(Vec::from).collect()
}

/// What the SDK offers keeps its name, since a copier cannot change it.
pub(super) fn normalised(text: &str) -> Vec<Token<'_>> {
    static KEPT: LazyLock<HashSet<String>> = LazyLock::new(|| {
        super::reference::names().chain(KEYWORDS.split(' ').map(Into::into)).collect()
    });
    let code = statements(text).into_iter().filter(|own| !matches!(own[0].0, "import" | "package"));
    let plain = |(token, line)| match token {
        _ if DROPPED.split(' ').any(|own| own == token) => None,
        _ if is_name(token) && !KEPT.contains(token) => Some(("name", line)),
        _ if str::starts_with(token, char::is_numeric) => Some(("0", line)),
        _ => Some((token, line)),
    };
    code.flatten().filter_map(plain).collect()
}
