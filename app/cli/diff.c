#include "cli/cli.h"

#include "common/file.h"
#include "common/json.h"
#include "diff/diff.h"
#include "loader/loader.h"

#include <inttypes.h>

static const char *const side_names[] = {"A", "B"};

static size_t kept_values(const diff_result *result) {
    return result->value_count < DIFF_MAX_VALUES ? result->value_count : DIFF_MAX_VALUES;
}

/* A change of schema alone parts nothing, and still breaks every replay of its rules version. */
static bool holds(const diff_result *result) {
    return !result->has_parted && !result->needs_new_rules;
}

static json_t *json_of_words(const words *list) {
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        json_array_append_new(array, json_of_text(list->items[i]));
    }
    return array;
}

static json_t *json_of_side(const diff_side *side) {
    return json_pack("{s:I,s:I,s:b,s:b,s:o,s:o,s:o*}", "score", (json_int_t)side->result.score,
                     "ticks", (json_int_t)side->ticks, "finished", side->result.ended,
                     "keeps_replay", side->keeps_replay, "own_fields",
                     json_of_words(&side->own_fields), "unknown", json_of_words(&side->unknown),
                     "failure", side->failure.status ? json_of_text(side->failure.message) : NULL);
}

static json_t *json_of_value(const diff_value *value) {
    return json_pack("{s:o,s:s,s:s}", "field", json_of_text(value->path), "a", value->texts[0], "b",
                     value->texts[1]);
}

static json_t *json_of_diff(const char *path, const diff_result *result) {
    json_t *object = json_pack("{s:o,s:b,s:b}", "file", json_of_text(path), "ok", holds(result),
                               "needs_new_rules", result->needs_new_rules);
    if (result->has_parted) {
        json_t *values = json_array();
        for (size_t i = 0; i < kept_values(result); i++) {
            json_array_append_new(values, json_of_value(&result->values[i]));
        }
        json_object_set_new(object, "tick", json_integer(result->tick));
        json_object_update(object, json_array_get(values, 0));
        json_object_set_new(object, "values", values);
    }
    json_object_set_new(object, "build_a", json_of_side(&result->sides[0]));
    json_object_set_new(object, "build_b", json_of_side(&result->sides[1]));
    return object;
}

static void print_words(const char *side, const char *what, const words *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (i == 0) {
            printf("  %s %s", side, what);
        }
        printf(" %s%s", list->items[i], i + 1 < list->count ? "," : "\n");
    }
}

static void print_side(const char *name, const diff_side *side) {
    printf("  %s: score %" PRId64 " in %u ticks%s; the replay %s\n", name, side->result.score,
           side->ticks, side->result.ended ? "" : " (unfinished)",
           side->keeps_replay ? "verifies" : "does not verify");
    if (side->failure.status != SR_OK) {
        printf("  %s stops: %s\n", name, side->failure.message);
    }
    print_words(name, "alone has", &side->own_fields);
    print_words(name, "ignores the replay's", &side->unknown);
}

static void print_diff(const char *path, const diff_result *result) {
    const diff_side *sides = result->sides;
    if (!result->has_parted) {
        bool differ_in_fields = sides[0].own_fields.count + sides[1].own_fields.count > 0;
        printf("%s: the same for %u ticks%s\n", path, sides[0].ticks,
               differ_in_fields ? ", in the fields that both have" : "");
        if (!differ_in_fields && sides[0].keeps_replay && sides[1].keeps_replay) {
            return;
        }
    } else if (result->tick < 0) {
        printf("%s: the builds diverge in init\n", path);
    } else {
        printf("%s: the builds diverge in tick %d\n", path, result->tick);
    }
    for (size_t i = 0; i < kept_values(result); i++) {
        const diff_value *value = &result->values[i];
        printf("  %s is %s in A and %s in B\n", value->path, value->texts[0], value->texts[1]);
    }
    if (result->value_count > DIFF_MAX_VALUES) {
        printf("  and %zu more values differ\n", result->value_count - DIFF_MAX_VALUES);
    }
    print_side(side_names[0], &sides[0]);
    print_side(side_names[1], &sides[1]);
    if (result->needs_new_rules) {
        puts("  B claims the replay's rules version and does not reproduce it: raise .rules");
    }
}

/* Returns the exit status that this replay alone would give. */
static int diff_file(const sr_game *const games[2], const char *path, json_t *lines) {
    sr_bytes replay = {0};
    sr_error error;
    diff_result result = {0};
    bool ok = file_read(path, SR_MAX_REPLAY_BYTES, &replay, &error) &&
              diff_replay(games, replay, &result, &error);
    file_free(replay);
    if (ok && lines) {
        json_array_append_new(lines, json_of_diff(path, &result));
    } else if (ok) {
        print_diff(path, &result);
    } else if (lines) {
        json_t *line = json_of_failure(sr_status_name(error.status), error.message);
        json_object_set_new(line, "file", json_of_text(path));
        json_array_append_new(lines, line);
    } else {
        printf("%s: %s: %s\n", path, sr_status_name(error.status), error.message);
    }
    diff_result_free(&result);
    if (!ok) {
        return error.status == SR_ERROR_SYSTEM ? EXIT_USAGE : EXIT_AGAINST;
    }
    return holds(&result) ? EXIT_HOLDS : EXIT_AGAINST;
}

/* The first replay that differs is also given at the top, which is all that most callers read. */
static void print_json(json_t *lines, int status) {
    json_t *object = json_pack("{s:b}", "ok", status == EXIT_HOLDS);
    size_t index;
    json_t *line;
    json_array_foreach(lines, index, line) {
        if (json_is_false(json_object_get(line, "ok"))) {
            json_object_update(object, line);
            break;
        }
    }
    json_object_set_new(object, "replays", lines);
    cli_print_json(object);
}

static int diff_files(const cli_args *args, const sr_game *const games[2]) {
    json_t *lines = cli_flag(args, "json") ? json_array() : NULL;
    int count = cli_operand_count(args) - 2;
    int agreeing = 0;
    int status = EXIT_HOLDS;
    for (int i = 0; i < count; i++) {
        int own = diff_file(games, cli_operand(args, i + 2), lines);
        agreeing += own == EXIT_HOLDS;
        status = own > status ? own : status;
    }
    if (lines) {
        print_json(lines, status);
    } else if (count > 1) {
        printf("%d of %d replays play the same\n", agreeing, count);
    }
    return status;
}

static int run(const cli_args *args) {
    sr_error error;
    loaded_game *a = loader_open_plain(cli_operand(args, 0), &error);
    loaded_game *b = a ? loader_open_plain(cli_operand(args, 1), &error) : NULL;
    int status = b ? diff_files(args, (const sr_game *const[]){loader_game(a), loader_game(b)})
                   : cli_error(args, &error);
    loader_close(b);
    loader_close(a);
    return status;
}

const cli_command diff_command = {
    .name = "diff",
    .operands = "GAME_A GAME_B REPLAY...",
    .min_operands = 3,
    .max_operands = CLI_ANY_NUMBER,
    .summary = "show where two builds diverge: tick, field and both values",
    .details = "Plays each replay's inputs on both builds, whatever their rules versions, and so "
               "shows which stored runs a change would break and what they would score. Fields, "
               "inputs and parameters are matched by name; fields that only one build has are "
               "listed and not compared. With --json: ok and replays, each with file and ok and, "
               "if the builds diverge, tick, field, a and b.",
    .example = "samerun diff released/cave.wasm games/cave runs/*.srr",
    .run = run,
};
