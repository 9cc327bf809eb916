/* Stored matches, who sat in them, and each board's ratings. */
#ifndef APP_SERVER_STORE_MATCHES_H
#define APP_SERVER_STORE_MATCHES_H

#include "server/boards/board.h"
#include "server/matches/rating.h"

#include <samerun/referee.h>

typedef struct match_entry {
    int64_t id, board, rules, host, started_ms;
    char build[BUILD_HASH_SIZE];
    uint32_t players;
    int64_t player_ids[SR_MAX_PLAYERS];
} match_entry;

/* Stores a match that is about to be played, and gives it an id. */
void match_add(store *db, match_entry *added);

/* `commitment` is SR_COMMITMENT_BYTES long. */
void match_set_commitment(store *db, int64_t id, const uint8_t *commitment);

/* Both return false, and change nothing, unless the match was still being played. */
bool match_set_void(store *db, int64_t id, const char *message);
bool match_set_verified(store *db, int64_t id, const sr_match_result *result, sr_bytes replay);

void match_set_rating(store *db, int64_t id, uint32_t seat, int32_t after, int32_t change);

/* The match as the service gives it, or NULL. */
json_t *match_describe(store *db, int64_t id);

/* A board's matches that are not void, newest first, from before this id; of one player unless
 * that is 0. */
json_t *matches_page(store *db, int64_t board_id, int64_t player_id, int64_t before_id,
                     int64_t limit);

/* The newest verified match of these rules from before this id, or 0. */
int64_t match_find_earlier(store *db, int64_t board_id, int64_t rules, int64_t before_id,
                           int64_t *ticks);

int64_t matches_count(store *db, int64_t board_id);
bool match_has_player(store *db, int64_t id, int64_t player_id);

/* To be released with file_free; its data is NULL if there is none. */
sr_bytes match_load_replay(store *db, int64_t id);

/* The size of the replays of a player's matches since then. */
int64_t matches_bytes_since(store *db, int64_t player_id, int64_t since_ms);

/* Deletes up to `most` of a board's matches, and its ratings once there are none. Returns how many.
 */
int64_t matches_delete_some(store *db, int64_t board_id, int64_t most);

/* A player's place on a board. */
typedef struct rating_entry {
    skill skill;
    int64_t merit; /* by which the board ranks, the highest first */
    int64_t matches, wins;
} rating_entry;

/* Gives a newcomer's, and returns false, if the player has none. */
bool rating_find(store *db, int64_t board_id, int64_t player_id, rating_entry *found);
void rating_save(store *db, int64_t board_id, int64_t player_id, const rating_entry *saved);

/* {"total", "entries": [{"rank", "player", "name", KEY, "matches", "wins"}], "me"}, without banned
 * players. KEY has the merit times `sign`. */
json_t *ratings_page(store *db, int64_t board_id, const char *key, int64_t sign, int64_t me,
                     int64_t offset, int64_t limit);

#endif
