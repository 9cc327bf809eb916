#include "server/boards/board.h"

#include "common/json.h"
#include "internal.h"
#include "server/store/boards.h"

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
        " \"replays\": \"after\", \"grace-seconds\": 1800, \"max-seconds\": 3600,"
        " \"early-seconds\": 3, \"verify-seconds\": 0, \"verify-memory-mib\": 0,"
        " \"params\": {}, \"setup\": \"\", \"max-setup-bytes\": 0, "
        "\"attempts\": 0, \"confine\": \"on\"}";
    const sr_pace_limits pace = SR_DEFAULT_PACE_LIMITS;
    json_t *settings = json_loads(defaults, 0, NULL);
    json_object_update_new(settings, json_pack("{s:i, s:i, s:i, s:i}", "late-percent",
                                               pace.late_percent, "late-seconds", pace.late_seconds,
                                               "max-pause-seconds", pace.max_pause_seconds,
                                               "pauses-per-minute", pace.pauses_per_minute));
    return settings;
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
    found->confines_verifier = !setting_is(found, "confine", "off");
    found->grace_seconds = json_integer_at(settings, "grace-seconds");
    found->max_seconds = json_integer_at(settings, "max-seconds");
    found->early_seconds = json_integer_at(settings, "early-seconds");
    found->pace = (sr_pace_limits){
        .late_percent = (uint32_t)json_integer_at(settings, "late-percent"),
        .late_seconds = (uint32_t)json_integer_at(settings, "late-seconds"),
        .max_pause_seconds = (uint32_t)json_integer_at(settings, "max-pause-seconds"),
        .pauses_per_minute = (uint32_t)json_integer_at(settings, "pauses-per-minute"),
    };
    found->verify_seconds = json_integer_at(settings, "verify-seconds");
    found->verify_memory_mib = json_integer_at(settings, "verify-memory-mib");
    found->attempts = json_integer_at(settings, "attempts");
    found->max_setup_bytes = json_integer_at(settings, "max-setup-bytes");
    return json_unpack(settings, "{s:s, s:o, s:s}", "title", &found->title, "params",
                       &found->params, "setup", &found->setup) == 0;
}

bool release_unpack(release *found, json_t *spec) {
    found->spec = spec;
    found->players = json_integer_value(json_object_get(spec, "players"));
    found->has_chance = json_is_true(json_object_get(spec, "chance"));
    return json_unpack(spec, "{s:s, s:s, s:s, s:s, s:s, s:I, s:o}", "build", &found->build,
                       "verifier", &found->verifier, "game", &found->game, "title", &found->title,
                       "help", &found->help, "rate", &found->rate, "params", &found->params) == 0;
}

/* An all-time board has no next period to wait for, so each of its releases is one. The first
 * release of any board starts at time 0. */
static void set_period(board_period *found, int64_t time_ms) {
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

bool board_period_find_at(store *db, int64_t time_ms, board_period *found) {
    if (!release_find_at(db, found->board.id, time_ms, &found->release)) {
        return store_fail(db, "board %s has no release", found->board.name);
    }
    set_period(found, time_ms);
    return true;
}

bool board_period_find_rules(store *db, int64_t rules, int64_t time_ms, board_period *found) {
    if (!release_find(db, found->board.id, rules, &found->release)) {
        return false;
    }
    set_period(found, time_ms);
    return found->release.starts_ms <= time_ms;
}

bool board_period_find_named(store *db, const char *period_name, int64_t now_ms,
                             board_period *found) {
    if (found->board.cycle != CYCLE_ALL) {
        period named;
        return period_named(found->board.cycle, period_name, &named) && named.start_ms <= now_ms &&
               board_period_find_at(db, named.start_ms, found);
    }
    size_t prefix_length = strlen(LATER_RULES_PREFIX);
    bool exists = strncmp(period_name, LATER_RULES_PREFIX, prefix_length) == 0
                      ? board_period_find_rules(db, strtoll(period_name + prefix_length, NULL, 10),
                                                now_ms, found)
                      : board_period_find_at(db, 0, found);
    return exists && strcmp(found->period.name, period_name) == 0;
}

int64_t board_period_closes_ms(const board_period *played) {
    int64_t end_ms = played->period.end_ms;
    return end_ms == NEVER_MS ? NEVER_MS : end_ms + played->board.grace_seconds * MS_PER_SECOND;
}

bool board_period_shows_replays(const board_period *played, int64_t now_ms) {
    return !played->board.hides_replays || now_ms > board_period_closes_ms(played);
}

int64_t board_period_rate(const board_period *played) {
    /* Timing rests on the rate, so there it cannot be left to the replay's word. */
    return played->release.rate == 0 && played->board.timing ? SR_DEFAULT_RATE
                                                             : played->release.rate;
}

const char *board_period_title(const board_period *played) {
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

void board_period_free(board_period *found) {
    board_free(&found->board);
    release_free(&found->release);
}

void build_hash(sr_bytes wasm, char hash[BUILD_HASH_SIZE]) {
    uint8_t bytes[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(bytes, wasm.data, wasm.size);
    sodium_bin2hex(hash, BUILD_HASH_SIZE, bytes, sizeof bytes);
}
