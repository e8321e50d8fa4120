//! Looking ahead: play plans out against an imagined enemy, and follow the one that shoots first.
//!
//! A tick's fuel buys only a few imagined fights. So the best plan is kept from tick to tick, and
//! new ones are tried against it only while it does not win.

use tank_sdk::tank::*;

/// How many ticks of a fight are imagined.
const HORIZON: i32 = 60;
const NEW_PLANS_PER_TICK: usize = 2;
/// The worth of the first shot. It dwarfs the ticks that are counted to break ties.
const FIRST_SHOT: i32 = 1_000;

/// Two legs of driving, or standing, and then a charge. The default is to charge at once.
#[derive(Clone, Copy, Default)]
struct Plan {
    legs: [(Option<Direction>, i32); 2],
}

impl Plan {
    fn random() -> Plan {
        let leg = || (Direction::ALL.get(random::below(5)).copied(), random::between(0, 30));
        Plan { legs: [leg(), leg()] }
    }

    /// This tick's move, which is then crossed off.
    fn next_move(&mut self, here: Point, enemy: Point) -> Option<Direction> {
        for (direction, ticks_left) in &mut self.legs {
            if *ticks_left > 0 {
                *ticks_left -= 1;
                return *direction;
            }
        }
        Some(here.direction_to(enemy))
    }

    /// How the plan ends against an enemy that charges and aims. Above 0, we shoot first.
    fn value(mut self, mut us: Pose, mut them: Pose) -> i32 {
        for tick in 0..HORIZON {
            // Each tank aims at where the other stood when the tick began.
            let (here, there) = (us.position, them.position);
            us = after_tick(us, self.next_move(here, there), there);
            them = after_tick(them, Some(there.direction_to(here)), here);
            match (us.sees(there), them.sees(here)) {
                (true, false) => return FIRST_SHOT - tick,
                (true, true) => return -tick,
                (false, true) => return tick - FIRST_SHOT,
                (false, false) => {}
            }
        }
        -HORIZON
    }
}

fn after_tick(pose: Pose, direction: Option<Direction>, target: Point) -> Pose {
    let pose = direction.map_or(pose, |direction| pose.moved(direction));
    aim(pose, target).map_or(pose, |rotation| pose.rotated(rotation))
}

/// The turret step towards `target`, without trigonometry, which would cost too much fuel here.
fn aim(pose: Pose, target: Point) -> Option<Rotation> {
    const TAN_OF_ONE_DEGREE: f64 = 0.017_455;
    let (gun_x, gun_y) = pose.gun_vector();
    let (dx, dy) = (f64::from(target.x - pose.position.x), f64::from(target.y - pose.position.y));
    let (ahead, to_the_left) = (dx * gun_x + dy * gun_y, dx * gun_y - dy * gun_x);
    if to_the_left.abs() <= ahead * TAN_OF_ONE_DEGREE {
        return None;
    }
    Some(if to_the_left > 0.0 { Rotation::Left } else { Rotation::Right })
}

#[derive(Default)]
struct Champion {
    plan: Plan,
}

impl Champion {
    fn improve_plan(&mut self, us: Pose, them: Pose) {
        let mut best = self.plan.value(us, them);
        for attempt in 0..NEW_PLANS_PER_TICK {
            if best > 0 {
                return;
            }
            let plan = if attempt == 0 { Plan::default() } else { Plan::random() };
            let value = plan.value(us, them);
            if value > best {
                (self.plan, best) = (plan, value);
            }
        }
    }
}

impl TankBot for Champion {
    fn maneuver(&mut self, tank: &mut Tank) {
        // A shot in hand is taken before a move can spoil it.
        let fired = tank.enemy_in_sight();
        tank.fire();

        let (us, them) = (tank.pose(), tank.enemy());
        self.improve_plan(us, them);
        if let Some(direction) = self.plan.next_move(us.position, them.position) {
            tank.drive(direction);
        }
        if let Some(rotation) = aim(tank.pose(), them.position) {
            tank.rotate_turret(rotation);
        }
        if !fired {
            tank.fire();
        }
    }
}

tank_bot!(Champion);
