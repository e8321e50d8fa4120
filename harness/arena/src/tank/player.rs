//! One tank's state within a tick, and how that is kept in step with its module's board.

use tank_admission::board::{ASK_HOST, BoardField, FREE};
use tank_games::tank::{ActionResult, Duel, TICK_MILLIS, Turn};
use tank_games::{Game, IdleCall, Repeats, TankRules};

use super::canvas::Canvas;
use super::instruments::Instruments;
use crate::sandbox::{BoardFields, Player, Reply};

pub(crate) struct TankPlayer {
    /// It lacks the actions that the module has taken by itself since [`Self::catch_up`].
    pub turn: Turn,
    /// 0 before play.
    pub tick: u32,
    /// Whether this call of `maneuver` has waited, and taken no action since.
    pub idle_since_wait: bool,
    pub canvas: Canvas,
    pub instruments: Instruments,
    pub repeats: Repeats,
    pub idle_call: Option<IdleCall>,
    /// Whether the bot is paused inside `wait`.
    in_wait: bool,
}

impl TankPlayer {
    pub(crate) fn new(duel: &Duel, seat: usize, rules: &TankRules, recording: bool) -> Self {
        TankPlayer {
            turn: duel.turn(seat),
            tick: 0,
            idle_since_wait: false,
            canvas: Canvas::new(recording),
            instruments: Instruments::new(duel, rules),
            repeats: Repeats::default(),
            idle_call: None,
            in_wait: false,
        }
    }

    #[inline]
    pub(crate) fn begin_tick(&mut self, duel: &Duel, seat: usize, board: Option<BoardFields<'_>>) {
        let (turn, tick) = (duel.turn(seat), duel.ticks() + 1);
        self.instruments.read(duel);
        if let Some(mut board) = board {
            show(&turn, tick, &mut board);
        }
        (self.turn, self.tick) = (turn, tick);
    }

    /// Takes the actions that the board shows. The rules ignore any that is not there, and do not
    /// take one twice.
    #[inline]
    pub(crate) fn catch_up(&mut self, board: Option<&BoardFields<'_>>) {
        if let Some(board) = board {
            let moved = self.turn.drive(board.get(BoardField::Move));
            let rotated = self.turn.rotate_turret(board.get(BoardField::Rotation));
            self.idle_since_wait &= ![moved, rotated].contains(&ActionResult::Taken);
        }
    }

    #[inline]
    pub(crate) fn act(&mut self, action: impl FnOnce(&mut Turn) -> ActionResult) -> Reply<()> {
        match if self.can_pause() { action(&mut self.turn) } else { ActionResult::Ignored } {
            ActionResult::MustWait => {
                let (moved, turned) = (self.turn.has_moved(), self.turn.has_rotated());
                if !self.turn.has_fired() {
                    self.repeats.moves += u32::from(moved && !turned);
                    self.repeats.turns += u32::from(turned && !moved);
                }
                return Reply::Wait;
            }
            ActionResult::Taken => self.idle_since_wait = false,
            ActionResult::Ignored => {}
        }
        Reply::Done(())
    }

    pub(crate) fn wait(&mut self) -> Reply<()> {
        if !self.can_pause() || std::mem::take(&mut self.in_wait) {
            return Reply::Done(());
        }
        (self.in_wait, self.idle_since_wait) = (true, true);
        Reply::Wait
    }
}

impl Player for TankPlayer {
    const GAME: Option<Game> = Some(Game::Tank);

    fn tick(&self) -> u32 {
        self.tick
    }

    fn game_nanos(&self) -> u64 {
        u64::from(self.tick) * TICK_MILLIS * 1_000_000
    }

    #[inline]
    fn can_pause(&self) -> bool {
        self.tick > 0
    }

    fn note_sleep(&mut self, board: Option<&BoardFields<'_>>) {
        self.catch_up(board);
        self.idle_since_wait = true;
    }

    #[inline]
    fn show(&self, board: &mut BoardFields<'_>) {
        show(&self.turn, self.tick, board);
    }
}

#[inline]
fn show(turn: &Turn, tick: u32, board: &mut BoardFields<'_>) {
    let (own, other) = (turn.own(), turn.other());
    let offer = |is_used: bool| if is_used || tick == 0 { ASK_HOST } else { FREE };
    board.set(BoardField::Seat, turn.seat() as i32);
    board.set(BoardField::Tick, tick as i32);
    board.set(BoardField::X, own.x);
    board.set(BoardField::Y, own.y);
    board.set(BoardField::Gun, own.gun);
    board.set(BoardField::OtherX, other.x);
    board.set(BoardField::OtherY, other.y);
    board.set(BoardField::OtherGun, other.gun);
    // A module knows only the field's edges, so it cannot make a move among walls.
    board.set(BoardField::Move, offer(turn.has_moved() || !turn.walls().is_empty()));
    board.set(BoardField::Rotation, offer(turn.has_rotated()));
    board.set(BoardField::Blind, 0);
}
