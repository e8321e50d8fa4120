"""Run these with `python3 -m unittest`. They need Python on your computer; a match does not."""

import importlib
import unittest

import bot

import tank


class BotTest(unittest.TestCase):
    def setUp(self) -> None:
        # Gives the bot's variables their first values again.
        importlib.reload(bot)

    def test_fires_at_an_enemy_in_front_of_the_gun(self) -> None:
        # A pose is x, y and the gun angle, and 90 points right.
        me, enemy = tank.Pose(200, 200, 90), tank.Pose(300, 200, 90)
        result = tank.practice(bot.maneuver, me, enemy, ticks=1)
        self.assertEqual(result.shots, [1])
