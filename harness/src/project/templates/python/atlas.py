"""Run these with `python3 -m unittest`. They need Python on your computer; a match does not."""

import importlib
import unittest

import bot

import atlas


class BotTest(unittest.TestCase):
    def setUp(self) -> None:
        # Gives the bot's variables their first values again.
        importlib.reload(bot)

    def test_recites_and_adds_a_place_that_fits(self) -> None:
        answer = atlas.practice(bot.take_turn, ["chad", "peru", "uganda"], new_places=["peru"])
        self.assertEqual((answer.recital, answer.place), (["peru"], "uganda"))
