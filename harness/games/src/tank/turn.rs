//! One tank's view of a tick, and the three actions that it has in it.

use super::{Cells, Tank};

/// The move and the turret step of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// 0 north, 1 east, 2 south, 3 west.
    pub(super) direction: Option<u8>,
    /// 1 left, -1 right, 0 none.
    pub(super) rotation: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionResult {
    Taken,
    /// It did nothing and used nothing.
    Ignored,
    /// The action is used up until the next tick.
    MustWait,
}

/// It holds a copy of the other tank, so the order in which seats act cannot matter.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub(super) seat: usize,
    pub(super) own: Tank,
    pub(super) other: Tank,
    pub(super) step: Step,
    pub(super) fired_from: Option<Tank>,
    pub(super) walls: Cells,
    pub(super) gun: Gun,
}

/// What `fire` finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gun {
    /// It fires again in the next tick, so a second shot waits for that.
    NeverReloads,
    Loaded,
    Reloading,
    /// It is reloading, and would have fired otherwise.
    Awaited,
}

impl Turn {
    #[inline]
    pub fn seat(&self) -> usize {
        self.seat
    }

    #[inline]
    pub fn own(&self) -> Tank {
        self.own
    }

    /// The other tank, as it stood when the tick began.
    #[inline]
    pub fn other(&self) -> Tank {
        self.other
    }

    #[inline]
    pub fn sees_other(&self) -> bool {
        self.own.sees_past(self.walls, self.other)
    }

    #[inline]
    pub fn walls(&self) -> Cells {
        self.walls
    }

    /// The move that was asked for, even if a wall stopped it.
    pub fn direction(&self) -> Option<u8> {
        self.step.direction
    }

    pub fn rotation(&self) -> i8 {
        self.step.rotation
    }

    pub fn has_fired(&self) -> bool {
        self.fired_from.is_some()
    }

    #[inline]
    pub fn has_moved(&self) -> bool {
        self.step.direction.is_some()
    }

    #[inline]
    pub fn has_rotated(&self) -> bool {
        self.step.rotation != 0
    }

    /// Waiting for the gun counts, so that `while insight(t) { fire() }` is never a stuck tank.
    pub fn has_acted(&self) -> bool {
        self.has_moved() || self.has_rotated() || self.has_fired() || self.gun == Gun::Awaited
    }

    #[inline]
    pub fn drive(&mut self, direction: i32) -> ActionResult {
        let direction @ 0..=3 = direction else { return ActionResult::Ignored };
        if self.has_moved() {
            return ActionResult::MustWait;
        }
        self.step.direction = Some(direction as u8);
        self.own = self.own.moved(direction as u8, self.walls);
        ActionResult::Taken
    }

    #[inline]
    pub fn rotate_turret(&mut self, rotation: i32) -> ActionResult {
        let rotation @ (1 | -1) = rotation else { return ActionResult::Ignored };
        if self.has_rotated() {
            return ActionResult::MustWait;
        }
        self.step.rotation = rotation as i8;
        self.own = self.own.turned(rotation as i8);
        ActionResult::Taken
    }

    #[inline]
    pub fn fire(&mut self) -> ActionResult {
        if !self.sees_other() {
            return ActionResult::Ignored;
        }
        match (self.gun, self.has_fired()) {
            (Gun::NeverReloads, true) => ActionResult::MustWait,
            (Gun::Loaded, true) => ActionResult::Ignored,
            (Gun::Reloading | Gun::Awaited, _) => {
                self.gun = Gun::Awaited;
                ActionResult::Ignored
            }
            (Gun::NeverReloads | Gun::Loaded, false) => {
                self.fired_from = Some(self.own);
                ActionResult::Taken
            }
        }
    }
}
