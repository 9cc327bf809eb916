/* The terms of a run: the parameters and the setup that a board allows, and those that a ticket
 * grants. Values are doubles here, which hold both kinds of parameter exactly. */
#ifndef APP_SERVER_BOARDS_TERMS_H
#define APP_SERVER_BOARDS_TERMS_H

#include "server/boards/board.h"
#include "server/boards/reason.h"

#include <samerun/replay.h>

#define TERMS_HASH_BYTES 16

/* Adds a rule, "NAME=VALUE" or "NAME=MIN..MAX", to a board's `params`. "NAME=" takes it away. */
bool terms_add_rule(json_t *params, const char *text, sr_error *error);

/* Whether the board's rules name parameters of this release, and leave each some value. */
bool terms_check_rules(const board *leaderboard, const release *game, sr_error *error);

/* {"name": {"min", "max", "default"}} for every parameter. */
json_t *terms_describe(const board_period *played);

/* How many a match takes: the game's players, or what its parameter "players" may be, and two at
 * least where two can play. Both are 0 on a board without matches. */
void terms_count_players(const board_period *played, uint32_t *min, uint32_t *max);

/* Grants what a ticket request proposes in its "params" and "setup", and the defaults for the
 * rest. Puts them under those keys in `granted`. */
bool terms_grant(const board_period *played, const json_t *proposal, json_t *granted,
                 uint8_t hash[TERMS_HASH_BYTES], problem *cause);

/* Whether a replay was played on the terms that have this hash. */
bool terms_match(const board_period *played, const sr_header *header,
                 const uint8_t hash[TERMS_HASH_BYTES], problem *cause);

#endif
