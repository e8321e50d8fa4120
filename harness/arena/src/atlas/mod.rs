//! The loop that joins the Atlas rules to bots, and to people in the seats that no bot takes.

mod imports;

use std::sync::Arc;

use anyhow::{Context, Result};
use tank_games::atlas::{Answer, Referee};
use tank_games::{Fault, Outcome, Play, Seed};

use crate::sandbox::{Seat, Stop};
use crate::{Arena, Bot, MatchSpec, Moment, Played, Trace, Watch};
use imports::AtlasPlayer;

/// A match that its caller moves on a turn at a time.
pub struct AtlasMatch {
    referee: Referee,
    /// `None` is a person.
    sides: [Option<Side>; 2],
    faults: Vec<Fault>,
}

struct Side {
    seat: Seat<AtlasPlayer>,
    fuel_left: u64,
}

impl AtlasMatch {
    pub fn start(
        arena: &Arena,
        seed: &Seed,
        bots: [Option<&Bot>; 2],
        recording: bool,
    ) -> Result<Self> {
        let rules = &arena.rules.atlas;
        let referee = Referee::new(rules, Arc::clone(&arena.dictionary), seed);
        let mut this = AtlasMatch { referee, sides: [None, None], faults: Vec::new() };
        arena.engines.make_room(bots);
        for (index, bot) in bots.into_iter().enumerate() {
            let Some(bot) = bot else { continue };
            let player = AtlasPlayer::new(&this.referee, index);
            let (seat, fault) = Seat::start(&arena.engines, bot, index, seed, player, recording)?;
            this.sides[index] = Some(Side { seat, fuel_left: rules.fuel });
            if let Some(fault) = fault {
                this.forfeit(fault);
            }
        }
        Ok(this)
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn is_bot(&self, seat: usize) -> bool {
        self.sides[seat].is_some()
    }

    /// Runs the bot whose turn it is.
    pub fn play_bot(&mut self) -> Result<()> {
        let side =
            self.sides[self.referee.standing().to_play].as_mut().context("it is no bot's turn")?;
        side.seat.player().begin_turn(&self.referee);
        let (stop, left) = side.seat.run(side.fuel_left as i64)?;
        side.seat.end_step(left);
        side.fuel_left = left.max(0) as u64;
        if let Stop::Faulted(fault) = stop {
            self.forfeit(*fault);
        } else {
            self.referee.play(&side.seat.player().take_answer());
        }
        Ok(())
    }

    /// Gives the answer of the person whose turn it is.
    pub fn play_person(&mut self, answer: &Answer) {
        self.referee.play(answer);
    }

    /// Ends it where it stands, so that the thread can use the bots' instances again.
    pub(crate) fn finish(self, arena: &Arena) -> Result<()> {
        let mut sides = self.sides.into_iter().flatten();
        sides.try_for_each(|side| side.seat.finish(&arena.engines).map(drop))
    }

    fn forfeit(&mut self, fault: Fault) {
        self.referee.fault(fault.seat);
        self.faults.push(fault);
    }
}

/// A bot's fuel runs out at the moment `until`, if there is one.
pub(crate) fn play(
    arena: &Arena,
    spec: MatchSpec<'_>,
    recording: bool,
    until: Option<Moment>,
) -> Result<Played> {
    let bots = [0, 1].map(|seat| Some(spec.bots[seat]));
    let mut game = AtlasMatch::start(arena, spec.seed, bots, recording)?;
    if let Some(Moment { seat, fuel, .. }) = until
        && let Some(side) = &mut game.sides[seat]
    {
        (side.seat.host().withheld_fuel, side.fuel_left) = (side.fuel_left - fuel, fuel);
    }
    let (winner, ending) = loop {
        match game.referee.result() {
            Some(result) => break result,
            None => game.play_bot()?,
        }
    };
    let AtlasMatch { referee, sides, faults } = game;
    let used = |side: &Side| arena.rules.atlas.fuel.saturating_sub(side.fuel_left);
    let fuel = sides.each_ref().map(|side| side.as_ref().map_or(0, used));
    let ticks = referee.turns_taken();
    let (overruns, stalls) = Default::default();
    let outcome = Outcome { winner, ending, faults, ticks, overruns, fuel, scores: None, stalls };
    let mut log = Vec::new();
    for side in sides.into_iter().flatten() {
        log.extend(side.seat.finish(&arena.engines)?);
    }
    Ok(Played { outcome, play: recording.then(|| Play::Atlas(referee.into_record())), log })
}

pub(crate) fn trace(arena: &Arena, spec: MatchSpec<'_>, watch: &Watch) -> Result<Trace> {
    let mut game =
        AtlasMatch::start(arena, spec.seed, [0, 1].map(|seat| Some(spec.bots[seat])), false)?;
    game.sides[watch.seat].iter_mut().try_for_each(|side| side.seat.watch(watch))?;
    let (turns, mut turn) = (watch.ticks(), 0);
    while turn < *turns.end() && game.referee.result().is_none() {
        turn += 1;
        if turn == *turns.start() {
            game.sides[watch.seat].iter_mut().for_each(|side| side.seat.begin_looking());
        }
        game.play_bot()?;
    }
    let own = game.sides[watch.seat].take().context("no bot has that seat")?;
    game.finish(arena)?;
    own.seat.into_trace(turn, arena.rules.atlas.fuel.saturating_sub(own.fuel_left))
}
