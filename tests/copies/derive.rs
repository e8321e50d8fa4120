//! Makes copies of a bot's source by rule, so that nobody picks the ones that are easy to find.

use std::collections::BTreeSet;

use tank_games::{Rng, Seed, Stream};

/// The word after one of these is a name of the author's own.
const DECLARING: [&str; 14] = [
    "let",
    "fn",
    "struct",
    "for",
    "def",
    "class",
    "define",
    "void",
    "int",
    "double",
    "Point",
    "Direction",
    "Rotation",
    "global",
];
const FIXED_NAMES: [&str; 3] = ["maneuver", "mut", "Some"];

#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// `c`, `rs` or `py`.
    pub extension: String,
    pub text: String,
}

/// Words, numbers and single other characters, which together are the whole text.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_fraction =
            |at: usize| first.is_ascii_digit() && text[at + 1..].starts_with(char::is_numeric);
        let goes_on = |&(at, c): &(usize, char)| {
            c.is_alphanumeric() || c == '_' || (c == '.' && is_fraction(at))
        };
        let (piece, rest) = text.split_at(text.char_indices().take_while(goes_on).count().max(1));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

impl Source {
    pub fn is_script(&self) -> bool {
        self.extension == "py"
    }

    fn with(&self, text: String) -> Source {
        Source { text, ..self.clone() }
    }

    /// No string of the class holds the sign of a comment.
    fn code_lines(&self) -> impl Iterator<Item = &str> {
        let sign = if self.is_script() { "#" } else { "//" };
        let lines = self.text.lines().filter_map(move |line| line.split(sign).next());
        lines.filter(|line| !line.trim().is_empty())
    }

    pub fn renamed(&self) -> Source {
        let code = String::from_iter(self.code_lines().flat_map(|line| [line, "\n"]));
        let pieces = pieces(&code);
        let (mut own, mut methods) = (BTreeSet::new(), BTreeSet::new());
        for near in pieces.windows(4) {
            match *near {
                ["def", " ", name, _] => _ = methods.insert(name),
                [word, " ", name, _] if DECLARING.contains(&word) => _ = own.insert(name),
                [" " | "\n", name, " ", "="] if self.is_script() => _ = own.insert(name),
                _ => {}
            }
        }
        own.extend(&methods);
        own.retain(|name| name.starts_with(char::is_alphabetic) && !FIXED_NAMES.contains(name));
        let rename = |(at, piece): (usize, &&str)| {
            let is_member =
                pieces[..at].ends_with(&["."]) && !pieces[..at].ends_with(&["self", "."]);
            let is_anothers = is_member && !methods.contains(piece);
            let number = own.iter().position(|name| name == piece).filter(|_| !is_anothers);
            number.map_or(piece.to_string(), |number| format!("thing{number}"))
        };
        self.with(pieces.iter().enumerate().map(rename).collect())
    }

    /// With other comments, indentation, spaces and line breaks.
    pub fn reformatted(&self) -> Source {
        let relay = |line: &str| match self.extension.as_str() {
            "py" => {
                line.replace("    ", "\t").replace('(', "(\n  ").replace('"', "'") + " # mine\n\n"
            }
            _ if line.starts_with('#') => format!("\n{line}\n"),
            _ => line.trim().replace(", ", " ,\n").replace('{', "\n{ /* mine */\n") + " ",
        };
        self.with(self.code_lines().map(relay).collect())
    }

    /// Up to `count` copies. In each, another number, drawn from all in the source, has moved by a
    /// twentieth to a quarter, and a whole number by 1 at least.
    pub fn with_one_constant_changed(&self, count: usize, seed: &str) -> Vec<Source> {
        let mut rng = Seed::new(format!("{seed}/{}", self.name)).rng(Stream::Setup);
        let pieces = pieces(&self.text);
        let is_number = |&at: &usize| pieces[at].starts_with(|c: char| c.is_ascii_digit());
        let mut numbers = Vec::from_iter((0..pieces.len()).filter(is_number));
        let count = count.min(numbers.len());
        let change = |_| {
            let at = numbers.swap_remove(rng.below(numbers.len() as u64) as usize);
            let changed = nearby(pieces[at], &mut rng);
            self.with(pieces[..at].concat() + &changed + &pieces[at + 1..].concat())
        };
        (0..count).map(change).collect()
    }
}

fn nearby(number: &str, rng: &mut Rng) -> String {
    let value: f64 = number.parse().unwrap();
    let sign = if value == 0.0 || rng.chance(50.0) { 1.0 } else { -1.0 };
    let step = value * f64::from(rng.between(5, 25)) / 100.0;
    match number.contains('.') {
        true => format!("{:.4}", value + sign * if value == 0.0 { 1.0 } else { step }),
        false => (value + sign * step.round().max(1.0)).to_string(),
    }
}
