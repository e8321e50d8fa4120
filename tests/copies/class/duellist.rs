//! Counts the ticks that each gun needs, and attacks only with a lead.

use tank_sdk::tank::*;

#[derive(Default)]
struct Duellist;

impl TankBot for Duellist {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (me, foe) = (tank.pose(), tank.enemy());
        let mine = angle_difference(me.gun_angle, me.position.bearing_to(foe.position));
        let theirs = angle_difference(foe.gun_angle, foe.position.bearing_to(me.position));
        let lead = (theirs.abs() - mine.abs()) / 2.0;
        let towards = me.position.direction_to(foe.position);
        if lead > 8.0 {
            tank.drive(towards);
        } else if tank.distance_to(foe.position) < 260.0 {
            tank.drive(towards.opposite());
        }
        if mine.abs() > 1.0 {
            tank.rotate_turret(if mine > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

tank_bot!(Duellist);
