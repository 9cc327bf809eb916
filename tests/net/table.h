/* A referee and its clients, joined by wires without delay, on a clock that the test moves. */
#ifndef TESTS_NET_TABLE_H
#define TESTS_NET_TABLE_H

#include "net/delay_line.h"

#include <samerun/play.h>
#include <samerun/referee.h>

typedef struct guest {
    sr_match *match;
    sr_play *play; /* if it is set, it advances the match */
    sr_peer *peer;
    sr_delay_line inbox;
    bool is_frozen; /* it runs no frames */
} guest;

typedef struct table {
    const sr_game *game;
    sr_referee *referee;
    int64_t now_ns;
    sr_writer replay;
    uint32_t guest_count;
    guest guests[SR_MAX_PLAYERS];
} table;

/* Fills in the descriptor's id and `send`, seats all its players, and runs the countdown. */
void table_open(table *self, sr_referee_desc desc, const char *pilot);
void table_close(table *self);

guest *table_add(table *self, int player, const char *pilot);
void table_drop(table *self, guest *who);

/* Runs sixty frames a second. */
void table_run(table *self, uint32_t ms);

#endif
