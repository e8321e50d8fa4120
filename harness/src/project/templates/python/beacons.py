"""Run these with `python3 -m unittest`. They need Python on your computer; a match does not."""

import importlib
import unittest

import bot

import tank


class BotTest(unittest.TestCase):
    def setUp(self) -> None:
        # Gives the bot's variables their first values again.
        importlib.reload(bot)

    def test_takes_the_beacons_in_the_open(self) -> None:
        # A word is a row of cells: a digit is a beacon, and # is a wall.
        ground = tank.PracticeMap("..5 #.3")
        # A pose is x, y and the gun angle. (25, 25) is the middle of the first cell.
        me, enemy = tank.Pose(25, 25, 90), tank.Pose(475, 375, 90)
        result = tank.practice(bot.maneuver, me, enemy, ticks=50, on=ground)
        self.assertEqual(result.score, 8)
