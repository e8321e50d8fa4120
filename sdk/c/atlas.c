#include "atlas.h"

enum {
    LETTERS = 26
};

// Memory is never freed, so one buffer is reused, and doubles when it must.
static char *scratch(size_t size) {
    static char *buffer;
    static size_t capacity;
    if (size >= capacity) {
        capacity = 2 * size + 1;
        buffer = bot_alloc(capacity);
    }
    return buffer;
}

// Turns the line at `*text` into a string, and steps past it.
static char *take_line(char **text) {
    char *line = *text;
    while (**text != '\n') ++*text;
    *(*text)++ = '\0';
    return line;
}

static Places load_dictionary(void) {
    int scores[LETTERS], count = 0;
    for (int letter = 0; letter < LETTERS; letter++) {
        scores[letter] = atlas_letter_score('a' + letter);
    }
    size_t size = atlas_dictionary_bytes(scratch(0), 0);
    char *text = bot_alloc(size);
    atlas_dictionary_bytes(text, size);
    for (size_t i = 0; i < size; i++) count += text[i] == '\n';

    Place *places = bot_alloc((size_t)count * sizeof(Place));
    for (int index = 0; index < count; index++) {
        const char *name = take_line(&text);
        int length = 0, points = 0;
        for (; name[length]; length++) points += scores[name[length] - 'a'];
        places[index] = (Place){name, length, points, index, name[0], name[length - 1]};
    }
    return (Places){places, count};
}

Places atlas_dictionary(void) {
    static Places dictionary;
    if (!dictionary.items) dictionary = load_dictionary();
    return dictionary;
}

// The position of the first place that does not sort before `name`.
static int position_of(const char *name) {
    Places all = atlas_dictionary();
    int low = 0, high = all.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (strcmp(all.items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

Places atlas_starting_with(char letter) {
    int start = position_of((char[]){letter, '\0'});
    int end = position_of((char[]){letter, 'z' + 1, '\0'});
    return (Places){atlas_dictionary().items + start, end - start};
}

const Place *atlas_find(const char *name) {
    Places all = atlas_dictionary();
    int at = position_of(name);
    return at < all.count && strcmp(all.items[at].name, name) == 0 ? &all.items[at] : NULL;
}

int atlas_new_places(const Place **places, int capacity) {
    size_t size = atlas_new_places_bytes(scratch(0), 0);
    char *text = scratch(size), *end = text + size;
    atlas_new_places_bytes(text, size);
    int count = 0;
    for (; text < end; count++) {
        if (count >= capacity) BOT_PANIC("more than %d places are new; make more room", capacity);
        places[count] = atlas_find(take_line(&text));
    }
    return count;
}

void atlas_recite(const Place *const *sequence, int count) {
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        if (!sequence[i]) BOT_PANIC("place %d of the recital is NULL", i);
        size += (size_t)sequence[i]->length + 1;
    }
    char *text = scratch(size), *at = text;
    for (int i = 0; i < count; i++) {
        for (const char *letter = sequence[i]->name; *letter; letter++) *at++ = *letter;
        *at++ = '\n';
    }
    atlas_recite_bytes(text, size);
}

void atlas_add_place(const char *name) {
    atlas_add_place_bytes(name, strlen(name));
}
