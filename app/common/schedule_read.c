#include "common/schedule.h"

#include "common/file.h"
#include "common/json.h"
#include "common/schedule_raw.h"
#include "internal.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>
#include <strings.h>

#define MAX_FILE_BYTES (64u << 20)
#define MAX_MS 1e10 /* SR_MAX_TICKS at one tick a second */
#define NS_PER_MS 1e6

static bool refuse(sr_error *error, const char *why) {
    return sr_fail(error, SR_ERROR_INVALID, "%s", why);
}

static bool read_hex(const json_t *json, uint8_t *bytes, size_t capacity, size_t *size) {
    return json_is_string(json) && sodium_hex2bin(bytes, capacity, json_string_value(json),
                                                  json_string_length(json), NULL, size, NULL) == 0;
}

/* The first keys of a file are those that are read. The rest are what `inspect` adds. */
#define FILE_KEYS_READ 6
static const char *const file_keys[] = {
    "events", "seed",   "params",  "setup",  "ticks",     "finished",      "ok",     "game",
    "rules",  "rate",   "players", "inputs", "cheated",   "truncated",     "reason", "message",
    "score",  "digest", "stats",   "pauses", "paused_ms", "dropped_ticks", NULL};
#define EVENT_KEYS_READ 5
static const char *const event_keys[] = {"ms", "input", "value", "player", "command", NULL};

static const char *find_key(const char *const *known, const char *key) {
    while (*known && strcasecmp(*known, key) != 0) {
        known++;
    }
    return *known;
}

/* Returns the object with its keys in lower case. A key that would be ignored is an error, since
 * the run would then quietly be another one than the file means. */
static json_t *with_known_keys(json_t *object, const char *const *known, uint32_t listed,
                               sr_error *error) {
    json_t *clean = json_object();
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        const char *name = find_key(known, key);
        if (!name) {
            sr_error_set(error, SR_ERROR_INVALID, "\"%s\" is no key here; those are: ", key);
            sr_list_explain(known, sizeof *known, listed, error);
        } else if (json_object_get(clean, name)) {
            sr_error_set(error, SR_ERROR_INVALID, "\"%s\" is given twice", name);
        } else if (json_object_set(clean, name, value) == 0 || sr_fail_memory(error)) {
            continue;
        }
        json_decref(clean);
        return NULL;
    }
    return clean;
}

static bool read_move(json_t *json, const sr_game *game, sr_device_event *event, sr_error *error) {
    const char *name = json_string_value(json_object_get(json, "input"));
    int input = name ? SR_LIST_FIND(game->inputs, name) : -1;
    if (input < 0) {
        sr_error_set(error, SR_ERROR_INVALID, "%s has no input \"%s\"; it has: ", game->name,
                     name ? name : "");
        SR_LIST_EXPLAIN(game->inputs, error);
        return false;
    }
    const json_t *given = json_object_get(json, "value");
    bool is_value = json_is_number(given) || json_is_boolean(given);
    double value = json_is_true(given) ? 1 : json_number_value(given);
    int32_t steps = game->inputs[input].steps;
    if (!is_value || (steps == 0 ? value != 0 && value != 1 : fabs(value) > 1)) {
        return sr_fail(error, SR_ERROR_INVALID, "%s is %s", name,
                       steps == 0 ? "a button, whose \"value\" is 0 or 1"
                                  : "an axis, whose \"value\" is a number from -1 to 1");
    }
    event->channel = SR_PLAYER(event->channel, input);
    event->value = (int)lround(value * (steps ? steps : 1));
    return true;
}

static bool read_event(json_t *json, const sr_game *game, sr_device_event *event, sr_error *error) {
    const json_t *ms = json_object_get(json, "ms");
    const json_t *player = json_object_get(json, "player");
    const json_t *command = json_object_get(json, "command");
    if (!json_is_number(ms) || json_number_value(ms) < 0 || json_number_value(ms) > MAX_MS) {
        return refuse(error, "it needs \"ms\", a number of milliseconds from 0 to 10^10");
    }
    int64_t number = 0;
    if (player &&
        (!param_of_json(player, SR_PARAM_INT, &number) || number < 0 || number >= game->players)) {
        return sr_fail(error, SR_ERROR_INVALID, "\"player\" must be a whole number from 0 to %u",
                       game->players - 1);
    }
    event->time_ns = llround(json_number_value(ms) * NS_PER_MS);
    event->channel = (int)number;
    if (!command) {
        return sr_game_is_raw(game) ? schedule_raw_read(json, event, error)
                                    : read_move(json, game, event, error);
    }
    size_t size = 0;
    if (json_object_get(json, "input") ||
        !read_hex(command, event->command, sizeof event->command, &size) || size == 0) {
        return refuse(error,
                      "a \"command\" is 1 to 16 bytes in hex, in an event without \"input\"");
    }
    event->command_size = (uint8_t)size;
    return true;
}

/* Events of one time keep the file's order, which qsort alone does not promise. */
typedef struct numbered_event {
    sr_device_event event;
    size_t number;
} numbered_event;

static int compare_events(const void *left, const void *right) {
    const numbered_event *a = left;
    const numbered_event *b = right;
    if (a->event.time_ns != b->event.time_ns) {
        return a->event.time_ns < b->event.time_ns ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

static bool read_events(json_t *list, const sr_game *game, schedule *plan, sr_error *error) {
    if (!json_is_array(list)) {
        return refuse(error, "it must be an object with a list of \"events\", such as {\"events\": "
                             "[{\"ms\": 105.5, \"input\": \"thrust\", \"value\": 1}]}");
    }
    size_t count = json_array_size(list);
    numbered_event *events = calloc(count + 1, sizeof *events);
    plan->events = calloc(count + 1, sizeof *plan->events);
    bool ok = (events && plan->events) || sr_fail_memory(error);
    for (size_t i = 0; ok && i < count; i++) {
        events[i].number = i;
        json_t *event =
            with_known_keys(json_array_get(list, i), event_keys, EVENT_KEYS_READ, error);
        ok = (event && read_event(event, game, &events[i].event, error)) ||
             sr_fail(error, error->status, "event %zu: %s", i + 1, error->message);
        json_decref(event);
    }
    if (ok) {
        qsort(events, count, sizeof *events, compare_events);
        for (size_t i = 0; i < count; i++) {
            plan->events[plan->event_count++] = events[i].event;
        }
    }
    free(events);
    return ok;
}

static bool read_params(json_t *object, const sr_game *game, schedule *plan, sr_error *error) {
    const char *name;
    json_t *value;
    if (object && !json_is_object(object)) {
        return refuse(error, "\"params\" must be an object of names and numbers");
    }
    json_object_foreach(object, name, value) {
        const sr_param_desc *desc = sr_game_find_param(game, name, error);
        if (!desc) {
            return false;
        }
        sr_param *param = &plan->params[plan->param_count++];
        sr_name_copy(param->name, name);
        param->kind = desc->kind;
        if (!param_of_json(value, param->kind, &param->value)) {
            return sr_fail(error, SR_ERROR_BAD_PARAM, "the parameter %s has no proper value", name);
        }
    }
    return true;
}

static bool read_start(json_t *root, schedule *plan, sr_error *error) {
    const json_t *seed = json_object_get(root, "seed");
    const json_t *setup = json_object_get(root, "setup");
    const json_t *ticks = json_object_get(root, "ticks");
    if (json_is_integer(seed) && json_integer_value(seed) >= 0) {
        plan->seed = (uint64_t)json_integer_value(seed);
    } else if (seed && !seed_parse(json_string_value(seed), &plan->seed)) {
        return refuse(error, "\"seed\" must be a string of digits, below 2^64");
    }
    if (setup) {
        uint8_t *bytes = malloc(SR_MAX_SETUP_BYTES);
        plan->setup.data = bytes;
        if (!bytes || !read_hex(setup, bytes, SR_MAX_SETUP_BYTES, &plan->setup.size)) {
            return refuse(error, "\"setup\" must be at most 65,536 bytes in hex");
        }
    }
    json_int_t count = json_integer_value(ticks);
    if (ticks && (!json_is_integer(ticks) || count < 0 || count > SR_MAX_TICKS)) {
        return refuse(error, "\"ticks\" must be a whole number from 0 to 10,000,000");
    }
    plan->stops = ticks && !json_is_true(json_object_get(root, "finished"));
    plan->ticks = (uint32_t)count;
    return true;
}

bool schedule_read(const char *path, const sr_game *game, schedule *plan, sr_error *error) {
    json_t *file = json_read_file(path, MAX_FILE_BYTES, error);
    if (!file) {
        return false;
    }
    json_t *root = with_known_keys(file, file_keys, FILE_KEYS_READ, error);
    json_decref(file);
    bool ok = root && read_events(json_object_get(root, "events"), game, plan, error) &&
              read_params(json_object_get(root, "params"), game, plan, error) &&
              read_start(root, plan, error);
    json_decref(root);
    return ok || sr_fail(error, error->status, "%s: %s", path, error->message);
}

void schedule_free(schedule *plan) {
    free(plan->events);
    file_free(plan->setup);
}
