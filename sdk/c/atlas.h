// Memory Atlas. Define `void take_turn(void)`; global and static variables last for the match.
//
// On your turn, recite the whole sequence of places and add an unused one that starts with the
// last letter of the last. You are told only what is new, so remembering the sequence is your job.
#ifndef ATLAS_H
#define ATLAS_H

#include "bot.h"

BOT_BEGIN_C

// Plays one turn: recite and add a place, or declare. It is judged when this returns.
BOT_EXPORT("take_turn")
void take_turn(void);

// No contest lets the sequence grow longer than this.
enum {
    ATLAS_MAX_SEQUENCE = 10001
};

// An entry of the dictionary. Each exists once, so pointers to places can be compared with ==.
typedef struct {
    const char *name;  // In the letters a to z only, such as "newzealand".
    int length;        // Of the name.
    int points;        // What adding it scores.
    int index;         // Its position in atlas_dictionary().
    char first_letter; // What the place before it must end with.
    char last_letter;  // What the place after it must start with.
} Place;

// A run of the dictionary, sorted by name: items[0] to items[count - 1].
typedef struct {
    const Place *items;
    int count;
} Places;

// Whether a player still takes turns.
typedef enum {
    STATUS_PLAYING = 0,
    STATUS_LOCKED_OUT = 1, // They failed a turn, and sit out until the other player declares.
    STATUS_DECLARED = 2,   // Their score is final.
} Status;

// Questions

// Every place that may be named, used or not. It is loaded once, so ask as often as you like.
Places atlas_dictionary(void);

// The places whose names start with a lower-case letter.
Places atlas_starting_with(char letter);

// The place with exactly this name, or NULL.
const Place *atlas_find(const char *name);

// Stores the places that others have added since your last turn, oldest first, and returns their
// number. On your first turn the opening place leads. It panics if there are more than `capacity`.
int atlas_new_places(const Place **places, int capacity);

// The points of a letter from 'a' to 'z': 1 to 10, more for rarer ones. Anything else has 0.
BOT_IMPORT("atlas_v1", "letter_score")
int atlas_letter_score(int letter);

// Your seat: 0 if you had the first turn, and otherwise 1. The opponent's is 1 - atlas_id().
BOT_IMPORT("atlas_v1", "id")
int atlas_id(void);

// A seat's points so far.
BOT_IMPORT("atlas_v1", "score")
int atlas_score(int seat);

// Whether a seat still takes turns.
BOT_IMPORT("atlas_v1", "status")
Status atlas_status(int seat);

// Answers. If you call one twice in a turn, the last call counts.

// Recites the sequence so far, from the opening place on, without the place that you add.
void atlas_recite(const Place *const *sequence, int count);

// Names your new place. Remember it: atlas_new_places will not repeat it.
void atlas_add_place(const char *name);

// Makes your score final, whatever else you call in this turn.
BOT_IMPORT("atlas_v1", "declare")
void atlas_declare(void);

// The same as plain text, with "\n" after each name of a list

// Returns the length of the whole dictionary, and writes it if it fits.
BOT_IMPORT("atlas_v1", "dictionary")
size_t atlas_dictionary_bytes(char *buffer, size_t capacity);

// Returns the length of the new places, and writes them if they fit.
BOT_IMPORT("atlas_v1", "new_places")
size_t atlas_new_places_bytes(char *buffer, size_t capacity);

// Recites a list. Case, accents and punctuation do not matter.
BOT_IMPORT("atlas_v1", "recite")
void atlas_recite_bytes(const char *names, size_t length);

// Names your new place. Case, accents and punctuation do not matter.
BOT_IMPORT("atlas_v1", "add_place")
void atlas_add_place_bytes(const char *name, size_t length);

BOT_END_C

#endif
