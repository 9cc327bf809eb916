/* A game for matches in which every input matters, and whose state shows whose each one was. A
 * player scores a point for each press. An honest one steers to their own number plus 1, or to 0,
 * and says only their own number. */
#ifndef TESTS_NET_TAPPER_H
#define TESTS_NET_TAPPER_H

#include <samerun/samerun.h>

enum {
    TAPPER_TAP,
    TAPPER_STEER
};

SR_STRUCT(tapper_player, (i32, presses), (i32, foreign_inputs), (bool, held));
SR_STRUCT(tapper, (u64, mix), (u64, luck), (tapper_player, players, SR_MAX_PLAYERS));

typedef enum tapper_kind {
    TAPPER_SCHEMA,
    TAPPER_HEAP,
    TAPPER_CHANCE,
    TAPPER_LEAKY /* counts its steps in a global, so a rollback changes it */
} tapper_kind;

/* It ends after as many ticks as its parameter "length" says. */
sr_game tapper_game(tapper_kind kind, uint32_t players);

#endif
