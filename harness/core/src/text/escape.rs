//! Keeps users' text as text: in a terminal, a command or a spreadsheet.

use std::borrow::Cow;
use std::fmt::Write;

/// Control codes, and the marks that make a terminal reorder or break a line.
fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}' | '\u{61c}')
}

/// One line that is safe on a terminal: control codes are spelt out.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    let spell =
        |c: char| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// JSON as it is, but for those control codes that JSON allows raw inside a string.
pub fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for c in json.chars() {
        if c > '~' && is_unprintable(c) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// One word of a command that is printed for a person to paste.
pub fn shell_word(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:,+@=".contains(c) || (cfg!(windows) && c == '\\');
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(windows) {
        format!("'{}'", printable(word).replace('\'', "''"))
    } else if word.contains(is_unprintable) {
        let spell = |byte: u8| {
            if byte.is_ascii_alphanumeric() {
                char::from(byte).into()
            } else {
                format!("\\x{byte:02x}")
            }
        };
        format!("$'{}'", word.bytes().map(spell).collect::<String>())
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A spreadsheet cell that cannot be taken for a formula.
pub fn spreadsheet_cell(text: &str) -> String {
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if starts_formula { "'" } else { "" }, printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n\u{202e}é"), r"a\u{1b}[2J\u{9b}\n\u{202e}é");
        assert_eq!(printable_json("{\n\"\u{9b}é\"}"), "{\n\"\\u009bé\"}");
    }

    #[test]
    #[cfg(unix)]
    fn a_shell_reads_back_the_word_that_was_quoted() {
        for word in ["plain", "", "two words", "it's", "$(false) `false` *", "a\x1b\nb", "é"] {
            let script = format!("printf %s {}", shell_word(word));
            assert!(!script.contains(is_unprintable));
            let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
            assert_eq!(output.stdout, word.as_bytes());
        }
    }

    #[test]
    fn formulas_become_text() {
        assert_eq!(spreadsheet_cell("=1+1"), "'=1+1");
        assert_eq!(spreadsheet_cell("\t@x"), r"'\t@x");
        assert_eq!(spreadsheet_cell("team-a"), "team-a");
    }
}
