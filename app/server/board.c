#include "server/board.h"

#include "common/json.h"
#include "run/header.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define LATER_RULES_PREFIX "all-rules-"

bool board_name_is_valid(const char *name) {
    size_t length = strlen(name);
    return length > 0 && length < BOARD_NAME_SIZE && strspn(name, NAME_CHARACTERS) == length;
}

json_t *board_default_settings(void) {
    static const char defaults[] =
        "{\"title\": \"\", \"period\": \"daily\", \"order\": \"higher\", \"timing\": \"on\","
        " \"replays\": \"public\", \"grace-seconds\": 1800, \"max-seconds\": 3600,"
        " \"max-pause-seconds\": 300, \"early-seconds\": 3, \"late-seconds\": 30,"
        " \"late-percent\": 125, \"verify-seconds\": 0, \"verify-memory-mib\": 0,"
        " \"params\": {}, \"setup\": \"\", \"max-setup-bytes\": 0}";
    return json_loads(defaults, 0, NULL);
}

static bool setting_is(const board *found, const char *key, const char *value) {
    return strcmp(json_text_at(found->settings, key), value) == 0;
}

bool board_unpack(board *found, json_t *settings) {
    found->settings = settings;
    found->cycle = CYCLE_DAILY;
    for (cycle every = CYCLE_DAILY; cycle_names[every]; every++) {
        if (setting_is(found, "period", cycle_names[every])) {
            found->cycle = every;
        }
    }
    found->lower_wins = setting_is(found, "order", "lower");
    found->timing = setting_is(found, "timing", "on");
    found->hides_replays = setting_is(found, "replays", "after");
    found->grace_seconds = json_integer_at(settings, "grace-seconds");
    found->max_seconds = json_integer_at(settings, "max-seconds");
    found->max_pause_seconds = json_integer_at(settings, "max-pause-seconds");
    found->early_seconds = json_integer_at(settings, "early-seconds");
    found->late_seconds = json_integer_at(settings, "late-seconds");
    found->late_percent = json_integer_at(settings, "late-percent");
    found->verify_seconds = json_integer_at(settings, "verify-seconds");
    found->verify_memory_mib = json_integer_at(settings, "verify-memory-mib");
    found->max_setup_bytes = json_integer_at(settings, "max-setup-bytes");
    return json_unpack(settings, "{s:s, s:o, s:s}", "title", &found->title, "params",
                       &found->params, "setup", &found->setup) == 0;
}

bool release_unpack(release *found, json_t *spec) {
    found->spec = spec;
    return json_unpack(spec, "{s:s, s:s, s:s, s:s, s:s, s:I, s:o}", "build", &found->build,
                       "verifier", &found->verifier, "game", &found->game, "title", &found->title,
                       "help", &found->help, "rate", &found->rate, "params", &found->params) == 0;
}

#define SELECT_BOARD "SELECT id, name, settings FROM boards WHERE "

static bool read_board(store *db, bool row, board *found) {
    *found = (board){0};
    if (!row) {
        return false;
    }
    found->id = store_int(db, 0);
    store_copy_text(db, 1, found->name, sizeof found->name);
    return board_unpack(found, json_loads(store_text(db, 2), 0, NULL)) ||
           store_fail(db, "the settings of board %s cannot be read", found->name);
}

bool board_find(store *db, const char *name, board *found) {
    bool row = board_name_is_valid(name) && SQL(db, SELECT_BOARD "name = $1", sql_text(name));
    return read_board(db, row, found);
}

bool board_require(store *db, const char *name, board *found) {
    return board_find(db, name, found) ||
           store_fail(db, "there is no board \"%s\"; `samerun board list` names them", name);
}

bool board_find_id(store *db, int64_t id, board *found) {
    return read_board(db, SQL(db, SELECT_BOARD "id = $1", sql_int(id)), found);
}

bool board_find_next(store *db, int64_t after_id, board *found) {
    bool row = SQL(db, SELECT_BOARD "id > $1 ORDER BY id LIMIT 1", sql_int(after_id));
    return read_board(db, row, found);
}

#define SELECT_RELEASE                                                                             \
    "SELECT rules, starts_ms, spec, coalesce((SELECT min(later.starts_ms) FROM releases later"     \
    " WHERE later.board = $1 AND later.rules > releases.rules), $3)"                               \
    " FROM releases WHERE board = $1 AND "

static bool query_release(store *db, const char *sql, int64_t board_id, int64_t value,
                          release *found) {
    *found = (release){0};
    if (!SQL(db, sql, sql_int(board_id), sql_int(value), sql_int(NEVER_MS))) {
        return false;
    }
    found->rules = store_int(db, 0);
    found->starts_ms = store_int(db, 1);
    found->ends_ms = store_int(db, 3);
    return release_unpack(found, json_loads(store_text(db, 2), 0, NULL)) ||
           store_fail(db, "a release of board %lld cannot be read", (long long)board_id);
}

bool release_find(store *db, int64_t board_id, int64_t rules, release *found) {
    return query_release(db, SELECT_RELEASE "rules = $2", board_id, rules, found);
}

bool release_find_at(store *db, int64_t board_id, int64_t time_ms, release *found) {
    return query_release(db, SELECT_RELEASE "starts_ms <= $2 ORDER BY rules DESC LIMIT 1", board_id,
                         time_ms, found);
}

/* An all-time board has no next period to wait for, so each of its releases is one. The first
 * release of any board starts at time 0. */
static void set_period(season *found, int64_t time_ms) {
    found->period = period_at(found->board.cycle, time_ms);
    if (found->board.cycle == CYCLE_ALL) {
        found->period.start_ms = found->release.starts_ms;
        found->period.end_ms = found->release.ends_ms;
        if (found->release.starts_ms > 0) {
            snprintf(found->period.name, sizeof found->period.name, LATER_RULES_PREFIX "%lld",
                     (long long)found->release.rules);
        }
    }
}

bool season_find_at(store *db, int64_t time_ms, season *found) {
    if (!release_find_at(db, found->board.id, time_ms, &found->release)) {
        return store_fail(db, "board %s has no release", found->board.name);
    }
    set_period(found, time_ms);
    return true;
}

bool season_find_rules(store *db, int64_t rules, int64_t time_ms, season *found) {
    if (!release_find(db, found->board.id, rules, &found->release)) {
        return false;
    }
    set_period(found, time_ms);
    return found->release.starts_ms <= time_ms;
}

bool season_find_named(store *db, const char *period_name, int64_t now_ms, season *found) {
    if (found->board.cycle != CYCLE_ALL) {
        period named;
        return period_named(found->board.cycle, period_name, &named) && named.start_ms <= now_ms &&
               season_find_at(db, named.start_ms, found);
    }
    size_t prefix_length = strlen(LATER_RULES_PREFIX);
    bool exists =
        strncmp(period_name, LATER_RULES_PREFIX, prefix_length) == 0
            ? season_find_rules(db, strtoll(period_name + prefix_length, NULL, 10), now_ms, found)
            : season_find_at(db, 0, found);
    return exists && strcmp(found->period.name, period_name) == 0;
}

int64_t season_closes_ms(const season *played) {
    int64_t end_ms = played->period.end_ms;
    return end_ms == NEVER_MS ? NEVER_MS : end_ms + played->board.grace_seconds * MS_PER_SECOND;
}

int64_t season_rate(const season *played) {
    /* Timing rests on the rate, so there it cannot be left to the replay's word. */
    return played->release.rate == 0 && played->board.timing ? SR_DEFAULT_RATE
                                                             : played->release.rate;
}

const char *season_title(const season *played) {
    if (*played->board.title) {
        return played->board.title;
    }
    return *played->release.title ? played->release.title : played->board.name;
}

void board_free(board *found) {
    json_decref(found->settings);
    found->settings = NULL;
}

void release_free(release *found) {
    json_decref(found->spec);
    found->spec = NULL;
}

void season_free(season *found) {
    board_free(&found->board);
    release_free(&found->release);
}

void build_hash(sr_bytes wasm, char hash[BUILD_HASH_SIZE]) {
    uint8_t bytes[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(bytes, wasm.data, wasm.size);
    sodium_bin2hex(hash, BUILD_HASH_SIZE, bytes, sizeof bytes);
}

sr_bytes build_load(store *db, const char *hash) {
    bool found = SQL(db, "SELECT wasm FROM builds WHERE hash = $1", sql_text(hash));
    return found ? store_copy_blob(db, 0) : (sr_bytes){0};
}
