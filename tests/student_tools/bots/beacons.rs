//! Makes every call of the beacons SDK and logs the answers, while it roams, chases and fires.

use tank_sdk::beacons::*;

#[derive(Default)]
pub struct Surveyor;

impl TankBot for Surveyor {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (now, walls) = (tank.tick() as i32, tank.walls());
        let (me, enemy) = (tank.position(), tank.enemy_position());
        let (asked, way) =
            (Cell::new(now % 12 - 1, now / 12 % 10 - 1), Direction::ALL[now as usize % 4]);
        let (moved, next) = (walls.moved(me, way), tank.cell().neighbor(way).center());
        let chase = walls.direction_to(me, enemy);
        let numbers = [
            tank.score(),
            tank.enemy_score(),
            tank.reloading() as i32,
            tank.enemy_reloading() as i32,
            tank.is_wall(asked).into(),
            tank.beacon(asked),
            moved.x,
            moved.y,
            next.x,
            next.y,
            walls.are_between(me, enemy).into(),
            walls.sees(Pose::new(me.x, me.y, tank.gun_angle()), enemy).into(),
            chase as i32,
        ];
        log!("{}", numbers.map(|number| number.to_string()).join(" "));

        assert_eq!((tank.max_ticks(), tank.beacon_ticks()), (1000, 70));
        let fuel = tank.fuel_left();
        assert!(fuel < 10_000_000 && (1..fuel).contains(&tank.fuel_left()));

        tank.drive(if now / 30 % 2 == 0 { chase } else { Direction::ALL[now as usize / 60 % 4] });
        let turn = angle_difference(tank.gun_angle(), tank.bearing_to(enemy));
        tank.rotate_turret(if turn > 0.0 { Rotation::Left } else { Rotation::Right });
        tank.fire();
    }
}

tank_bot!(Surveyor);
