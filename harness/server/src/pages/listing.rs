//! A long table that can be searched, and is shown a page at a time.

use serde::Serialize;
use tank_core::text::folded;

use crate::http::Call;

const ROWS_ON_A_PAGE: usize = 200;

/// What the reader has asked for, as the page's form has it.
#[derive(Serialize)]
pub(super) struct Listing<'a> {
    q: &'a str,
    section: &'a str,
    pub state: &'a str,
    pub sort: &'a str,
    /// From 1.
    page: usize,
    pages: usize,
    /// The rows that fit, on all pages.
    total: usize,
    #[serde(skip)]
    words: Vec<String>,
}

impl<'a> Listing<'a> {
    pub(super) fn of(call: &'a Call) -> Self {
        let [q, section, state, sort] =
            ["q", "section", "state", "sort"].map(|key| call.text(key).unwrap_or_default());
        let page = call.text("page").and_then(|text| text.parse().ok()).unwrap_or(1);
        let words =
            q.split([' ', ',']).filter(|word| !word.is_empty()).take(10).map(folded).collect();
        Listing { q, section, state, sort, page, pages: 1, total: 0, words }
    }

    /// Whether a row with these texts has all the words that are searched for.
    pub(super) fn finds<'b>(&self, texts: impl IntoIterator<Item = &'b String>) -> bool {
        self.words.is_empty() || {
            let texts = Vec::from_iter(texts.into_iter().map(|text| folded(text)));
            self.words.iter().all(|word| texts.iter().any(|text| text.contains(word)))
        }
    }

    pub(super) fn has_section(&self, section: &str) -> bool {
        self.section.is_empty() || self.section == section
    }

    /// Gives the rows of the page that was asked for.
    pub(super) fn cut<T>(&mut self, rows: Vec<T>) -> Vec<T> {
        (self.total, self.pages) = (rows.len(), rows.len().div_ceil(ROWS_ON_A_PAGE).max(1));
        self.page = self.page.clamp(1, self.pages);
        rows.into_iter().skip((self.page - 1) * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE).collect()
    }
}

/// As people count: team 9 comes before team 10.
pub(super) fn sort_by_name<T>(rows: &mut Vec<T>, name: impl Fn(&T) -> &str) {
    let mut keyed = Vec::from_iter(rows.drain(..).map(|row| (name(&row).to_lowercase(), row)));
    keyed.sort_by(|a, b| alphanumeric_sort::compare_str(&a.0, &b.0));
    rows.extend(keyed.into_iter().map(|(_, row)| row));
}
