# Picks the safest of six posts.
import tank

POSTS = [(x, y) for x in (100, 250, 400) for y in (120, 280)]


def badness(post):
    enemy = tank.enemy_position()
    return abs(enemy.distance_to(post) - 190) + 0.5 * tank.distance_to(post)


def maneuver():
    best = min(POSTS, key=badness)
    if tank.distance_to(best) >= 5:
        tank.drive(tank.position().direction_to(best))
    if not tank.enemy_in_sight():
        side = tank.angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()))
        tank.rotate_turret(tank.RIGHT if side < 0 else tank.LEFT)
    tank.fire()
