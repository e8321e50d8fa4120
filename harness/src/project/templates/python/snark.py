"""Run these with `python3 -m unittest`. They need Python on your computer; a match does not."""

import importlib
import unittest

import bot

import snark


class BotTest(unittest.TestCase):
    def setUp(self) -> None:
        # Gives the bot's variables their first values again.
        importlib.reload(bot)

    def test_kills_a_snark_near_the_corner(self) -> None:
        self.assertTrue(snark.practice(bot.hunt, snark=(3, 1)).killed)
