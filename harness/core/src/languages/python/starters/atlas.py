"""A player that remembers the sequence and adds the first place that fits.

It pays no attention to points. Make it better!
Type `atlas.` in your editor to see all that a player can do.
"""

import atlas

# Variables up here last for the whole match.
sequence: list[str] = []


def take_turn() -> None:
    """Runs in each of your turns: recite and add a place, or declare."""
    sequence.extend(atlas.new_places())
    last_letter = sequence[-1][-1]

    for place in atlas.starting_with(last_letter):
        # Is the first unused place really the best one?
        if place not in sequence:
            print(f"{place} scores {atlas.points(place)}")
            atlas.recite(sequence)
            atlas.add_place(place)
            sequence.append(place)
            return
    atlas.declare()
