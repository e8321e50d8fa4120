//! Text that comes from users and bots: reading it as it was saved, and keeping it text.

use std::borrow::Cow;
use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The encoding that a saved file is in, and the length of its byte-order mark.
pub fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    let head = &bytes[..bytes.len().min(512)];
    let zeros_from =
        |start: usize| head.iter().skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    Encoding::for_bom(bytes).unwrap_or_else(|| match (zeros_from(0), zeros_from(1)) {
        (_, odd) if odd > head.len() / 4 => (UTF_16LE, 0),
        (even, _) if even > head.len() / 4 => (UTF_16BE, 0),
        _ if std::str::from_utf8(bytes).is_ok() => (UTF_8, 0),
        _ => (WINDOWS_1252, 0),
    })
}

/// A file's text, whether it was saved as UTF-8, UTF-16 or Windows-1252.
pub fn decode(bytes: &[u8]) -> String {
    let (encoding, mark) = encoding_of(bytes);
    encoding.decode_without_bom_handling(&bytes[mark..]).0.into_owned()
}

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

/// `--name value`, or `--name=value` where the value could be taken for a flag.
pub fn shell_flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

/// A spreadsheet cell that cannot be taken for a formula.
pub fn spreadsheet_cell(text: &str) -> String {
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if starts_formula { "'" } else { "" }, printable(text))
}

/// A half rounds up, as it does on the contest site.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", (share * 1000.0).round() / 10.0)
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Into<u64>) -> String {
    indicatif::HumanCount(number.into()).to_string()
}

/// `1 match`, `2,000 matches`.
pub fn counted(number: impl TryInto<u64>, one: &str, many: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(number), if number == 1 { one } else { many })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_files_as_people_save_them() {
        let utf16: Vec<u8> = "Côte".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xff, 0xfe], &utf16[..]].concat();
        for bytes in ["Côte".as_bytes(), "\u{feff}Côte".as_bytes(), b"C\xf4te", &utf16, &marked] {
            assert_eq!(decode(bytes), "Côte");
        }
    }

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
