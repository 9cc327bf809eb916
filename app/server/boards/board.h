/* Boards, and their releases: the build or verifier program of each rules version. */
#ifndef APP_SERVER_BOARDS_BOARD_H
#define APP_SERVER_BOARDS_BOARD_H

#include "server/boards/period.h"
#include "server/store/store.h"

#include <jansson.h>
#include <samerun/progress.h>

#define BOARD_NAME_SIZE 64
#define BUILD_HASH_SIZE 65 /* SHA-256 in hex */

/* Release one with board_free, found or not. */
typedef struct board {
    int64_t id;
    char name[BOARD_NAME_SIZE];
    json_t *settings; /* all that follows is read from this, and lasts as long */

    const char *title; /* empty: the game's */
    cycle cycle;
    bool lower_wins, timing, hides_replays, confines_verifier;
    json_int_t grace_seconds, max_seconds;
    json_int_t early_seconds; /* with `pace`, what timing tolerates */
    sr_pace_limits pace;
    json_int_t verify_seconds, verify_memory_mib; /* 0: the default */
    json_int_t attempts;        /* tickets for a player in a period; 0: any number */
    json_t *params;             /* {"name": [min, max]} */
    const char *setup;          /* in base64 */
    json_int_t max_setup_bytes; /* 0: the setup is fixed */
} board;

/* Release one with release_free, found or not. */
typedef struct release {
    int64_t rules; /* 0: whichever the verifier program accepts */
    int64_t starts_ms;
    int64_t ends_ms; /* when the next one starts, or NEVER_MS */
    json_t *spec;    /* all that follows is read from this, and lasts as long */

    const char *build;    /* the hash of its .wasm; empty with a verifier */
    const char *verifier; /* the operator's program; empty with a build */
    const char *game;     /* empty: whichever the verifier program accepts */
    const char *title, *help;
    json_int_t rate;    /* 0: not stated */
    json_t *params;     /* the game's: [{"name", "kind", "min", "max", "preset", "unranked"}] */
    json_int_t players; /* the most in a match; 0 for a game that has no matches */
    bool has_chance;    /* so it is played in matches alone */
} release;

/* A board in one period, with the release that is played in it. */
typedef struct board_period {
    board board;
    release release;
    period period;
} board_period;

bool board_name_is_valid(const char *name);

/* The settings of a board for which nothing was chosen. */
json_t *board_default_settings(void);

/* Read the struct from its JSON, which they take over. */
bool board_unpack(board *found, json_t *settings);
bool release_unpack(release *found, json_t *spec);

/* These three fill in the release and the period of `found->board`. The last two fail for a period
 * or rules version that does not exist or has not begun. */
bool board_period_find_at(store *db, int64_t time_ms, board_period *found);
bool board_period_find_named(store *db, const char *period_name, int64_t now_ms,
                             board_period *found);
bool board_period_find_rules(store *db, int64_t rules, int64_t time_ms, board_period *found);

/* When the period and its grace time are over, or NEVER_MS. */
int64_t board_period_closes_ms(const board_period *played);

/* Whether anyone may have the replays of the period's verified runs. */
bool board_period_shows_replays(const board_period *played, int64_t now_ms);

/* Ticks a second that replays must state; 0 where it does not matter. */
int64_t board_period_rate(const board_period *played);

const char *board_period_title(const board_period *played);

void board_free(board *found);
void release_free(release *found);
void board_period_free(board_period *found);

void build_hash(sr_bytes wasm, char hash[BUILD_HASH_SIZE]);

#endif
