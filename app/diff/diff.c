#include "diff/diff.h"

#include "common/progress.h"
#include "diff/values.h"
#include "internal.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_INPUT (-1)

/* A live run that is fed the replay's inputs, since a playback would refuse other rules. */
typedef struct follower {
    sr_run *run;
    int inputs[SR_MAX_INPUTS]; /* its own index for each of the replay's, or NO_INPUT */
    json_t *shapes;            /* a set: the paths that it has had, without indices */
} follower;

typedef struct comparison {
    sr_player *player;
    const sr_header *header;
    follower sides[2];
    diff_result *result;
} comparison;

static void match_inputs(follower *side, const sr_header *recorded, words *unknown) {
    const sr_header *own = sr_run_header(side->run);
    for (uint32_t i = 0; i < recorded->input_count; i++) {
        side->inputs[i] = NO_INPUT;
        for (uint32_t j = 0; j < own->input_count; j++) {
            if (strcmp(own->inputs[j].name, recorded->inputs[i].name) == 0) {
                side->inputs[i] = (int)j;
            }
        }
        if (side->inputs[i] == NO_INPUT) {
            words_add(unknown, "%s", recorded->inputs[i].name);
        }
    }
}

static bool follower_start(follower *side, const sr_game *game, const sr_header *recorded,
                           words *unknown, sr_error *error) {
    sr_param params[SR_MAX_PARAMS];
    sr_run_desc desc = {
        .game = game, .seed = recorded->seed, .params = params, .setup = recorded->setup};
    for (uint32_t i = 0; i < recorded->param_count; i++) {
        if (sr_game_find_param(game, recorded->params[i].name, NULL)) {
            params[desc.param_count++] = recorded->params[i];
        } else {
            words_add(unknown, "%s", recorded->params[i].name);
        }
    }
    side->shapes = json_object();
    side->run = sr_run_create(&desc, error);
    if (side->run) {
        match_inputs(side, recorded, unknown);
    }
    return side->run;
}

static void follow_input(sr_run *run, int channel, const sr_inputs *inputs, int recorded_channel) {
    int value = sr_inputs_value(sr_run_inputs(run), channel);
    int turns =
        sr_inputs_presses(inputs, recorded_channel) + sr_inputs_releases(inputs, recorded_channel);
    for (int turn = 0; turn < turns; turn++) {
        value = !value;
        sr_run_input(run, SR_NOW, channel, value);
    }
    if (value != sr_inputs_value(inputs, recorded_channel)) {
        sr_run_input(run, SR_NOW, channel, sr_inputs_value(inputs, recorded_channel));
    }
}

static void follower_step(follower *side, const sr_header *recorded, const sr_inputs *inputs) {
    if (sr_run_is_over(side->run)) {
        return;
    }
    for (int player = 0; player < (int)recorded->players; player++) {
        for (int i = 0; i < (int)recorded->input_count; i++) {
            if (side->inputs[i] != NO_INPUT) {
                follow_input(side->run, SR_PLAYER(player, side->inputs[i]), inputs,
                             SR_PLAYER(player, i));
            }
        }
        sr_bytes command = sr_inputs_command(inputs, player);
        if (command.size > 0) {
            sr_run_command(side->run, SR_NOW, player, command.data, command.size);
        }
    }
    sr_run_step(side->run);
}

/* "walls[2].gap" becomes "walls[].gap". */
static const char *shape_of(const char *path, char shape[SR_PATH_SIZE]) {
    size_t length = 0;
    for (; *path && length < SR_PATH_SIZE - 1; path++) {
        shape[length++] = *path;
        if (*path == '[') {
            path += strspn(path + 1, "0123456789");
        }
    }
    shape[length] = '\0';
    return shape;
}

static void note_shapes(follower *side, const value_list *values) {
    for (size_t i = 0; i < values->count; i++) {
        char shape[SR_PATH_SIZE];
        if (!json_object_get(side->shapes, shape_of(values->items[i].path, shape))) {
            json_object_set_new_nocheck(side->shapes, shape, json_true());
        }
    }
}

/* A value that one side lacks is a difference only if that side has had others of its shape. */
static bool is_shared(const comparison *both, const value_pair *pair) {
    char shape[SR_PATH_SIZE];
    const follower *lacking = &both->sides[pair->a ? 1 : 0];
    return (pair->a && pair->b) ||
           json_object_get(lacking->shapes, shape_of(value_pair_path(pair), shape));
}

static void keep_difference(diff_result *result, const value_pair *pair) {
    if (result->value_count < DIFF_MAX_VALUES) {
        diff_value *kept = &result->values[result->value_count];
        char text[SR_VALUE_TEXT_SIZE];
        snprintf(kept->path, sizeof kept->path, "%s", value_pair_path(pair));
        snprintf(kept->texts[0], sizeof kept->texts[0], "%s", value_text(pair->a, text));
        snprintf(kept->texts[1], sizeof kept->texts[1], "%s", value_text(pair->b, text));
    }
    result->value_count++;
}

static void compare_values(comparison *both) {
    value_list values[2] = {{0}};
    for (int i = 0; i < 2; i++) {
        value_list_add_run(&values[i], both->sides[i].run);
        note_shapes(&both->sides[i], &values[i]);
    }
    size_t count;
    value_pair *pairs = value_list_compare(&values[0], &values[1], &count);
    for (size_t i = 0; i < count; i++) {
        if (is_shared(both, &pairs[i])) {
            keep_difference(both->result, &pairs[i]);
        }
    }
    free(pairs);
    value_list_free(&values[0]);
    value_list_free(&values[1]);
}

/* Equal digests save the far slower comparison by name. */
static void compare(comparison *both, int32_t tick) {
    sr_run *a = both->sides[0].run;
    sr_run *b = both->sides[1].run;
    diff_result *result = both->result;
    bool has_failed = sr_run_error(a) || sr_run_error(b);
    if (result->has_parted || (!has_failed && sr_run_digest(a) == sr_run_digest(b))) {
        return;
    }
    if (!has_failed) {
        compare_values(both);
    }
    result->has_parted = has_failed || result->value_count > 0;
    result->tick = tick;
}

static void sum_up(const comparison *both, int index) {
    const follower *side = &both->sides[index];
    const sr_claim *claim = sr_player_claim(both->player);
    diff_side *summary = &both->result->sides[index];
    summary->ticks = sr_run_tick(side->run);
    sr_run_result(side->run, &summary->result);
    summary->keeps_replay = !claim->truncated && sr_run_digest(side->run) == claim->digest &&
                            sr_run_header(side->run)->rules == both->header->rules;
    if (sr_run_error(side->run)) {
        summary->failure = *sr_run_error(side->run);
    }
    const char *shape;
    json_t *ignored;
    json_object_foreach(side->shapes, shape, ignored) {
        if (!json_object_get(both->sides[!index].shapes, shape)) {
            words_add(&summary->own_fields, "%s", shape);
        }
    }
}

static void play(comparison *both) {
    compare(both, -1);
    const sr_inputs *inputs;
    for (int32_t tick = 0; (inputs = sr_player_next(both->player)); tick++) {
        progress_show("comparing", (uint64_t)tick, sr_player_claim(both->player)->ticks);
        follower_step(&both->sides[0], both->header, inputs);
        follower_step(&both->sides[1], both->header, inputs);
        compare(both, tick);
    }
    progress_clear();
    sum_up(both, 0);
    sum_up(both, 1);
}

bool diff_replay(const sr_game *const games[2], sr_bytes replay, diff_result *result,
                 sr_error *error) {
    *result = (diff_result){0};
    comparison both = {.player = sr_player_create(replay.data, replay.size, error),
                       .result = result};
    if (!both.player) {
        return false;
    }
    both.header = sr_player_header(both.player);
    /* One name is enough: a copy of a game that is being changed may have been renamed. */
    bool ok = strcmp(both.header->game, games[0]->name) == 0 ||
              strcmp(both.header->game, games[1]->name) == 0 ||
              sr_fail(error, SR_ERROR_WRONG_GAME, "the replay is of the game %s, not of %s",
                      both.header->game, games[0]->name);
    for (int i = 0; ok && i < 2; i++) {
        ok =
            follower_start(&both.sides[i], games[i], both.header, &result->sides[i].unknown, error);
    }
    if (ok) {
        play(&both);
        result->needs_new_rules = result->sides[0].keeps_replay && !result->sides[1].keeps_replay &&
                                  games[1]->rules == both.header->rules;
    }
    for (int i = 0; i < 2; i++) {
        sr_run_destroy(both.sides[i].run);
        json_decref(both.sides[i].shapes);
    }
    sr_player_destroy(both.player);
    return ok;
}

void diff_result_free(diff_result *result) {
    for (int i = 0; i < 2; i++) {
        words_free(&result->sides[i].own_fields);
        words_free(&result->sides[i].unknown);
    }
}
