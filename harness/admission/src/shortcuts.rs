//! Serves a tank's commonest calls inside its module, from the board, at the same fuel.
//!
//! Whatever a shortcut is not sure of goes to the host, as does every call that has none. The host
//! takes only the direction and the rotation from the board, and applies its own rules to them.
//! Nothing here knows of walls: where there are some, the host keeps moves for itself, and only the
//! host ever says that a tank is in sight.

use std::ops::RangeInclusive;

use tank_games::tank::{
    AIM_TOLERANCE, MOVE_PIXELS, PLAUSIBLE_DIRECTIONS, PLAUSIBLE_ROTATIONS, RANGE, SINE_UNIT,
    TURN_DEGREES, X_BOUNDS, Y_BOUNDS,
};
use wasm_encoder::{BlockType, InstructionSink, ValType};

use crate::abi;
use crate::board::{Board, BoardField, FREE};
use crate::code::{Code, Local};

/// In one module. It bounds what they add to the time of a compile.
pub(crate) const MAX_SHORTCUTS: u32 = 256;

const AXES: [(BoardField, BoardField); 2] =
    [(BoardField::X, BoardField::OtherX), (BoardField::Y, BoardField::OtherY)];
const GIVES_I32: BlockType = BlockType::Result(ValType::I32);

/// A call of an import, with its arguments on the stack.
pub(crate) struct CallSite<'a> {
    pub code: &'a mut Code,
    pub board: Board,
    pub function: u32,
}

impl CallSite<'_> {
    /// Writes a shortcut in place of the call, or else nothing, and says which.
    pub(crate) fn shorten(mut self, import: &abi::Import) -> bool {
        if import.module != abi::TANK {
            return false;
        }
        match import.name {
            "id" => _ = self.get(BoardField::Seat),
            "tick" => self.tick(),
            "xcord" => _ = self.get(BoardField::X),
            "ycord" => _ = self.get(BoardField::Y),
            "gunposition" => _ = self.get(BoardField::Gun),
            "target_xpos" => self.of_target(BoardField::X, BoardField::OtherX),
            "target_ypos" => self.of_target(BoardField::Y, BoardField::OtherY),
            "target_gunposition" => self.of_target(BoardField::Gun, BoardField::OtherGun),
            "target_destroyed" => _ = self.take_target().i32_const(0),
            "inrange" => self.inrange(),
            "insight" => self.insight(),
            "target_insight" => self.target_insight(),
            "distanceTo" => self.distance_to(),
            "move" => self.drive(),
            "rotateTurret" => self.rotate_turret(),
            "fire" => self.fire(),
            _ => return false,
        }
        self.set_to(BoardField::Served, 1);
        true
    }

    fn tick(&mut self) {
        self.set_to(BoardField::TickWasRead, 1);
        self.get(BoardField::Tick);
    }

    fn of_target(&mut self, own: BoardField, other: BoardField) {
        self.take_target();
        self.get(own);
        self.get(other);
        self.target_is_self().select();
    }

    fn inrange(&mut self) {
        self.take_target();
        self.target_is_self();
        self.other_is_in_range().i32_or();
    }

    fn insight(&mut self) {
        self.take_target();
        self.may_see_other().if_(GIVES_I32);
        self.argument();
        self.ask_host().else_().i32_const(0).end();
    }

    fn target_insight(&mut self) {
        self.may_see_other().if_(GIVES_I32);
        self.ask_host().else_().i32_const(0).end();
    }

    fn fire(&mut self) {
        self.may_see_other();
        self.code.if_rarely();
        self.ask_host().end();
    }

    fn distance_to(&mut self) {
        let [x, y, side] = [Local::A, Local::B, Local::F64].map(|local| self.code.local(local));
        self.add().local_set(y).local_set(x);
        for (given, own) in [(x, BoardField::X), (y, BoardField::Y)] {
            self.add().local_get(given).f64_convert_i32_s();
            self.get(own).f64_convert_i32_s().f64_sub().local_tee(side).local_get(side).f64_mul();
        }
        self.add().f64_add().f64_sqrt();
    }

    fn drive(&mut self) {
        self.take_argument().i32_const(4).i32_lt_u();
        self.act(BoardField::Move, PLAUSIBLE_DIRECTIONS, |site| {
            for (field, bounds, forward, back) in
                [(BoardField::X, X_BOUNDS, 1, 3), (BoardField::Y, Y_BOUNDS, 2, 0)]
            {
                site.set(field, |site| {
                    site.argument().i32_const(forward).i32_eq();
                    site.argument().i32_const(back).i32_eq();
                    site.add().i32_sub().i32_const(MOVE_PIXELS).i32_mul();
                    site.get(field).i32_add();
                    site.clamp(*bounds.start(), *bounds.end());
                });
            }
        });
    }

    fn rotate_turret(&mut self) {
        // Only -1 and 1 become 0 or 2.
        self.take_argument().i32_const(1).i32_add().i32_const(!2).i32_and().i32_eqz();
        self.act(BoardField::Rotation, PLAUSIBLE_ROTATIONS, |site| {
            site.set(BoardField::Gun, |site| {
                site.argument().i32_const(TURN_DEGREES).i32_mul().i32_const(360).i32_add();
                site.get(BoardField::Gun).i32_add().i32_const(360).i32_rem_u();
            });
        });
    }

    /// Takes whether the argument is valid from the stack. If not, the action does nothing, and
    /// the host hears of it unless the argument is among the `plausible`.
    fn act(
        &mut self,
        action: BoardField,
        plausible: RangeInclusive<i32>,
        take_effect: impl FnOnce(&mut Self),
    ) {
        self.add().if_(BlockType::Empty);
        self.get(action).i32_const(FREE).i32_ne();
        self.code.if_rarely();
        self.argument();
        self.ask_host().else_();
        self.set(action, |site| _ = site.argument());
        self.set_to(BoardField::Blind, 0);
        take_effect(self);
        self.add().end().else_();
        let (least, most) = plausible.into_inner();
        self.argument().i32_const(least).i32_sub().i32_const(most - least).i32_gt_u();
        self.code.if_rarely();
        self.argument();
        self.ask_host().end().end();
    }

    fn may_see_other(&mut self) -> InstructionSink<'_> {
        self.get(BoardField::Blind).if_(GIVES_I32).i32_const(0).else_();
        self.set(BoardField::Blind, |site| {
            site.other_is_in_range().if_(GIVES_I32);
            site.aim_is_off().else_().i32_const(1).end();
        });
        self.get(BoardField::Blind).i32_eqz().end();
        self.add()
    }

    fn other_is_in_range(&mut self) -> InstructionSink<'_> {
        for (own, other) in AXES {
            self.gap(own, other);
            self.gap(own, other).i32_mul();
        }
        self.add().i32_add().i32_const(RANGE * RANGE).i32_le_s();
        self.add()
    }

    /// Whether the other tank, which is in range, lies too far from the line of the gun.
    fn aim_is_off(&mut self) -> InstructionSink<'_> {
        const TOLERANCE: i32 = AIM_TOLERANCE * SINE_UNIT as i32;
        for ((own, other), degrees_ahead) in AXES.into_iter().zip([90, 0]) {
            let sines = self.board.sines(degrees_ahead);
            self.gap(own, other);
            self.get(BoardField::Gun).i32_const(4).i32_mul().i32_load(sines).i32_mul();
        }
        self.add().i32_sub().i32_const(TOLERANCE).i32_add().i32_const(2 * TOLERANCE).i32_gt_u();
        self.add()
    }

    fn gap(&mut self, own: BoardField, other: BoardField) -> InstructionSink<'_> {
        self.get(other);
        self.get(own).i32_sub();
        self.add()
    }

    fn ask_host(&mut self) -> InstructionSink<'_> {
        self.code.call(self.function)
    }

    fn target_is_self(&mut self) -> InstructionSink<'_> {
        self.argument();
        self.get(BoardField::Seat).i32_eq();
        self.add()
    }

    /// As [`Self::take_argument`], but leaves nothing on the stack. The host faults on a bad id.
    fn take_target(&mut self) -> InstructionSink<'_> {
        self.take_argument().i32_const(1).i32_gt_u();
        self.code.if_rarely();
        self.argument();
        self.ask_host().unreachable().end();
        self.add()
    }

    /// Keeps a copy of the call's one argument for [`Self::argument`].
    fn take_argument(&mut self) -> InstructionSink<'_> {
        let argument = self.code.local(Local::A);
        self.add().local_tee(argument);
        self.add()
    }

    fn argument(&mut self) -> InstructionSink<'_> {
        let argument = self.code.local(Local::A);
        self.add().local_get(argument);
        self.add()
    }

    fn clamp(&mut self, low: i32, high: i32) {
        let value = self.code.local(Local::B);
        let mut code = self.add();
        code.local_tee(value).i32_const(low).local_get(value).i32_const(low).i32_gt_s().select();
        code.local_tee(value).i32_const(high).local_get(value).i32_const(high).i32_lt_s().select();
    }

    fn get(&mut self, field: BoardField) -> InstructionSink<'_> {
        let place = self.board.field(field);
        self.add().i32_const(0).i32_load(place);
        self.add()
    }

    fn set(&mut self, field: BoardField, value: impl FnOnce(&mut Self)) {
        let place = self.board.field(field);
        self.add().i32_const(0);
        value(self);
        self.add().i32_store(place);
    }

    fn set_to(&mut self, field: BoardField, value: i32) {
        self.set(field, |site| _ = site.add().i32_const(value));
    }

    fn add(&mut self) -> InstructionSink<'_> {
        self.code.add()
    }
}
