//! Which game a class plays, and whether the rules suit its bots. Nothing is compiled for this.

use rayon::prelude::*;
use tank_arena::Arena;
use tank_games::Game;

use super::Entry;
use super::choice::MAX_FILES_TRIED;
use crate::bots::{self, BotFile};
use crate::contest::Contest;
use crate::error::{Result, ensure};

fn files(entry: &Entry) -> impl Iterator<Item = BotFile> {
    entry.files().take(MAX_FILES_TRIED).filter_map(|file| (file.read)().ok())
}

/// The contest's game, or else the one that most entries play.
pub(crate) fn game_of(arena: &Arena, entries: &[Entry], contest: &Contest) -> Result<Game> {
    let game = contest.game.map_or_else(|| most_played(arena, entries), Ok)?;
    if game.info().is_real_time && !contest.has_chosen_rules && !contest.rules.tank.has_map() {
        let asks_for_map = |entry| {
            let mut files = files(entry).peekable();
            files.peek().is_some().then(|| files.any(|file| bots::needs_map(&file)))
        };
        let answers: Vec<bool> =
            arena.in_parallel(|| entries.par_iter().filter_map(asks_for_map).collect());
        let (asking, all) = (answers.iter().filter(|&&asks| asks).count(), answers.len());
        // One stray bot must not stop a class.
        ensure!(
            2 * asking < all || asking == 0 || (asking == 1 && all > 1),
            invalid: "{asking} of the {all} bots look for walls or beacons, and the default rules have none; give the lab's contest file to " [ContestFile] ", or choose with " [Preset = "beacons"] " or " [Preset = "classic"]
        );
    }
    Ok(game)
}

fn most_played(arena: &Arena, entries: &[Entry]) -> Result<Game> {
    let games_of =
        |entry| Vec::from_iter(files(entry).flat_map(|file| bots::games_of(&file, arena.rules())));
    let played: Vec<_> = arena.in_parallel(|| entries.par_iter().map(games_of).collect());
    let count = |game: &Game| played.iter().filter(|games| games.contains(game)).count();
    let most = Game::ALL.iter().map(count).max().unwrap_or(0);
    let games = Vec::from_iter(Game::ALL.into_iter().filter(|game| count(game) == most));
    ensure!(
        most == 0 || games.len() == 1,
        invalid: "equally many entries play " [..bots::list_games(&games)] "; choose the game with " [Game]
    );
    Ok(if most == 0 { Game::default() } else { games[0] })
}

/// The only game that one bot plays; failing that, tanks.
pub(crate) fn own_game(arena: &Arena, entry: &Entry) -> Game {
    bots::common_game(files(entry).map(|file| bots::games_of(&file, arena.rules())))
}
