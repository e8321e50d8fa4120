"""Logs the SDK's geometry for random points at every gun angle, as whole numbers."""

from random import randint

from tank import Point, Pose, angle_difference


def hunt():
    for angle in range(-360, 720):
        here = Point(randint(15, 485), randint(15, 385))
        reach = 200 if angle % 2 else 16
        to = Point(here.x + randint(-reach, reach), here.y + randint(-reach, reach))
        pose = Pose(*here, angle)
        whole = [
            *here,
            *to,
            angle,
            int(pose.sees(to)),
            *pose.gun_tip(),
            *here.moved(here.direction_to(to)),
        ]
        real = [here.distance_to(to), here.bearing_to(to), angle_difference(angle, to.x)]
        print(*whole, *(int(it * 1e9) for it in real))
