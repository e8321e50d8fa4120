//! Numbers as spreadsheets write them.

use crate::error::{Result, ensure};

pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// An id, also after a spreadsheet has made it `1001.0`, `1,001` or `="1001"`.
pub(crate) fn id(text: &str) -> Option<String> {
    let text = crate::text::folded(text);
    let text = text.trim().trim_start_matches(['\'', '=', '#']).trim_matches('"');
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, "0" | "00")) => whole,
        _ => text,
    };
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'']).collect();
    let is_grouped =
        groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(|g| g.len() == 3);
    (is_grouped && groups.iter().all(|group| is_digits(group))).then(|| {
        match groups.concat().trim_start_matches('0') {
            "" => "0".to_owned(),
            digits => digits.to_owned(),
        }
    })
}

/// Whether a spreadsheet has shortened a long number, as in `1.23E+17`.
pub(crate) fn is_scientific(text: &str) -> bool {
    text.contains(['e', 'E']) && text.trim().replace(',', ".").parse::<f64>().is_ok()
}

/// The id in Moodle's `Participant 123`, whose word is translated.
pub(crate) fn participant(text: &str) -> Option<String> {
    let word = text.trim_end().trim_end_matches(|c: char| c.is_ascii_digit());
    id(&text[word.len()..]).filter(|_| word.contains(char::is_alphabetic))
}

/// The decimal mark of a number that plainly has one.
pub(crate) fn decimal_mark(text: &str) -> Option<char> {
    let text = text.trim();
    let at = text.rfind(['.', ','])?;
    let (whole, fraction) = (&text[..at], &text[at + 1..]);
    let is_number = is_digits(&whole.replace(['.', ','], "")) && is_digits(fraction);
    (is_number && fraction.len() != 3).then(|| char::from(text.as_bytes()[at]))
}

/// `None` if it is no number. `mark` is the file's decimal mark, where its other cells show it.
pub(crate) fn decimal(text: &str, mark: Option<char>) -> Result<Option<f64>> {
    // A space may stand between thousands. Any other makes a list, such as the items of a scale.
    let is_thousands =
        |group: &str| group.split(['.', ',']).next().is_some_and(|digits| digits.len() == 3);
    if text.contains(['\n', '\r']) || !text.split_whitespace().skip(1).all(is_thousands) {
        return Ok(None);
    }
    let text: String = text.split_whitespace().collect();
    if is_scientific(&text) {
        return Ok(text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite()));
    }
    if !is_digits(&text.replace(['.', ','], "")) {
        return Ok(None);
    }
    let mark = decimal_mark(&text).or(mark);
    ensure!(
        mark.is_some() || is_digits(&text),
        "{text:?} could have a decimal or a thousands mark; write it without either"
    );
    let plain = |c: char| if Some(c) == mark { Some('.') } else { c.is_ascii_digit().then_some(c) };
    Ok(text.chars().filter_map(plain).collect::<String>().parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_survive_a_spreadsheet() {
        for text in [
            "1001",
            " 1001 ",
            "1001.0",
            "1,001",
            "1.001,00",
            "'1001",
            "=\"1001\"",
            "01001",
            "１００１",
        ] {
            assert_eq!(id(text).as_deref(), Some("1001"), "{text}");
        }
        for text in ["", "1001 1002", "1001,102", "s1001", "1.5", "1.23E+17"] {
            assert_eq!(id(text), None, "{text}");
        }
        assert_eq!(participant("Teilnehmer/in77").as_deref(), Some("77"));
    }

    #[test]
    fn an_unclear_mark_is_not_guessed() {
        assert_eq!(decimal("12,5", None).unwrap(), Some(12.5));
        assert_eq!(decimal("1,000.00", None).unwrap(), Some(1000.0));
        assert_eq!(decimal("1.000", Some(',')).unwrap(), Some(1000.0));
        assert_eq!(decimal("1.250E+01", None).unwrap(), Some(12.5));
        assert_eq!(decimal("(read only)", None).unwrap(), None);
        assert_eq!(decimal("1 000,00", None).unwrap(), Some(1000.0));
        assert_eq!(decimal("0 1 2 3", None).unwrap(), None);
        assert!(decimal("1.000", None).is_err());
    }
}
