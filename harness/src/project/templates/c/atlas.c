// A player that remembers the sequence and adds the first place that fits.
// It pays no attention to points. Make it better!
//
// sdk/atlas.h lists all that a player can do.
#include "atlas.h"

// Global variables last for the whole match.
static const Place *sequence[ATLAS_MAX_SEQUENCE];
static int length = 0;

static bool is_used(const Place *place) {
    for (int i = 0; i < length; i++) {
        if (sequence[i] == place) {
            return true;
        }
    }
    return false;
}

// Runs in each of your turns: recite and add a place, or declare.
void take_turn(void) {
    length += atlas_new_places(&sequence[length], ATLAS_MAX_SEQUENCE - length);
    Places choices = atlas_starting_with(sequence[length - 1]->last_letter);

    for (int i = 0; i < choices.count; i++) {
        const Place *place = &choices.items[i];
        // Is the first unused place really the best one?
        if (!is_used(place)) {
            bot_log("%s scores %d", place->name, place->points);
            atlas_recite(sequence, length);
            atlas_add_place(place->name);
            sequence[length++] = place;
            return;
        }
    }
    atlas_declare();
}
