//! One turn of Memory Atlas, for unit tests.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::dictionary::LOADED;
use super::{Atlas, AtlasBot};

/// What a bot answered in [`practice`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Practice {
    /// What it recited.
    pub recital: Vec<String>,
    /// The place that it added, or an empty string.
    pub place: String,
    /// Whether it declared.
    pub declared: bool,
}

/// Gives `bot` one turn under `cargo test`, and returns its answer without judging it.
///
/// `new_places` is what the bot is told. For its next turn, call this again with the same bot and
/// dictionary. Letters score by the real rule, both players have 0 points, and the opponent is
/// playing. This function does not exist in a `.wasm` build, so call it only from tests.
///
/// ```
/// use tank_sdk::atlas::*;
///
/// struct Hasty;
///
/// impl AtlasBot for Hasty {
///     fn take_turn(&mut self, atlas: &mut Atlas) {
///         let heard = atlas.new_places();
///         atlas.recite(&heard);
///         atlas.add_place(atlas.dictionary().starting_with(heard[0].last_letter())[0]);
///     }
/// }
///
/// let answer = practice(&mut Hasty, &["utah", "peru", "uganda"], &["peru"]);
/// assert_eq!(answer.recital, ["peru"]);
/// assert_eq!(answer.place, "uganda");
/// ```
///
/// # Panics
///
/// If a name has anything but the letters a to z, or a new place is not in `dictionary`.
#[track_caller]
pub fn practice(bot: &mut impl AtlasBot, dictionary: &[&str], new_places: &[&str]) -> Practice {
    for name in dictionary {
        let is_key = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_lowercase());
        assert!(is_key, "write {name:?} in the letters a to z only, like \"newzealand\"");
    }
    for name in new_places {
        assert!(dictionary.contains(name), "add the new place {name:?} to the dictionary");
    }
    TURN.set(Turn {
        dictionary: BTreeSet::from_iter(dictionary).iter().flat_map(|name| [name, "\n"]).collect(),
        new_places: new_places.iter().flat_map(|name| [name, "\n"]).collect(),
        answer: Practice::default(),
    });
    LOADED.set(None);
    crate::host::refuel(1_000_000_000);
    bot.take_turn(&mut Atlas::new());
    TURN.take().answer
}

thread_local!(static TURN: RefCell<Turn> = RefCell::default());

#[derive(Default)]
struct Turn {
    dictionary: String,
    new_places: String,
    answer: Practice,
}

/// The imports of `atlas_v1`.
pub(crate) mod host {
    use super::TURN;

    const MAX_LETTER_SCORE: u32 = 10;

    pub fn dictionary() -> String {
        TURN.with_borrow(|turn| turn.dictionary.clone())
    }

    pub fn letter_score(letter: u32) -> u32 {
        let dictionary = dictionary();
        let count = |letter| dictionary.bytes().filter(|&byte| byte == letter).count();
        let commonest = (b'a'..=b'z').map(count).max().unwrap_or(0);
        let rarity = commonest.checked_div(count(letter as u8));
        rarity.map_or(MAX_LETTER_SCORE, |rarity| MAX_LETTER_SCORE.min(1 + rarity.ilog2()))
    }

    pub fn new_places() -> String {
        TURN.with_borrow(|turn| turn.new_places.clone())
    }

    pub fn id() -> u32 {
        0
    }

    pub fn score(_seat: u32) -> u32 {
        0
    }

    pub fn status(_seat: u32) -> i32 {
        0
    }

    pub fn recite(names: &str) {
        TURN.with_borrow_mut(|turn| turn.answer.recital = names.lines().map(Into::into).collect());
    }

    pub fn add_place(name: &str) {
        TURN.with_borrow_mut(|turn| turn.answer.place = name.into());
    }

    pub fn declare() {
        TURN.with_borrow_mut(|turn| turn.answer.declared = true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Reader;

    impl AtlasBot for Reader {
        fn take_turn(&mut self, atlas: &mut Atlas) {
            let dictionary = atlas.dictionary();
            atlas.recite(dictionary.places().iter().map(|at| format!("{at} {}", at.points())));
            atlas.add_place(format!("{:?}", ['a', 'm', 'z'].map(|c| dictionary.starting_with(c))));
        }
    }

    #[test]
    fn each_practice_loads_its_own_dictionary() {
        let answer = practice(&mut Reader, &["mali", "asia", "alaska", "mali"], &[]);
        assert_eq!(answer.recital, ["alaska 10", "asia 6", "mali 8"]);
        assert_eq!(answer.place, "[[alaska, asia], [mali], []]");
        assert_eq!(practice(&mut Reader, &["peru"], &[]).recital, ["peru 4"]);
    }
}
