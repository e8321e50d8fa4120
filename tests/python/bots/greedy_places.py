"""A model solution of Memory Atlas: add the legal place that is worth the most points."""

import atlas

sequence = []


def take_turn():
    sequence.extend(atlas.new_places())
    unused = [place for place in atlas.starting_with(sequence[-1][-1]) if place not in sequence]
    if not unused:
        atlas.declare()
        return
    place = max(unused, key=atlas.points)
    atlas.recite(sequence)
    atlas.add_place(place)
    sequence.append(place)
