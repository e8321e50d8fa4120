//! Most of the dictionary is provinces that few people could spell, so a person starts elsewhere.

use anyhow::Result;
use tank_core::contest::fresh_seed;
use tank_games::atlas::{Dictionary, Referee};
use tank_games::{AtlasRules, Seed};

const WELL_KNOWN: &str = "africa argentina asia australia austria belgium brazil canada chile china cuba denmark \
    egypt europe finland france germany greece iceland india indonesia ireland italy japan kenya mexico \
    morocco nepal nigeria norway pakistan peru poland portugal spain sweden thailand vietnam";
/// About one seed in a hundred fits the built-in dictionary. An instructor's may have no such place.
const MAX_TRIES: usize = 5_000;

/// A fresh seed whose game opens with a well-known place, if the dictionary has any.
pub(crate) fn seed_for_people(rules: &AtlasRules) -> Result<Seed> {
    let (dictionary, fresh) = (Dictionary::of(rules)?, fresh_seed()?);
    let opens_well = |seed: &Seed| {
        let referee = Referee::new(rules, dictionary.clone(), seed);
        WELL_KNOWN.split(' ').any(|key| key == referee.last_place().key)
    };
    Ok((0..).map(|number| fresh.series(number)).take(MAX_TRIES).find(opens_well).unwrap_or(fresh))
}
