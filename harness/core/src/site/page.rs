//! The site's one page, from a run's results and the replays that it is given.

use std::collections::HashMap;

use serde_json::{Value, json};
use tank_arena::sha256_hex;
use tank_games::Replay;

use super::featured::{FeaturedMatches, Pick};
use super::leaderboard::Leaderboard;
use super::summary;
use crate::error::Result;
use crate::report::html::{self, data_block};
use crate::report::{Audience, ViewerData};

/// What the results and the matches may take together, which leaves room for the rest in 20 MB.
const MAX_DATA_BYTES: usize = 18_000_000;
/// What the matches may take however large the results are.
const MIN_REPLAYS_BYTES: usize = 6_000_000;
/// A larger match is left out, so that a few very long ones do not take all the room.
const MAX_REPLAY_BYTES: usize = 1_000_000;
const MATCH_KEY_DIGITS: usize = 10;

/// A featured match, as the public may see it.
pub(crate) struct PublicReplay {
    pick: Pick,
    listing: Value,
    data: ViewerData,
}

impl PublicReplay {
    pub(crate) fn of(board: &Leaderboard, pick: Pick, mut replay: Replay) -> Self {
        let mut rows: Vec<usize> = [pick.row].into_iter().chain(pick.opponent).collect();
        rows.rotate_left(board.pairing(pick.row, pick.opponent).seat(pick.number));
        for (bot, &row) in replay.bots.iter_mut().zip(&rows) {
            bot.name.clone_from(&board.rows[row].name);
        }
        // A number and the seats together say which of the two names comes first.
        let number = (board.is_solo() || !board.pseudonymous).then_some(pick.number);
        let listing = json!({ "rows": rows, "number": number, "key": match_key(board, pick) });
        PublicReplay { pick, listing, data: ViewerData::of(&replay, Audience::Public) }
    }
}

/// With the two names, this is a match's address. It comes from all that decides the match and from
/// nothing else, so no late entry or new file makes an address lead to another match.
pub(super) fn match_key(board: &Leaderboard, pick: Pick) -> String {
    let (run, pairing) = (board.run, board.pairing(pick.row, pick.opponent));
    let mut files =
        Vec::from_iter([pairing.a].into_iter().chain(pairing.b).map(|bot| &run.bots()[bot].sha256));
    files.rotate_left(pairing.seat(pick.number));
    // A duel has its own seed, and its number would tell the order of the real names.
    let hunt = pick.opponent.is_none().then_some(pick.number);
    let causes = json!([run.engine(), pairing.seed(pick.number), run.rules(), files, hunt]);
    sha256_hex(causes.to_string().as_bytes())[..MATCH_KEY_DIGITS].into()
}

/// Takes the replays in order, until one does not fit.
pub(crate) fn render(
    board: &Leaderboard,
    featured: &FeaturedMatches,
    replays: impl Iterator<Item = Result<PublicReplay>>,
) -> Result<String> {
    let summary = summary::block(board)?;
    let room = MAX_DATA_BYTES.saturating_sub(summary.len()).max(MIN_REPLAYS_BYTES);
    let (mut ids, mut listings, mut blocks) = (HashMap::new(), Vec::new(), String::new());
    for replay in replays {
        let (PublicReplay { pick, listing, data }, id) = (replay?, listings.len());
        let block = data_block(&format!("replay-{id}"), &data)?;
        if block.len() > MAX_REPLAY_BYTES {
            continue;
        }
        if blocks.len() + block.len() > room {
            break;
        }
        ids.insert(pick, id);
        listings.push(listing);
        blocks += &block;
    }
    let id = |pick: &Pick| ids.get(pick).copied();
    let of_bot = |picks: &[Option<Pick>; 3]| picks.map(|pick| id(&pick?));
    let index = json!({
        "replays": listings,
    "length": super::published::length_of(board),
        "programme": Vec::from_iter(featured.programme.iter().filter_map(id)),
        "top": Vec::from_iter(featured.top.iter().filter_map(id)),
        "ofBots": Vec::from_iter(featured.of_bots.iter().map(of_bot)),
    });
    Ok(html::SITE.render("Contest", &(summary + &data_block("featured", &index)? + &blocks)))
}
