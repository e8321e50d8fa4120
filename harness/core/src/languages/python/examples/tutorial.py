import tank


def aim():
    enemy = tank.enemy_position()
    tank.draw_line(tank.xcord(), tank.ycord(), enemy.x, enemy.y, tank.Color.ORANGE)
    if tank.tick() % 10 == 0:
        print("gun at", tank.gunposition(), "enemy at", round(tank.bearing_to(enemy)))

    if not tank.enemy_in_sight():
        tank.rotateTurret(tank.LEFT)


def maneuver():
    if tank.distance_to(tank.CENTER) > 4:
        direction = tank.position().direction_to(tank.CENTER)
        tank.move(direction)
    aim()
    tank.fire()
