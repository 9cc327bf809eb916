#include "trace/trace.h"

#include "common/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define INPUT_PREFIX "input."

/* A value of the state comes before the score or an input of the same name. */
static bool read_value(sr_run *run, const char *path, sr_value *value) {
    if (sr_run_value(run, path, value)) {
        return true;
    }
    if (strcmp(path, "score") == 0) {
        *value = (sr_value){path, SR_TYPE_I64, (uint64_t)sr_run_score(run)};
        return true;
    }
    const sr_header *header = sr_run_header(run);
    size_t skipped = strlen(INPUT_PREFIX);
    for (uint32_t i = 0; strncmp(path, INPUT_PREFIX, skipped) == 0 && i < header->input_count;
         i++) {
        if (strcmp(path + skipped, header->inputs[i].name) == 0) {
            const sr_inputs *inputs = sr_run_inputs(run);
            int64_t level = header->inputs[i].steps ? sr_inputs_value(inputs, (int)i)
                                                    : sr_inputs_held(inputs, (int)i);
            *value = (sr_value){path, SR_TYPE_I32, (uint64_t)level};
            return true;
        }
    }
    return false;
}

/* ---- Which values ---- */

typedef struct search {
    const char *name;
    words *paths;
} search;

static bool collect_parts(void *user, const sr_value *value) {
    search *s = user;
    size_t length = strlen(s->name);
    if (strncmp(value->path, s->name, length) == 0 && strchr(".[", value->path[length])) {
        words_add(s->paths, "%s", value->path);
    }
    return s->paths->count <= TRACE_MAX_FIELDS;
}

/* A name that matches nothing yet is kept: it may be of an element that comes to life later. */
static bool choose_fields(trace *t, sr_run *run, const words *names, sr_error *error) {
    words paths = {0};
    for (size_t i = 0; i < names->count; i++) {
        size_t count_before = paths.count;
        sr_run_values(run, collect_parts, &(search){names->items[i], &paths});
        if (paths.count == count_before) {
            words_add(&paths, "%s", names->items[i]);
        }
    }
    bool ok = paths.count <= TRACE_MAX_FIELDS ||
              sr_fail(error, SR_ERROR_INVALID,
                      "that is more than %d values; name fewer, or single ones such as %s",
                      TRACE_MAX_FIELDS, paths.items[paths.count - 1]);
    for (size_t i = 0; ok && i < paths.count; i++) {
        trace_field *field = &t->fields[t->field_count++];
        snprintf(field->path, sizeof field->path, "%s", paths.items[i]);
        field->bits = calloc(t->rows, sizeof *field->bits);
        field->values = calloc(t->rows, sizeof *field->values);
        field->live = calloc(t->rows, sizeof *field->live);
        ok = (field->bits && field->values && field->live) || sr_fail_memory(error);
    }
    words_free(&paths);
    return ok;
}

static bool collect_top_names(void *user, const sr_value *value) {
    words *names = user;
    int length = (int)strcspn(value->path, ".[");
    const char *last = names->count ? names->items[names->count - 1] : "";
    if (strncmp(last, value->path, (size_t)length) != 0 || last[length] != '\0') {
        words_add(names, "%.*s", length, value->path);
    }
    return true;
}

/* Lists the parts of the struct that `path` starts in or, if there is none, the top level. */
static bool fail_unknown(sr_run *run, const char *path, sr_error *error) {
    words names = {0};
    char *top = word_format("%.*s", (int)strcspn(path, ".["), path);
    sr_run_values(run, collect_parts, &(search){top, &names});
    free(top);
    if (names.count == 0) {
        words_add(&names, "score");
        for (uint32_t i = 0; i < sr_run_header(run)->input_count; i++) {
            words_add(&names, INPUT_PREFIX "%s", sr_run_header(run)->inputs[i].name);
        }
        sr_run_values(run, collect_top_names, &names);
    }
    sr_error_set(error, SR_ERROR_INVALID, "there is no value '%s' in the traced ticks; there are",
                 path);
    for (size_t i = 0; i < names.count; i++) {
        sr_error_append(error, "%s %s", i ? "," : "", names.items[i]);
    }
    sr_error_append(error, ". An array's elements count only while they are live: see --from");
    words_free(&names);
    return false;
}

/* ---- Playing ---- */

/* `levels` holds every channel's value of the tick before. */
static const char *moved_input(const sr_game *game, sr_run *run, int *levels) {
    const sr_header *header = sr_run_header(run);
    const sr_inputs *inputs = sr_run_inputs(run);
    const char *moved = NULL;
    for (int player = 0; player < (int)header->players; player++) {
        for (int i = 0; i < (int)header->input_count; i++) {
            int channel = SR_PLAYER(player, i);
            int level = sr_inputs_value(inputs, channel);
            if (level != levels[channel] || sr_inputs_presses(inputs, channel) > 0) {
                moved = game->inputs[i].name;
            }
            levels[channel] = level;
        }
    }
    return moved;
}

static void read_row(trace *t, sr_run *run, size_t row) {
    double values[TRACE_MAX_FIELDS];
    for (size_t i = 0; i < t->field_count; i++) {
        trace_field *field = &t->fields[i];
        sr_value value;
        field->live[row] = read_value(run, field->path, &value);
        field->values[row] = values[i] = field->live[row] ? sr_value_to_double(&value) : NAN;
        if (field->live[row]) {
            field->found = true;
            field->type = value.type;
            field->bits[row] = value.bits;
        }
    }
    clamp_log_end_tick(&t->clamps, (uint32_t)row, values, t->field_count);
}

static bool play_rows(trace *t, loaded_game *loaded, sr_run *run, sr_error *error) {
    int levels[SR_MAX_PLAYERS * SR_MAX_INPUTS] = {0};
    size_t row = 0;
    t->sees_clamps = loader_set_sink(loaded, clamp_log_hear, &t->clamps);
    do {
        progress_show("tracing", row, t->rows);
        t->moved_inputs[row] = moved_input(loader_game(loaded), run, levels);
        read_row(t, run, row++);
    } while (row < t->rows && !t->clamps.full && sr_run_step(run));
    loader_set_sink(loaded, NULL, NULL);
    progress_clear();
    t->rows = row;
    t->last_tick = sr_run_tick(run);
    if (t->clamps.full) {
        return sr_fail(error, SR_ERROR_INVALID,
                       "too many clamps ran to keep, by tick %u; trace fewer ticks with --from and "
                       "--to, or trace the release build",
                       (unsigned)t->last_tick);
    }
    for (size_t i = 0; i < t->field_count; i++) {
        if (!t->fields[i].found) {
            return fail_unknown(run, t->fields[i].path, error);
        }
    }
    return true;
}

static bool go_to_start(trace *t, sr_run *run, sr_error *error) {
    uint32_t ticks = sr_run_claim(run)->ticks;
    t->last_tick = t->last_tick < ticks ? t->last_tick : ticks;
    if (t->first_tick > t->last_tick) {
        return sr_fail(error, SR_ERROR_INVALID, "--from %u is past the replay's end, at tick %u",
                       (unsigned)t->first_tick, (unsigned)ticks);
    }
    t->rate = sr_run_header(run)->rate;
    t->rows = t->last_tick - t->first_tick + 1;
    t->moved_inputs = calloc(t->rows, sizeof *t->moved_inputs);
    if (!t->moved_inputs) {
        return sr_fail_memory(error);
    }
    while (sr_run_tick(run) < t->first_tick && sr_run_step(run)) {
    }
    t->first_tick = sr_run_tick(run); /* a run that diverges from its replay may end early */
    return true;
}

bool trace_record(trace *t, loaded_game *loaded, sr_bytes replay, const words *names,
                  sr_error *error) {
    sr_run *run = sr_run_open(loader_game(loaded), replay.data, replay.size, error);
    bool ok = run && go_to_start(t, run, error) && choose_fields(t, run, names, error) &&
              play_rows(t, loaded, run, error);
    if (ok) {
        while (sr_run_step(run)) {
        }
        sr_run_judge(run, &t->verdict);
    }
    sr_run_destroy(run);
    return ok;
}

void trace_free(trace *t) {
    for (size_t i = 0; i < t->field_count; i++) {
        free(t->fields[i].bits);
        free(t->fields[i].values);
        free(t->fields[i].live);
    }
    free((void *)t->moved_inputs);
    clamp_log_free(&t->clamps);
}
