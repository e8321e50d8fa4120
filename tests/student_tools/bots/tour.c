// Makes every call of the C SDK, and logs what tests/fixtures/sdk/tour.rs logs.
#include "atlas.h"
#include "snark.h"
#include "tank.h"

static const char *word(bool truth) {
    return truth ? "true" : "false";
}

void maneuver(void) {
    int own = id(), other = enemy_id();
    Point me = my_position(), enemy = enemy_position();
    bot_log("%s (%d, %d) %d", own == 0 ? "Black" : "Blue", me.x, me.y, gunposition());
    bot_log("(%d, %d) %d %s", enemy.x, enemy.y, target_gunposition(other),
            word(target_destroyed(other)));
    bot_log("%s %s %.0f", word(inrange(own)), word(insight(own)), gunslope());
    bot_log("%s %s\n", word(inrange(other)), word(target_insight()));
    bot_log("%.0f", distanceTo(me.x + 3, me.y - 4));
    bot_log("%d", (int)(1 + bot_random_fraction()));
    draw_line(1, 2, 3, 4, 0x010203);
    draw_circle(5, 6, 7, COLOR_RED);
    draw_label(8, 9, "héllo", COLOR_BLUE);

    move(NORTH);
    rotateTurret(LEFT);
    fire();
    move(EAST);
    rotateTurret(LEFT);
    wait();
    move(SOUTH);
    rotateTurret(RIGHT);
    move(WEST);
    move(WEST);
    wait();
    BOT_PANIC("the tour ends in tick %d", tick());
}

void hunt(void) {
    static const char *const names[3][3] = {
        {"SouthWest", "West", "NorthWest"},
        {"South", "Hit", "North"},
        {"SouthEast", "East", "NorthEast"},
    };
    static const int xs[] = {5, 4, 4, 4, 5, 6, 6, 6}, ys[] = {4, 4, 5, 6, 6, 6, 5, 4};
    for (int i = 0; i < 8; i++) {
        int left = shots_left();
        Hint hint = shoot(xs[i], ys[i]);
        bot_log("%d %s", left, names[hint_dx(hint) + 1][hint_dy(hint) + 1]);
    }
    shoot(grid_size(), 0);
}

void take_turn(void) {
    static const Place *sequence[8];
    static int length;
    length += atlas_new_places(sequence + length, 8 - length);
    int own = atlas_id(), score = atlas_score(own);
    bot_log("%d %d %d %s", own, score, atlas_score(1 - own),
            atlas_status(1 - own) == STATUS_PLAYING ? "Playing" : "Out");
    if (score > 0) {
        atlas_declare();
        return;
    }
    BOT_ASSERT(!atlas_find("zzzz") && !atlas_find("per") && atlas_find("peru")->length == 4);
    const Place *place = atlas_starting_with(sequence[length - 1]->last_letter).items;
    while (place == sequence[0] || place == sequence[1]) place++;
    bot_log("%s %d", place->name, place->points);
    atlas_recite(sequence, length);
    atlas_add_place(place->name);
}
