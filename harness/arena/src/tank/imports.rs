//! The `tank_v1` imports.

use tank_games::Game;
use tank_games::tank::{ActionResult, Shape, TICK_MILLIS, Tank, Turn};

use super::canvas::{Canvas, MAX_LABEL_BYTES, pixels};
use crate::sandbox::{Call, Imports, MEMORY_CALL_FUEL, Player, Reply, Result, fault};

pub struct TankPlayer {
    pub turn: Turn,
    /// 0 before play.
    pub tick: u32,
    /// Whether this call of `maneuver` has waited, and taken no action since.
    pub idle_since_wait: bool,
    pub canvas: Canvas,
    /// Whether the bot is paused inside `wait`.
    in_wait: bool,
}

impl TankPlayer {
    pub fn new(turn: Turn, recording: bool) -> Self {
        TankPlayer {
            turn,
            tick: 0,
            idle_since_wait: false,
            canvas: Canvas::new(recording),
            in_wait: false,
        }
    }

    #[inline]
    fn is_self(&self, target: i32) -> Result<bool> {
        match target {
            0 | 1 => Ok(target as usize == self.turn.seat()),
            _ => {
                Err(fault(format!("bad id: there is no target {target}; the targets are 0 and 1")))
            }
        }
    }

    #[inline]
    fn target(&self, target: i32) -> Result<Tank> {
        Ok(if self.is_self(target)? { self.turn.own() } else { self.turn.other() })
    }

    #[inline]
    fn act(&mut self, action: impl FnOnce(&mut Turn) -> ActionResult) -> Result<Reply<()>> {
        match if self.can_pause() { action(&mut self.turn) } else { ActionResult::Ignored } {
            ActionResult::MustWait => return Ok(Reply::Wait),
            ActionResult::Taken => self.idle_since_wait = false,
            ActionResult::Ignored => {}
        }
        Ok(Reply::Done(()))
    }

    fn wait(&mut self) -> Reply<()> {
        if !self.can_pause() || std::mem::take(&mut self.in_wait) {
            return Reply::Done(());
        }
        (self.in_wait, self.idle_since_wait) = (true, true);
        Reply::Wait
    }
}

impl Player for TankPlayer {
    const GAME: Game = Game::Tank;

    fn define(imports: &mut Imports<Self>) -> Result<()> {
        define_queries(imports)?;
        define_drawing(imports)?;
        imports.waiting("move", |call, (direction,)| {
            call.player().act(|turn| turn.drive(direction))
        })?;
        imports.waiting("rotateTurret", |call, (rotation,)| {
            call.player().act(|turn| turn.rotate_turret(rotation))
        })?;
        imports.waiting("fire", |call, ()| call.player().act(Turn::fire))?;
        imports.waiting("wait", |call, ()| Ok(call.player().wait()))
    }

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

    fn note_sleep(&mut self) {
        self.idle_since_wait = true;
    }
}

fn define_queries(imports: &mut Imports<TankPlayer>) -> Result<()> {
    imports.plain("id", |call, ()| Ok(call.player().turn.seat() as i32))?;
    imports.plain("tick", |call, ()| Ok(call.player().tick))?;
    imports.plain("xcord", |call, ()| Ok(call.player().turn.own().x))?;
    imports.plain("ycord", |call, ()| Ok(call.player().turn.own().y))?;
    imports.plain("gunposition", |call, ()| Ok(call.player().turn.own().gun))?;
    imports.plain("gunslope", |call, ()| Ok(call.player().turn.own().gun_slope()))?;
    imports.plain("distanceTo", |call, (x, y)| Ok(call.player().turn.own().distance_to(x, y)))?;
    imports.plain("target_xpos", |call, (target,)| Ok(call.player().target(target)?.x))?;
    imports.plain("target_ypos", |call, (target,)| Ok(call.player().target(target)?.y))?;
    imports.plain("target_gunposition", |call, (target,)| Ok(call.player().target(target)?.gun))?;
    // The match ends with the tick in which a tank is lost, so no running bot sees one.
    imports.plain("target_destroyed", |call, (target,)| call.player().target(target).map(|_| 0))?;
    imports.plain("target_insight", |call, ()| Ok(i32::from(call.player().turn.sees_other())))?;
    imports.plain("inrange", |call, (target,)| {
        let player = call.player();
        Ok(i32::from(player.turn.own().in_range(player.target(target)?)))
    })?;
    imports.plain("insight", |call, (target,)| {
        let player = call.player();
        Ok(i32::from(!player.is_self(target)? && player.turn.sees_other()))
    })
}

fn define_drawing(imports: &mut Imports<TankPlayer>) -> Result<()> {
    fn draw(call: &mut Call<'_, TankPlayer>, color: u32, shape: Shape) -> Result<()> {
        let player = call.player();
        player.canvas.draw(player.tick, color, || shape);
        Ok(())
    }
    imports.plain("draw_line", |call, (x1, y1, x2, y2, color)| {
        draw(call, color, Shape::Line(pixels(x1), pixels(y1), pixels(x2), pixels(y2)))
    })?;
    imports.plain("draw_circle", |call, (x, y, radius, color)| {
        draw(call, color, Shape::Circle(pixels(x), pixels(y), pixels(radius).max(0)))
    })?;
    imports.plain("draw_label", |call, (x, y, pointer, length, color)| {
        let (text, player) = call.bytes(pointer, length)?;
        let text = &text[..text.len().min(MAX_LABEL_BYTES)];
        player.canvas.draw(player.tick, color, || {
            Shape::Label(pixels(x), pixels(y), String::from_utf8_lossy(text).into())
        });
        call.charge(MEMORY_CALL_FUEL)
    })
}
