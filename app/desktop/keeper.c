#include "desktop/keeper.h"

#include "common/file.h"
#include "common/json.h"
#include "common/words.h"

#include <unistd.h>

/* The first run gets the name that was asked for, and no later one overwrites a file. */
static char *next_file(const char *asked, unsigned runs) {
    char *path = word_format("%s", asked);
    const char *ending = word_ends_with(asked, ".srr") ? ".srr" : "";
    int stem = (int)(strlen(asked) - strlen(ending));
    for (unsigned number = 2; runs > 0 && access(path, F_OK) == 0; number++) {
        free(path);
        path = word_format("%.*s-%u%s", stem, asked, number, ending);
    }
    return path;
}

static void write_file(keeper *k, sr_bytes replay) {
    sr_error error;
    if (k->file && replay.size > 0 && replay.size != k->written &&
        !file_write(k->file, replay, &error)) {
        snprintf(k->stage->notice, sizeof k->stage->notice, "%s", error.message);
        fprintf(stderr, "samerun play: %s\n", error.message);
    }
    k->written = replay.size;
}

static void settle(keeper *k, entry **slot) {
    entry_wait(*slot);
    json_t *outcome = json_copy(entry_outcome(*slot));
    const char *status = json_text_at(outcome, "status");
    char *text = strcmp(status, "verified") == 0
                     ? word_format("Verified: rank %lld on %s", json_integer_at(outcome, "rank"),
                                   k->plan->board_name)
                     : word_format("The run is %s. %s", status, json_text_at(outcome, "message"));
    if (seed_parse(json_text_at(outcome, "new_seed"), &k->plan->seed)) {
        sr_writer_clear(&k->best);
    }
    if (*slot == k->present) {
        snprintf(k->standing, sizeof k->standing, "%s", text);
        k->present = NULL;
    }
    json_object_set_new(outcome, "event", json_string("standing"));
    stage_report(k->stage, outcome, "%s", text);
    free(text);
    entry_free(*slot);
    *slot = NULL;
}

void keeper_begin(keeper *k, sr_run *run) {
    const char *output = stage_option(k->stage, "output", 0);
    free(k->file);
    k->file = output ? next_file(output, k->runs++) : NULL;
    k->written = 0;
    k->playing = true;
    k->standing[0] = '\0';
    k->present = NULL;
    for (size_t i = 0; k->plan->service.url && !k->present && i < MAX_ENTRIES; i++) {
        if (!k->entries[i]) {
            k->present = k->entries[i] =
                entry_begin(&k->plan->service, k->plan->board_name, sr_run_header(run));
        }
    }
    if (k->plan->service.url) {
        snprintf(k->standing, sizeof k->standing, "%s",
                 k->present ? "Verifying..." : "The run is unranked. The service does not answer.");
    }
}

void keeper_frame(keeper *k, sr_run *run) {
    if (k->playing) {
        write_file(k, sr_run_replay(run));
    }
    for (size_t i = 0; i < MAX_ENTRIES; i++) {
        if (k->entries[i] && entry_outcome(k->entries[i])) {
            settle(k, &k->entries[i]);
        }
    }
}

static void keep_if_best(keeper *k, sr_bytes replay, int64_t score) {
    bool lower_wins = strcmp(json_text_at(k->plan->board, "order"), "lower") == 0;
    if (k->best.size == 0 || (lower_wins ? score < k->best_score : score > k->best_score)) {
        sr_writer_clear(&k->best);
        sr_put_raw(&k->best, replay.data, replay.size);
        k->best_score = score;
    }
}

void keeper_end(keeper *k, sr_run *run) {
    if (!k->playing) {
        return;
    }
    k->playing = false;
    sr_verdict outcome = {.ticks = sr_run_tick(run), .digest = sr_run_digest(run)};
    sr_bytes replay = sr_run_finish(run, &outcome.error);
    sr_run_result(run, &outcome.result);
    write_file(k, replay);
    if (k->present) {
        entry_finish(k->present, outcome.result.ended ? replay : (sr_bytes){0});
    }
    if (outcome.result.ended) {
        keep_if_best(k, replay, outcome.result.score);
    }
    json_t *details = json_of_verdict(&outcome);
    json_object_update_new(details,
                           json_pack("{ss so*}", "event", "end", "file", json_of_text(k->file)));
    stage_report(k->stage, details, "%s%sscore %lld in %u ticks%s %s", k->file ? k->file : "",
                 k->file ? ": " : "", (long long)outcome.result.score, outcome.ticks,
                 outcome.result.ended ? "" : " (unfinished)", outcome.error.message);
}

void keeper_close(keeper *k) {
    for (size_t i = 0; i < MAX_ENTRIES; i++) {
        if (k->entries[i]) {
            settle(k, &k->entries[i]);
        }
    }
    sr_writer_free(&k->best);
    free(k->file);
}
