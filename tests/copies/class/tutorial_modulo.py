# The tutorial's tank. It works the turn out with a remainder.
import tank


def aim():
    enemy = tank.enemy_position()
    tank.draw_line(tank.xcord(), tank.ycord(), enemy.x, enemy.y, tank.Color.ORANGE)
    gap = (round(tank.bearing_to(enemy)) - tank.gunposition()) % 360
    if gap == 0:
        return
    tank.rotateTurret(tank.LEFT if gap <= 180 else tank.RIGHT)


def maneuver():
    if tank.distance_to(tank.CENTER) > 4:
        direction = tank.position().direction_to(tank.CENTER)
        tank.move(direction)
    aim()
    tank.fire()
