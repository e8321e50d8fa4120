# A state machine: it attacks, or flees for a while.
import tank


class Brain:
    def __init__(self):
        self.fleeing_for = 0

    def danger(self):
        other = tank.enemy()
        at_me = other.position.bearing_to(tank.position())
        return abs(tank.angle_difference(other.gun_angle, at_me)) < 15 and tank.enemy_in_range()

    def steer(self):
        way = tank.position().direction_to(tank.enemy_position())
        if self.danger():
            self.fleeing_for = 10
        if self.fleeing_for > 0:
            self.fleeing_for -= 1
            return way.clockwise()
        return way if tank.distance_to(tank.enemy_position()) > 140 else None


brain = Brain()


def maneuver():
    way = brain.steer()
    if way is not None:
        tank.move(way)
    error = tank.angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()))
    if error > 1:
        tank.rotate_turret(tank.LEFT)
    elif error < -1:
        tank.rotate_turret(tank.RIGHT)
    tank.fire()
