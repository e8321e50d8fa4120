"""Makes every call of the Python SDK, and logs what tests/fixtures/sdk/tour.rs logs."""

import random

import atlas
import snark
import tank
from tank import EAST, LEFT, NORTH, RIGHT, SOUTH, WEST, Color


def log(*values):
    print(*(str(it).lower() if isinstance(it, bool) else it for it in values))


def maneuver():
    own, other = tank.id(), tank.enemy_seat()
    log(["Black", "Blue"][own], tuple(tank.position()), tank.gunposition())
    log(tuple(tank.enemy_position()), tank.enemy().gun_angle, tank.target_destroyed(other))
    log(tank.inrange(own), tank.insight(own), int(tank.gunslope()))
    log(tank.enemy_in_range(), tank.enemy_in_sight())
    log(int(tank.distanceTo(tank.xcord() + 3, tank.ycord() - 4)))
    log(int(1 + random.random()))
    tank.draw_line(1, 2, 3.2, 3.8, Color.rgb(1, 2, 3))
    tank.draw_circle(5, 6, 7, Color.RED)
    tank.draw_label(8, 9, "héllo", Color.BLUE)

    tank.move(NORTH)
    tank.rotateTurret(LEFT)
    tank.fire()
    tank.move(EAST)
    tank.rotateTurret(LEFT)
    tank.wait()
    tank.move(SOUTH)
    tank.rotateTurret(RIGHT)
    tank.move(WEST)
    tank.move(WEST)
    tank.wait()
    raise Exception(f"the tour ends in tick {tank.tick()}")


def hunt():
    for x, y in zip([5, 4, 4, 4, 5, 6, 6, 6], [4, 4, 5, 6, 6, 6, 5, 4]):
        left = snark.shots_left()
        hint = snark.shoot(x, y)
        log(left, ["South", "", "North"][hint.dy + 1] + ["West", "", "East"][hint.dx + 1])
    snark.shoot(snark.grid_size(), 0)


sequence = []


def take_turn():
    sequence.extend(atlas.new_places())
    log(atlas.id(), atlas.score(), atlas.opponent_score(), atlas.opponent_status().name.title())
    if atlas.score() > 0:
        atlas.declare()
        return
    place = next(it for it in atlas.starting_with(sequence[-1][-1]) if it not in sequence)
    assert place in atlas.dictionary() and atlas.points(place) == sum(
        map(atlas.letter_score, place)
    )
    log(place, atlas.points(place))
    atlas.recite(sequence)
    atlas.add_place(place)
