// A player that remembers the sequence and adds the first place that fits.
// It pays no attention to points. Make it better!
//
// sdk/atlas.h lists all that a player can do.
#include <algorithm>
#include <vector>

#include "atlas.h"

// Global objects are built once, and last for the whole match.
std::vector<const Place *> sequence;
std::vector<const Place *> news(ATLAS_MAX_SEQUENCE);

// Runs in each of your turns: recite and add a place, or declare.
void take_turn() {
    int count = atlas_new_places(news.data(), news.size());
    sequence.insert(sequence.end(), news.begin(), news.begin() + count);
    Places choices = atlas_starting_with(sequence.back()->last_letter);

    for (int i = 0; i < choices.count; i++) {
        const Place *place = &choices.items[i];
        // Is the first unused place really the best one?
        if (std::find(sequence.begin(), sequence.end(), place) == sequence.end()) {
            bot_log("%s scores %d", place->name, place->points);
            atlas_recite(sequence.data(), sequence.size());
            atlas_add_place(place->name);
            sequence.push_back(place);
            return;
        }
    }
    atlas_declare();
}
