//! The one rule for which file counts. Results of matches play no part in it.

use std::cmp::Reverse;

use super::{Attempt, File};

/// What a file is in one game. Of two, the lesser has the better claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Or this machine failed to load it, which must not make another file count.
    Plays,
    /// It may well be a bot.
    Unopened,
    /// A starter or an example, unchanged.
    Example,
    Refused,
    OtherGame,
    NoBot,
}

pub(super) type Picked<'a> = (Kind, &'a Attempt, &'a File);

/// Takes the latest attempt that holds a bot, and prefers on-time work. In it, takes the file that
/// `bot.toml` names, or else all that have the best claim. If no attempt holds a bot, it gives the
/// files whose reasons say the most.
///
/// `kind_of` may take long, so it is not asked about an attempt that another has displaced.
pub(super) fn pick<'a>(
    attempts: &'a [Attempt],
    mut kind_of: impl FnMut(&'a File) -> Kind,
) -> Vec<Picked<'a>> {
    let mut latest_first = Vec::from_iter(attempts);
    latest_first.sort_by_key(|attempt| (attempt.late, Reverse(attempt.order)));
    let mut picked: Vec<Picked<'a>> = Vec::new();
    for attempt in latest_first {
        if picked.iter().any(|&(kind, other, _)| kind <= Kind::Example && displaces(other, attempt))
        {
            continue;
        }
        let mut judge = |is_named: bool| {
            let files = attempt.files.iter().filter(|file| file.is_named == is_named);
            Vec::from_iter(files.map(|file| (kind_of(file), attempt, file)))
        };
        let mut files = judge(true);
        if files.iter().all(|&(kind, ..)| kind == Kind::OtherGame) {
            files.extend(judge(false));
        }
        picked.extend(files);
    }
    let best = picked.iter().map(|&(kind, ..)| kind).min();
    picked.retain(|&(kind, ..)| Some(kind) == best);
    picked
}

/// Where a time is not known, neither displaces the other.
fn displaces(one: &Attempt, other: &Attempt) -> bool {
    let is_later = one.order.zip(other.order).is_some_and(|(own, others)| own > others);
    if one.late == other.late { is_later } else { other.late }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Rejection;

    /// An attempt is its time or `?`, with `L` if it is late, and then its files. A file's first
    /// letter is its kind, and `!` marks one that `bot.toml` names.
    fn picked(attempts: &str) -> String {
        let file = |name: &str| File {
            is_named: name.ends_with('!'),
            ..File::rejected(name.into(), Rejection::refused(""))
        };
        let attempt = |text: &str| {
            let (time, files) = text.split_once(' ').unwrap();
            let (order, late) = (time.trim_end_matches('L').parse().ok(), time.ends_with('L'));
            Attempt { order, late, files: files.split(' ').map(file).collect() }
        };
        let kinds = [Kind::Plays, Kind::Unopened, Kind::Example, Kind::Refused, Kind::OtherGame];
        let kind_of =
            |file: &File| "puero".find(&file.name[..1]).map_or(Kind::NoBot, |at| kinds[at]);
        let attempts = Vec::from_iter(attempts.split(", ").map(attempt));
        Vec::from_iter(pick(&attempts, kind_of).iter().map(|(.., file)| &*file.name)).join(" ")
    }

    #[test]
    fn the_rule_as_a_table() {
        for (attempts, files) in [
            ("1 p1, 2 p2", "p2"),
            ("1 p1, 2 r2, 3 o3, 4 n4", "p1"),
            ("1 p1, 2 e2", "e2"),
            ("1 p1, 2 u2", "u2"),
            ("1 p1, 2L p2", "p1"),
            ("?L p1, ? p2", "p2"),
            ("1 r1, 2L p2, 3L p3", "p3"),
            ("1 p1, 2 p2, ? p3", "p2 p3"),
            ("1 p1, 1 p2", "p1 p2"),
            ("1 p1 p2! e3", "p2!"),
            ("1 p1 r2!", "r2!"),
            ("1 p1, 2 p2 r3!", "p1"),
            ("1 p1 o2!", "p1"),
            ("1 e1 p2 u3 r4 p5", "p2 p5"),
            ("1 e1 u2", "u2"),
            ("1 r1 e2", "e2"),
            ("1 r1 o2, 2 n3", "r1"),
        ] {
            assert_eq!(picked(attempts), files, "{attempts}");
        }
    }
}
