/* Dodge: step aside from falling rocks. The rules alone: main.cpp has the loop and the drawing. */
#ifndef DODGE_H
#define DODGE_H

#include <samerun/game.h>

SR_BEGIN_DECLS

enum {
    WIDTH = 320,
    HEIGHT = 240,
    SIZE = 16,
    PLAYER_Y = HEIGHT - 2 * SIZE,
    ROCK_COUNT = 6
};
enum {
    INPUT_LEFT,
    INPUT_RIGHT
};

SR_STRUCT(dodge, (sr_fx, x), (sr_vec, rocks, ROCK_COUNT), (sr_rng, places));

extern const sr_game dodge_game;

SR_END_DECLS

#endif
