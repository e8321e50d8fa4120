//! Long lists as short strings. `web/packed.js` reads them.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Added to a digit that is not a number's last.
const MORE: u64 = 32;

/// Whole numbers, as runs of equal changes. A run is twice its zigzag-coded change, plus 1 if its
/// length follows. Each number is in base-64 digits of five bits, lowest first.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Column(String);

impl Column {
    pub(crate) fn of<T: Into<i64>>(values: impl IntoIterator<Item = T>) -> Self {
        let mut previous = 0;
        let change = |value: T| {
            let value = value.into();
            value - std::mem::replace(&mut previous, value)
        };
        let mut changes = values.into_iter().map(change).peekable();
        let mut column = Column(String::new());
        while let Some(change) = changes.next() {
            let length = 1 + std::iter::from_fn(|| changes.next_if_eq(&change)).count() as u64;
            let zigzag = ((change << 1) ^ (change >> 63)) as u64;
            column.push(zigzag << 1 | u64::from(length > 1));
            if length > 1 {
                column.push(length);
            }
        }
        column
    }

    fn push(&mut self, mut number: u64) {
        while number >= MORE {
            self.0.push(DIGITS[(number % MORE + MORE) as usize].into());
            number /= MORE;
        }
        self.0.push(DIGITS[number as usize].into());
    }
}

/// A bot's own strings. In base 64 every byte costs the same, where an escape would cost six.
#[derive(Serialize)]
pub(crate) struct Texts {
    bytes: String,
    /// Where each string ends in the decoded bytes.
    ends: Column,
}

impl Texts {
    pub(crate) fn of<'a>(texts: impl IntoIterator<Item = &'a str>) -> Self {
        let mut joined = String::new();
        let ends = Column::of(texts.into_iter().map(|text| {
            joined.push_str(text);
            joined.len() as i64
        }));
        Texts { bytes: BASE64_STANDARD.encode(joined), ends }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_change_is_one_run() {
        assert_eq!(Column::of([4, 8, 12, 11]), Column("RDC".into()));
        assert_eq!(Column::of((1..=1_000).map(|step| 4 * step)), Column("Rof".into()));
        assert_eq!(Column::of([0; 0]), Column(String::new()));
    }
}
