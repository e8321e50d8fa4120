//! Cutting what a person types into names, so that no choice of separator can cost them a turn.

use tank_games::atlas::key;

pub(crate) struct Recital {
    /// The keys of the sequence.
    expected: Vec<String>,
    /// The keys typed so far. Only the last can be wrong.
    said: Vec<String>,
}

pub(crate) enum Heard {
    Unfinished,
    /// With the name as it was typed.
    Wrong(String),
    /// With whatever followed the last place on its line.
    Complete(String),
}

impl Recital {
    pub(crate) fn new(expected: Vec<String>) -> Self {
        Recital { expected, said: Vec::new() }
    }

    /// Of the place that is due, from 1.
    pub(crate) fn position(&self) -> usize {
        self.said.len() + 1
    }

    /// Takes a line of one or more places.
    pub(crate) fn hear(&mut self, line: &str) -> Heard {
        let mut words =
            line.split(|c: char| !c.is_alphabetic()).filter(|word| !key(word).is_empty());
        while let Some(expected) = self.expected.get(self.said.len()) {
            let Some(first) = words.next() else { return Heard::Unfinished };
            let mut name = key(first);
            while name != *expected
                && expected.starts_with(&name)
                && let Some(word) = words.next()
            {
                name += &key(word);
            }
            if self.said.push_mut(name) != expected {
                // Only a separator tells where a wrong name ends.
                let rest = &line[first.as_ptr().addr() - line.as_ptr().addr()..];
                let typed = rest.split([',', ';']).next().unwrap_or(rest);
                return Heard::Wrong(typed.trim().into());
            }
        }
        Heard::Complete(words.collect::<Vec<_>>().join(" "))
    }

    /// For the referee: one name a line.
    pub(crate) fn text(&self) -> String {
        self.said.join("\n")
    }
}
