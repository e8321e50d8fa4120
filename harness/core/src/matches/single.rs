//! One match.

use tank_arena::{Arena, Bot, MatchSpec, Sandbox};
use tank_games::snark::Cell;
use tank_games::{Game, Replay, Rules, Seed};

use super::fuel_use;
use crate::bots::{self, Source};
use crate::error::{Result, bail, ensure};

pub struct MatchRequest {
    /// By seat. The random bot takes a seat that is left.
    pub bots: Vec<Source>,
    /// Without one, the bots decide.
    pub game: Option<Game>,
    pub rules: Rules,
    pub seed: Seed,
    /// Without one, the seed decides.
    pub solo_start: Option<Cell>,
    pub sandbox: Sandbox,
}

pub fn play(request: &MatchRequest) -> Result<Replay> {
    let (arena, game, bots) = seat_bots(request)?;
    let (seed, bots) = (&request.seed, &Vec::from_iter(&bots));
    fuel_use::record(&arena, MatchSpec { game, seed, bots, snark_at: request.solo_start })
}

pub(super) fn seat_bots(request: &MatchRequest) -> Result<(Arena, Game, Vec<Bot>)> {
    let MatchRequest { rules, solo_start, sandbox, .. } = request;
    let arena = Arena::new(sandbox, rules.clone())?;
    let (game, mut bots) = bots::load_all(&arena, &request.bots, request.game)?;
    if bots.len() < game.seats() {
        bots.extend(bots::opponent(&arena, game, bots::RANDOM)?);
    }
    ensure!(bots.len() == game.seats(), "{game} has one player; give one bot");
    match (solo_start, game.solo(rules)) {
        (Some(_), None) => {
            bail!(invalid: [HidingPlace] " hides the snark, but this is a {game} match; leave it out")
        }
        (Some(cell @ Cell { x, y }), Some(solo)) if !cell.is_on_grid(solo.grid_size) => {
            let last = solo.grid_size - 1;
            bail!(invalid: [HidingPlace] " {x},{y} is off the grid; both numbers must be from 0 to {last}")
        }
        _ => {}
    }
    Ok((arena, game, bots))
}
