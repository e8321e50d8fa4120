//! The `tank_v1` imports. A module serves most calls by itself, and must give the same answers.

use tank_admission::board::BoardField;
use tank_games::IdleCall;
use tank_games::tank::{Cell, PLAUSIBLE_DIRECTIONS, PLAUSIBLE_ROTATIONS, Shape, Tank, Turn};

use super::canvas::{MAX_LABEL_BYTES, pixels};
use super::player::TankPlayer;
use crate::sandbox::{Call, GameImports, Imports, MEMORY_CALL_FUEL, Player, Result, fault};

impl GameImports for TankPlayer {
    fn define(imports: &mut Imports<Self>) -> Result<()> {
        define_queries(imports)?;
        define_beacons_queries(imports)?;
        define_drawing(imports)?;
        imports.waiting("move", |call, (direction,)| {
            if !PLAUSIBLE_DIRECTIONS.contains(&direction) {
                call.player().idle_call.get_or_insert(IdleCall::Move(direction));
            }
            Ok(serve(call, |player| player.act(|turn| turn.drive(direction))))
        })?;
        imports.waiting("rotateTurret", |call, (rotation,)| {
            if !PLAUSIBLE_ROTATIONS.contains(&rotation) {
                call.player().idle_call.get_or_insert(IdleCall::RotateTurret(rotation));
            }
            Ok(serve(call, |player| player.act(|turn| turn.rotate_turret(rotation))))
        })?;
        imports.waiting("fire", |call, ()| Ok(serve(call, |player| player.act(Turn::fire))))?;
        imports.waiting("wait", |call, ()| Ok(serve(call, TankPlayer::wait)))
    }
}

/// Does `work` on a player that knows all that its module did, and shows the module the result.
#[inline]
fn serve<R>(call: &mut Call<'_, TankPlayer>, work: impl FnOnce(&mut TankPlayer) -> R) -> R {
    let (player, board) = call.host().player_and_board();
    player.catch_up(board.as_ref());
    let result = work(player);
    if let Some(mut board) = board {
        player.show(&mut board);
        board.set(BoardField::Blind, (!player.turn.sees_other()).into());
    }
    result
}

fn turn(call: &mut Call<'_, TankPlayer>) -> Turn {
    serve(call, |player| player.turn)
}

fn seat_of(target: i32) -> Result<usize> {
    match target {
        0 | 1 => Ok(target as usize),
        _ => Err(fault(format!("bad id: there is no target {target}; the targets are 0 and 1"))),
    }
}

fn is_self(turn: Turn, target: i32) -> Result<bool> {
    Ok(seat_of(target)? == turn.seat())
}

fn target(turn: Turn, target: i32) -> Result<Tank> {
    Ok(if is_self(turn, target)? { turn.own() } else { turn.other() })
}

fn define_queries(imports: &mut Imports<TankPlayer>) -> Result<()> {
    imports.plain("id", |call, ()| Ok(turn(call).seat() as i32))?;
    imports.plain("tick", |call, ()| Ok(call.player().tick))?;
    imports.plain("max_ticks", |call, ()| Ok(call.player().instruments.max_ticks))?;
    imports.plain("xcord", |call, ()| Ok(turn(call).own().x))?;
    imports.plain("ycord", |call, ()| Ok(turn(call).own().y))?;
    imports.plain("gunposition", |call, ()| Ok(turn(call).own().gun))?;
    imports.plain("gunslope", |call, ()| Ok(turn(call).own().gun_slope()))?;
    imports.plain("distanceTo", |call, (x, y)| Ok(turn(call).own().distance_to(x, y)))?;
    imports.plain("target_xpos", |call, (id,)| Ok(target(turn(call), id)?.x))?;
    imports.plain("target_ypos", |call, (id,)| Ok(target(turn(call), id)?.y))?;
    imports.plain("target_gunposition", |call, (id,)| Ok(target(turn(call), id)?.gun))?;
    // The match ends with the tick in which a tank is lost, so no running bot sees one.
    imports.plain("target_destroyed", |call, (id,)| target(turn(call), id).map(|_| 0))?;
    imports.plain("target_insight", |call, ()| Ok(i32::from(turn(call).sees_other())))?;
    imports.plain("inrange", |call, (id,)| {
        let turn = turn(call);
        Ok(i32::from(turn.own().in_range(target(turn, id)?)))
    })?;
    imports.plain("insight", |call, (id,)| {
        let turn = turn(call);
        Ok(i32::from(!is_self(turn, id)? && turn.sees_other()))
    })
}

/// None has a shortcut, so a bot that asks is never taken for one in a stalemate.
fn define_beacons_queries(imports: &mut Imports<TankPlayer>) -> Result<()> {
    imports.plain("wall", |call, (column, row)| {
        let walls = call.player().turn.walls();
        Ok(i32::from(Cell::new(column, row).is_none_or(|cell| walls.contains(cell))))
    })?;
    imports.plain("beacon", |call, (column, row)| {
        let instruments = &call.player().instruments;
        Ok(Cell::new(column, row).map_or(0, |cell| instruments.beacon(cell)))
    })?;
    imports.plain("beacon_ticks", |call, ()| Ok(call.player().instruments.beacon_ticks))?;
    imports.plain("score", |call, (id,)| Ok(call.player().instruments.score(seat_of(id)?)))?;
    imports.plain("reloading", |call, (id,)| {
        let player = call.player();
        Ok(player.instruments.reloading(seat_of(id)?, &player.turn))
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
        let (text, host) = call.bytes(pointer, length)?;
        let text = &text[..text.len().min(MAX_LABEL_BYTES)];
        host.player.canvas.draw(host.player.tick, color, || {
            Shape::Label(pixels(x), pixels(y), String::from_utf8_lossy(text).into())
        });
        call.charge(MEMORY_CALL_FUEL)
    })
}
