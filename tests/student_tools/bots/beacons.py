"""Does and logs what beacons.rs does, with the Python SDK."""

import functools

import tank

get_walls = functools.cache(tank.walls)


def maneuver():
    now, walls = tank.tick(), get_walls()
    asked = tank.Cell(now % 12 - 1, now // 12 % 10 - 1)
    me, enemy = tank.position(), tank.enemy_position()
    chase = walls.direction_to(me, enemy)
    assert (asked in walls) == tank.wall(*asked)
    assert (tank.max_ticks(), tank.beacon_ticks()) == (1000, 70)
    assert 10_000_000 > tank.fuel_left() > tank.fuel_left() > 0
    print(
        tank.score(),
        tank.enemy_score(),
        tank.reloading(),
        tank.enemy_reloading(),
        int(tank.wall(*asked)),
        tank.beacon(*asked),
        *walls.moved(me, now % 4),
        *tank.cell().neighbor(now % 4).center(),
        int(walls.are_between(me, enemy)),
        int(walls.sees(tank.pose(), enemy)),
        chase,
    )

    tank.move(chase if now // 30 % 2 == 0 else now // 60 % 4)
    turn = tank.angle_difference(tank.gunposition(), tank.bearing_to(enemy))
    tank.rotateTurret(tank.LEFT if turn > 0 else tank.RIGHT)
    tank.fire()
