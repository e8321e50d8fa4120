//! What Memory Atlas says to people.

use tank_games::atlas::{Dictionary, Failure, Place, Referee, Standing, Status};

use crate::text::printable;

const LINE_WIDTH: usize = 78;
/// A suggestion may differ from what was typed by one letter in this many.
const LETTERS_PER_SLIP: usize = 3;
const MAX_SLIPS: usize = 3;

pub fn instructions(dictionary: &Dictionary, max_places: u32) -> String {
    let mut text = format!(
        "On your turn, recite the whole sequence from memory, then add a place: a new\n\
         continent, country or state that starts with the last letter of the one before.\n\
         Type places one a line or all on one. Case, accents and punctuation never matter.\n\
         A wrong recital locks you out until the other player declares; if they have\n\
         declared or are locked out, it declares for you. Declaring makes your score final,\n\
         and the other plays on to beat it. The higher score wins. At most {max_places} places\n\
         are added. At any prompt, type declare, help or quit.\n\n\
         A place scores the sum of its letters:"
    );
    let mut letters: Vec<char> = ('a'..='z').collect();
    letters.sort_by_key(|&letter| dictionary.letter_score(letter));
    for group in letters.chunk_by(|&a, &b| dictionary.letter_score(a) == dictionary.letter_score(b))
    {
        let listed: String = group.iter().flat_map(|l| [' ', l.to_ascii_uppercase()]).collect();
        text += &format!("\n  {:>2} for{listed}", dictionary.letter_score(group[0]));
    }
    text
}

pub fn scores(names: &[String; 2], standing: Standing) -> String {
    let [first, second] = [0, 1].map(|seat| {
        let status = match standing.statuses[seat] {
            Status::Playing => "",
            Status::LockedOut => " (locked out)",
            Status::Declared => " (declared)",
        };
        format!("{}: {}{status}", names[seat], standing.scores[seat])
    });
    format!("Scores   {first}   {second}")
}

/// `lead`, then the names, wrapped between places.
pub fn list<'a>(lead: &str, places: impl Iterator<Item = &'a Place>) -> String {
    let mut text = lead.to_owned();
    let mut column = lead.len();
    for place in places {
        let entry = format!(" {},", printable(&place.name));
        column += entry.chars().count();
        if column > LINE_WIDTH {
            text += "\n ";
            column = 1 + entry.chars().count();
        }
        text += &entry;
    }
    text.pop();
    text
}

/// Why a new place was not taken.
pub fn objection(referee: &Referee, failure: &Failure) -> String {
    let letter = referee.last_place().last_letter().to_ascii_uppercase();
    let spelt = |key: &str| {
        let place = referee.dictionary().get(key);
        printable(place.map_or(key, |place| &place.name)).into_owned()
    };
    match failure {
        Failure::Unknown { place } => match nearest(referee, place) {
            Some(near) => format!("That is not in the dictionary. Did you mean {}?", spelt(near)),
            None => "That is not in the dictionary.".into(),
        },
        Failure::Used { place } => format!("{} is already in the sequence.", spelt(place)),
        Failure::WrongLetter { place, .. } => {
            format!("{} does not start with {letter}.", spelt(place))
        }
        _ => format!("Type a place that starts with {letter}, or declare."),
    }
}

/// The key closest in spelling; among equals, one that could be added.
fn nearest<'a>(referee: &'a Referee, typed: &str) -> Option<&'a str> {
    let allowed = (typed.len() / LETTERS_PER_SLIP).clamp(1, MAX_SLIPS);
    let keys = referee.dictionary().places().iter().map(|place| place.key.as_str());
    keys.filter(|key| key.len().abs_diff(typed.len()) <= allowed)
        .map(|key| (strsim::osa_distance(typed, key), key))
        .filter(|&(slips, _)| slips <= allowed)
        .min_by_key(|&(slips, key)| (slips, referee.check_place(key).is_err()))
        .map(|(_, key)| key)
}
