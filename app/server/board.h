/* Boards, and their releases: the build or verifier program of each rules version. */
#ifndef APP_SERVER_BOARD_H
#define APP_SERVER_BOARD_H

#include "server/period.h"
#include "server/store/store.h"

#include <jansson.h>

#define BOARD_NAME_SIZE 64
#define BUILD_HASH_SIZE 65 /* SHA-256 in hex */

/* Release one with board_free, found or not. */
typedef struct board {
    int64_t id;
    char name[BOARD_NAME_SIZE];
    json_t *settings; /* all that follows is read from this, and lasts as long */

    const char *title; /* empty: the game's */
    cycle cycle;
    bool lower_wins, timing, hides_replays;
    json_int_t grace_seconds, max_seconds, max_pause_seconds;
    json_int_t early_seconds, late_seconds, late_percent; /* what timing tolerates */
    json_int_t verify_seconds, verify_memory_mib;         /* 0: the default */
    json_t *params;                                       /* {"name": [min, max]} */
    const char *setup;                                    /* in base64 */
    json_int_t max_setup_bytes;                           /* 0: the setup is fixed */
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
    json_int_t rate; /* 0: not stated */
    json_t *params;  /* the game's: [{"name", "kind", "min", "max", "preset", "unranked"}] */
} release;

/* A board in one period, with the release that is played in it. */
typedef struct season {
    board board;
    release release;
    period period;
} season;

bool board_name_is_valid(const char *name);

/* The settings of a board for which nothing was chosen. */
json_t *board_default_settings(void);

/* Read the struct from its JSON, which they take over. */
bool board_unpack(board *found, json_t *settings);
bool release_unpack(release *found, json_t *spec);

bool board_find(store *db, const char *name, board *found);
bool board_find_id(store *db, int64_t id, board *found);

/* board_find for an operator: a board that is not there fails the transaction. */
bool board_require(store *db, const char *name, board *found);

/* The next board by id, to go through them all from `after_id` 0. */
bool board_find_next(store *db, int64_t after_id, board *found);

bool release_find(store *db, int64_t board_id, int64_t rules, release *found);

/* The release in force at a time; at NEVER_MS, the newest. */
bool release_find_at(store *db, int64_t board_id, int64_t time_ms, release *found);

/* These three fill in the release and the period of `found->board`. The last two fail for a period
 * or rules version that does not exist or has not begun. */
bool season_find_at(store *db, int64_t time_ms, season *found);
bool season_find_named(store *db, const char *period_name, int64_t now_ms, season *found);
bool season_find_rules(store *db, int64_t rules, int64_t time_ms, season *found);

/* When the period and its grace time are over, or NEVER_MS. */
int64_t season_closes_ms(const season *played);

/* Ticks a second that replays must state; 0 where it does not matter. */
int64_t season_rate(const season *played);

const char *season_title(const season *played);

void board_free(board *found);
void release_free(release *found);
void season_free(season *found);

void build_hash(sr_bytes wasm, char hash[BUILD_HASH_SIZE]);

/* A stored build, to be released with file_free; its data is NULL if there is none. */
sr_bytes build_load(store *db, const char *hash);

#endif
