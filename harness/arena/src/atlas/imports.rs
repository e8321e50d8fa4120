//! The `atlas_v1` imports.

use std::sync::Arc;

use tank_games::Game;
use tank_games::atlas::{Answer, Dictionary, Referee, Standing};

use crate::sandbox::{
    COPIED_BYTES_PER_FUEL, Call, GameImports, Imports, MEMORY_CALL_FUEL, Player, Result, fault,
};

const FOLD_FUEL_PER_ASCII_BYTE: u64 = 4;
/// For every byte of a text that needs the Unicode tables.
const FOLD_FUEL_PER_BYTE: u64 = 32;

/// All that a bot's imports can reach. The referee, and with it the sequence, is not here.
pub(crate) struct AtlasPlayer {
    seat: usize,
    /// 0 before play.
    turn: u32,
    dictionary: Arc<Dictionary>,
    standing: Standing,
    new_places: String,
    draft: Draft,
}

#[derive(Default)]
struct Draft {
    recital: Vec<u8>,
    place: Vec<u8>,
    declared: bool,
}

impl AtlasPlayer {
    pub(crate) fn new(referee: &Referee, seat: usize) -> Self {
        AtlasPlayer {
            seat,
            turn: 0,
            dictionary: Arc::clone(referee.dictionary()),
            standing: referee.standing(),
            new_places: referee.new_places(seat).to_owned(),
            draft: Draft::default(),
        }
    }

    pub(crate) fn begin_turn(&mut self, referee: &Referee) {
        self.turn = referee.turns_taken() + 1;
        self.standing = referee.standing();
        referee.new_places(self.seat).clone_into(&mut self.new_places);
        self.draft = Draft::default();
    }

    pub(crate) fn take_answer(&mut self) -> Answer {
        let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
        match std::mem::take(&mut self.draft) {
            Draft { declared: true, .. } => Answer::Declare,
            Draft { recital, place, .. } => {
                Answer::Add { recital: text(recital), place: text(place) }
            }
        }
    }
}

impl GameImports for AtlasPlayer {
    fn define(imports: &mut Imports<Self>) -> Result<()> {
        imports.plain("id", |call, ()| Ok(call.player().seat as i32))?;
        imports.plain("score", |call, (id,)| Ok(call.player().standing.scores[seat(id)?]))?;
        imports
            .plain("status", |call, (id,)| Ok(call.player().standing.statuses[seat(id)?] as i32))?;
        imports.plain("letter_score", |call, (code,): (u32,)| {
            let dictionary = &call.player().dictionary;
            Ok(char::from_u32(code).map_or(0, |letter| dictionary.letter_score(letter)))
        })?;
        imports.plain("dictionary", |call, buffer| {
            fill(call, buffer, |bot| bot.dictionary.listing())
        })?;
        imports.plain("new_places", |call, buffer| fill(call, buffer, |bot| &bot.new_places))?;
        imports.plain("recite", |call, text| keep(call, text, |draft| &mut draft.recital))?;
        imports.plain("add_place", |call, text| keep(call, text, |draft| &mut draft.place))?;
        imports.plain("declare", |call, ()| {
            call.player().draft.declared = true;
            Ok(())
        })
    }
}

impl Player for AtlasPlayer {
    const GAME: Option<Game> = Some(Game::Atlas);

    fn tick(&self) -> u32 {
        self.turn
    }
}

fn seat(id: i32) -> Result<usize> {
    match id {
        0 | 1 => Ok(id as usize),
        _ => Err(fault(format!("bad id: there is no seat {id}; the seats are 0 and 1"))),
    }
}

/// Returns a list's length, and writes the list if it fits.
fn fill(
    call: &mut Call<'_, AtlasPlayer>,
    (pointer, capacity): (u32, u32),
    list: fn(&AtlasPlayer) -> &str,
) -> Result<u32> {
    let length = list(call.player()).len() as u32;
    let written = if length <= capacity { length } else { 0 };
    call.charge(MEMORY_CALL_FUEL + u64::from(written) / COPIED_BYTES_PER_FUEL)?;
    if written > 0 {
        let (buffer, host) = call.bytes_to_fill(pointer, written)?;
        buffer.copy_from_slice(list(&host.player).as_bytes());
    }
    Ok(length)
}

/// Keeps a part of the answer. The bot pays now for the folding that the referee does later,
/// so one that cannot pay faults before it is done.
fn keep(
    call: &mut Call<'_, AtlasPlayer>,
    (pointer, length): (u32, u32),
    part: fn(&mut Draft) -> &mut Vec<u8>,
) -> Result<()> {
    let (text, host) = call.bytes(pointer, length)?;
    let rate = if text.is_ascii() { FOLD_FUEL_PER_ASCII_BYTE } else { FOLD_FUEL_PER_BYTE };
    text.clone_into(part(&mut host.player.draft));
    call.charge(MEMORY_CALL_FUEL + u64::from(length) * rate)
}
