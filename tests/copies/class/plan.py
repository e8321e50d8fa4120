# A script without maneuver: it takes a post, and then guards it.
import tank


def point_gun():
    goal = tank.bearing_to(tank.enemy_position())
    left = (goal - tank.gunposition()) % 360
    tank.rotateTurret(tank.LEFT if left < 180 else tank.RIGHT)
    tank.fire()


post = (330, 150)
while True:
    while tank.distance_to(post) > 10:
        tank.move(tank.position().direction_to(post))
        point_gun()
    for _ in range(40):
        point_gun()
    post = (500 - post[0], 400 - post[1])
