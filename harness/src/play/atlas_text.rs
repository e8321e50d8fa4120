//! What Memory Atlas says to people.

use tank_core::text::printable;
use tank_games::atlas::{Action, Dictionary, Failure, Place, Referee, Standing, Status};

const LINE_WIDTH: usize = 78;
/// A suggestion may differ from what was typed by one letter in this many.
const LETTERS_PER_TYPO: usize = 4;
const MAX_TYPOS: usize = 3;

pub(crate) fn instructions(dictionary: &Dictionary, max_places: u32) -> String {
    let mut text = format!(
        "On your turn, recite the whole sequence from memory, then add an unused\n\
         continent, country or state that starts with the last place's last letter.\n\
         Type one place a line, or several. Case, accents and punctuation never matter.\n\
         A wrong recital locks you out until the other player declares. If they are\n\
         out already, it declares for you. Declaring makes your score final, and the\n\
         other plays on to beat it. The higher score wins, at the latest when\n\
         {max_places} places are added. At any prompt, type declare, help or quit.\n\n\
         A place scores the sum of its letters:"
    );
    let mut letters: Vec<char> = ('a'..='z').collect();
    let score = |letter: &char| dictionary.letter_score(*letter);
    letters.sort_by_key(score);
    for group in letters.chunk_by(|a, b| score(a) == score(b)) {
        let listed: String = group.iter().flat_map(|l| [' ', l.to_ascii_uppercase()]).collect();
        text += &format!("\n  {:>2} for{listed}", score(&group[0]));
    }
    text
}

pub(crate) fn scores(names: &[String; 2], standing: Standing) -> String {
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
pub(crate) fn list<'a>(lead: &str, places: impl Iterator<Item = &'a Place>) -> String {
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

/// The referee knows only keys, such as `newzealand`. A person is told both names as they are written.
pub(crate) fn wrong_recital(referee: &Referee, action: &Action, typed: &str) -> Option<String> {
    let Action::Fail(Failure::WrongRecital { position, expected, .. }) = action else {
        return None;
    };
    let [typed, name] = [typed, &referee.dictionary().get(expected)?.name].map(printable);
    Some(format!("recited \"{typed}\" as place {position}, which is \"{name}\""))
}

/// Why a new place was not taken.
pub(crate) fn objection(referee: &Referee, failure: &Failure) -> String {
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

/// The key closest in spelling. Among equals, one that could be added, then one with the same letters.
fn nearest<'a>(referee: &'a Referee, typed: &str) -> Option<&'a str> {
    let dictionary = referee.dictionary();
    let saint = typed.strip_prefix("st").and_then(|rest| dictionary.get(&format!("saint{rest}")));
    if let Some(saint) = saint {
        return Some(&saint.key);
    }
    let allowed = typed.len().div_ceil(LETTERS_PER_TYPO).min(MAX_TYPOS);
    let missing = |key: &str| typed.chars().filter(|&letter| !key.contains(letter)).count();
    let keys = dictionary.places().iter().map(|place| place.key.as_str());
    keys.filter(|key| key.len().abs_diff(typed.len()) <= allowed)
        .map(|key| (strsim::osa_distance(typed, key), key))
        .filter(|&(typos, _)| typos <= allowed)
        .min_by_key(|&(typos, key)| (typos, referee.check_place(key).is_err(), missing(key)))
        .map(|(_, key)| key)
}
