//! The tutorial's tank. A cross product says on which side the enemy is.

use tank_sdk::tank::*;

#[derive(Default)]
struct MyTank;

impl TankBot for MyTank {
    fn maneuver(&mut self, tank: &mut Tank) {
        if tank.distance_to(Point::CENTER) > 4.0 {
            let direction = tank.position().direction_to(Point::CENTER);
            tank.drive(direction);
        }
        let (here, tip, enemy) = (tank.position(), tank.gun_tip(), tank.enemy_position());
        let cross = (tip.y - here.y) * (enemy.x - here.x) - (tip.x - here.x) * (enemy.y - here.y);
        tank.rotate_turret(if cross >= 0 { Rotation::Left } else { Rotation::Right });
        tank.fire();
    }
}

tank_bot!(MyTank);
