#include "server/store/matches.h"

#include "common/json.h"
#include "server/boards/run.h"
#include "server/store/sql.h"

#include <math.h>
#include <sodium.h>

/* A skill is stored in these parts of a rating point. */
#define SKILL_PARTS 1000000.0

static const char *const standing_names[] = {"playing", "verified", "void"};

void match_add(store *db, match_entry *added) {
    added->id = SQL_NUMBER(
        db,
        "INSERT INTO matches (board, rules, build, host, started_ms, status, message, commitment,"
        " ticks, digest, bytes) VALUES ($1, $2, $3, $4, $5, $6, '', '', 0, 0, 0) RETURNING id",
        sql_int(added->board), sql_int(added->rules), sql_text(added->build), sql_int(added->host),
        sql_int(added->started_ms), sql_int(SR_MATCH_PENDING));
    for (uint32_t seat = 0; seat < added->players; seat++) {
        SQL(db, "INSERT INTO seats VALUES ($1, $2, $3, 0, 0, 0, 0, 0)", sql_int(added->id),
            sql_int(seat), sql_int(added->player_ids[seat]));
    }
}

void match_set_commitment(store *db, int64_t id, const uint8_t *commitment) {
    char hex[2 * SR_COMMITMENT_BYTES + 1];
    sodium_bin2hex(hex, sizeof hex, commitment, SR_COMMITMENT_BYTES);
    SQL(db, "UPDATE matches SET commitment = $2 WHERE id = $1", sql_int(id), sql_text(hex));
}

bool match_set_void(store *db, int64_t id, const char *message) {
    return SQL(db,
               "UPDATE matches SET status = $3, message = $4 WHERE id = $1 AND status = $2"
               " RETURNING id",
               sql_int(id), sql_int(SR_MATCH_PENDING), sql_int(SR_MATCH_VOID), sql_text(message));
}

bool match_set_verified(store *db, int64_t id, const sr_match_result *result, sr_bytes replay) {
    if (!SQL(db,
             "UPDATE matches SET status = $3, ticks = $4, digest = $5, bytes = $6"
             " WHERE id = $1 AND status = $2 RETURNING id",
             sql_int(id), sql_int(SR_MATCH_PENDING), sql_int(SR_MATCH_VERIFIED),
             sql_int(result->ticks), sql_int((int64_t)result->digest),
             sql_int((int64_t)replay.size))) {
        return false;
    }
    SQL(db, "INSERT INTO match_replays VALUES ($1, $2)", sql_int(id),
        sql_blob(replay.data, replay.size));
    for (uint32_t seat = 0; seat < result->players; seat++) {
        const sr_placing *placing = &result->placings[seat];
        SQL(db,
            "UPDATE seats SET score = $3, place = $4, has_left = $5"
            " WHERE match_id = $1 AND seat = $2",
            sql_int(id), sql_int(seat), sql_int(placing->score), sql_int(placing->place),
            sql_int(placing->left));
    }
    return true;
}

void match_set_rating(store *db, int64_t id, uint32_t seat, int32_t after, int32_t change) {
    SQL(db, "UPDATE seats SET rating = $3, rating_change = $4 WHERE match_id = $1 AND seat = $2",
        sql_int(id), sql_int(seat), sql_int(after), sql_int(change));
}

/* A player who is banned or erased keeps their seat, without a name. */
static json_t *describe_seats(store *db, int64_t id) {
    json_t *seats = json_array();
    for (bool row = SQL(db,
                        "SELECT coalesce(id, 0), coalesce(name, ''), score, place, has_left,"
                        " rating, rating_change FROM seats"
                        " LEFT JOIN players ON id = player AND banned = 0"
                        " WHERE match_id = $1 ORDER BY seat",
                        sql_int(id));
         row; row = store_next(db)) {
        json_array_append_new(
            seats,
            json_pack("{s:I, s:s, s:I, s:I, s:b, s:I, s:I}", "player", (json_int_t)store_int(db, 0),
                      "name", store_text(db, 1), "score", (json_int_t)store_int(db, 2), "place",
                      (json_int_t)store_int(db, 3), "left", store_int(db, 4) != 0, "rating",
                      (json_int_t)store_int(db, 5), "rating_change", (json_int_t)store_int(db, 6)));
    }
    return seats;
}

json_t *match_describe(store *db, int64_t id) {
    if (!SQL(db,
             "SELECT name, rules, build, started_ms, status, message, commitment, ticks, digest"
             " FROM matches JOIN boards ON boards.id = board WHERE matches.id = $1",
             sql_int(id))) {
        return NULL;
    }
    json_t *json = json_pack(
        "{s:I, s:s, s:I, s:o, s:I, s:s, s:s, s:s, s:I, s:o}", "id", (json_int_t)id, "board",
        store_text(db, 0), "rules", (json_int_t)store_int(db, 1), "build",
        json_of_build_path(store_text(db, 2)), "started_ms", (json_int_t)store_int(db, 3), "status",
        standing_names[(uint64_t)store_int(db, 4) % 3], "message", store_text(db, 5), "commitment",
        store_text(db, 6), "ticks", (json_int_t)store_int(db, 7), "digest",
        json_of_digest((uint64_t)store_int(db, 8)));
    json_object_set_new(json, "players", describe_seats(db, id));
    return json;
}

json_t *matches_page(store *db, int64_t board_id, int64_t player_id, int64_t before_id,
                     int64_t limit) {
#define PAGE "board = $1 AND status <> $2 AND id < $3"
    json_t *page = json_array();
    for (bool row = SQL(db,
                        player_id ? "SELECT id FROM seats JOIN matches ON id = match_id WHERE " PAGE
                                    " AND player = $5 ORDER BY match_id DESC LIMIT $4"
                                  : "SELECT id FROM matches WHERE " PAGE
                                    " AND $5 = 0 ORDER BY id DESC LIMIT $4",
                        sql_int(board_id), sql_int(SR_MATCH_VOID), sql_int(before_id),
                        sql_int(limit), sql_int(player_id));
         row; row = store_next(db)) {
        json_array_append_new(page, json_integer(store_int(db, 0)));
    }
    for (size_t i = 0; i < json_array_size(page); i++) {
        json_array_set_new(page, i,
                           match_describe(db, json_integer_value(json_array_get(page, i))));
    }
    return page;
}

int64_t match_find_earlier(store *db, int64_t board_id, int64_t rules, int64_t before_id,
                           int64_t *ticks) {
    int64_t id = SQL_NUMBER(db,
                            "SELECT id, ticks FROM matches WHERE board = $1 AND rules = $2"
                            " AND id < $3 AND status = $4 ORDER BY id DESC LIMIT 1",
                            sql_int(board_id), sql_int(rules), sql_int(before_id),
                            sql_int(SR_MATCH_VERIFIED));
    *ticks = id ? store_int(db, 1) : 0;
    return id;
}

int64_t matches_count(store *db, int64_t board_id) {
    return SQL_NUMBER(db, "SELECT count(*) FROM matches WHERE board = $1", sql_int(board_id));
}

bool match_has_player(store *db, int64_t id, int64_t player_id) {
    return SQL(db, "SELECT seat FROM seats WHERE match_id = $1 AND player = $2", sql_int(id),
               sql_int(player_id));
}

sr_bytes match_load_replay(store *db, int64_t id) {
    return SQL(db, "SELECT replay FROM match_replays WHERE match_id = $1", sql_int(id))
               ? store_copy_blob(db, 0)
               : (sr_bytes){0};
}

int64_t matches_bytes_since(store *db, int64_t player_id, int64_t since_ms) {
    return SQL_NUMBER(db,
                      "SELECT CAST(coalesce(sum(bytes), 0) AS BIGINT) FROM seats"
                      " JOIN matches ON id = match_id WHERE player = $1 AND started_ms >= $2",
                      sql_int(player_id), sql_int(since_ms));
}

int64_t matches_delete_some(store *db, int64_t board_id, int64_t most) {
#define SOME "(SELECT id FROM matches WHERE board = $1 ORDER BY id LIMIT $2)"
    static const char *const deletions[] = {
        "DELETE FROM seats WHERE match_id IN " SOME,
        "DELETE FROM match_replays WHERE match_id IN " SOME,
        "DELETE FROM matches WHERE id IN " SOME,
    };
    int64_t count =
        SQL_NUMBER(db, "SELECT count(*) FROM " SOME " chosen", sql_int(board_id), sql_int(most));
    for (size_t i = 0; count > 0 && i < sizeof deletions / sizeof deletions[0]; i++) {
        SQL(db, deletions[i], sql_int(board_id), sql_int(most));
    }
    if (count == 0) {
        SQL(db, "DELETE FROM ratings WHERE board = $1", sql_int(board_id));
    }
    return count;
}

bool rating_find(store *db, int64_t board_id, int64_t player_id, rating_entry *found) {
    *found = (rating_entry){.skill = skill_of_newcomer()};
    if (!SQL(db,
             "SELECT mean, deviation, merit, matches, wins FROM ratings"
             " WHERE board = $1 AND player = $2",
             sql_int(board_id), sql_int(player_id))) {
        return false;
    }
    *found = (rating_entry){
        {(double)store_int(db, 0) / SKILL_PARTS, (double)store_int(db, 1) / SKILL_PARTS},
        store_int(db, 2),
        store_int(db, 3),
        store_int(db, 4)};
    return true;
}

void rating_save(store *db, int64_t board_id, int64_t player_id, const rating_entry *saved) {
    SQL(db,
        "INSERT INTO ratings VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (board, player)"
        " DO UPDATE SET mean = $3, deviation = $4, merit = $5, matches = $6, wins = $7",
        sql_int(board_id), sql_int(player_id), sql_int(llround(saved->skill.mean * SKILL_PARTS)),
        sql_int(llround(saved->skill.deviation * SKILL_PARTS)), sql_int(saved->merit),
        sql_int(saved->matches), sql_int(saved->wins));
}

#define RANKED " FROM ratings JOIN players ON id = player WHERE board = $1 AND banned = 0"
#define ENTRIES "SELECT player, name, merit, matches, wins" RANKED

static json_t *describe_rating(store *db, const char *key, int64_t sign, int64_t rank) {
    return json_pack("{s:I, s:I, s:s, s:I, s:I, s:I}", "rank", (json_int_t)rank, "player",
                     (json_int_t)store_int(db, 0), "name", store_text(db, 1), key,
                     (json_int_t)sign * store_int(db, 2), "matches", (json_int_t)store_int(db, 3),
                     "wins", (json_int_t)store_int(db, 4));
}

static json_t *describe_own_rating(store *db, int64_t board_id, const char *key, int64_t sign,
                                   int64_t me) {
    rating_entry own;
    if (!rating_find(db, board_id, me, &own)) {
        return json_null();
    }
    int64_t ahead =
        SQL_NUMBER(db, "SELECT count(*)" RANKED " AND (merit > $2 OR (merit = $2 AND player < $3))",
                   sql_int(board_id), sql_int(own.merit), sql_int(me));
    return SQL(db, ENTRIES " AND player = $2", sql_int(board_id), sql_int(me))
               ? describe_rating(db, key, sign, ahead + 1)
               : json_null();
}

json_t *ratings_page(store *db, int64_t board_id, const char *key, int64_t sign, int64_t me,
                     int64_t offset, int64_t limit) {
    json_t *entries = json_array();
    for (bool row = SQL(db, ENTRIES " ORDER BY merit DESC, player LIMIT $2 OFFSET $3",
                        sql_int(board_id), sql_int(limit), sql_int(offset));
         row; row = store_next(db)) {
        json_array_append_new(entries, describe_rating(db, key, sign, ++offset));
    }
    json_int_t total = SQL_NUMBER(db, "SELECT count(*)" RANKED, sql_int(board_id));
    return json_pack("{s:I, s:o, s:o}", "total", total, "entries", entries, "me",
                     describe_own_rating(db, board_id, key, sign, me));
}
