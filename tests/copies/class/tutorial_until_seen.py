# The tutorial's tank, drawing and all. It turns the shorter way until the enemy is in sight.
import tank


def aim():
    enemy = tank.enemy_position()
    tank.draw_line(tank.xcord(), tank.ycord(), enemy.x, enemy.y, tank.Color.ORANGE)
    if tank.tick() % 10 == 0:
        print("gun at", tank.gunposition(), "enemy at", round(tank.bearing_to(enemy)))

    if not tank.enemy_in_sight():
        difference = tank.angle_difference(tank.gunposition(), tank.bearing_to(enemy))
        if difference < 0:
            tank.rotateTurret(tank.RIGHT)
        else:
            tank.rotateTurret(tank.LEFT)


def maneuver():
    # A move is 4 pixels, so the tank may never stand exactly on the spot.
    if tank.distance_to(tank.CENTER) > 4:
        direction = tank.position().direction_to(tank.CENTER)
        tank.move(direction)
    aim()
    tank.fire()
