#include "desktop/keeper.h"

#include "common/base64.h"
#include "common/file.h"
#include "common/json.h"
#include "common/words.h"

#include <unistd.h>

char *keeper_next_file(const char *asked, unsigned runs) {
    char *path = word_format("%s", asked);
    const char *ending = word_ends_with(asked, ".srr") ? ".srr" : "";
    int stem = (int)(strlen(asked) - strlen(ending));
    for (unsigned number = 2; runs > 0 && access(path, F_OK) == 0; number++) {
        free(path);
        path = word_format("%.*s-%u%s", stem, asked, number, ending);
    }
    return path;
}

void keeper_write_file(stage *on, const char *path, sr_bytes replay) {
    sr_error error;
    if (replay.size > 0 && !file_write(path, replay, &error)) {
        snprintf(on->notice, sizeof on->notice, "%s", error.message);
        fprintf(stderr, "samerun play: %s\n", error.message);
    }
}

static void write_file(keeper *k, sr_bytes replay) {
    if (k->file && replay.size != k->written) {
        keeper_write_file(k->stage, k->file, replay);
    }
    k->written = replay.size;
}

static void show_notice(keeper *k, const char *text) {
    snprintf(k->stage->notice, sizeof k->stage->notice, "%.*s", SR_MESSAGE_SIZE - 1, text);
}

static void settle(keeper *k, board_entry **slot) {
    board_entry_close(*slot);
    json_t *outcome = json_copy(board_entry_outcome(*slot));
    const char *status = json_text_at(outcome, "status");
    char *text = strcmp(status, "verified") == 0
                     ? word_format("Verified: rank %lld on %s", json_integer_at(outcome, "rank"),
                                   json_text_at(outcome, "board"))
                     : word_format("The run is %s. %s", status, json_text_at(outcome, "message"));
    if (*slot == k->present) {
        snprintf(k->standing, sizeof k->standing, "%s", text);
        k->present = NULL;
        if (k->playing) {
            show_notice(k, text);
        }
    } else if (strcmp(status, "unranked") != 0) {
        char *notice = word_format("An earlier run: %s", text);
        show_notice(k, notice);
        free(notice);
    }
    json_object_set_new(outcome, "event", json_string("standing"));
    stage_report(k->stage, outcome, "%s", text);
    free(text);
    board_entry_free(*slot);
    *slot = NULL;
}

static void resume_kept_runs(keeper *k) {
    k->resumed = true;
    client *player = client_open(&k->plan->service, NULL);
    json_t *kept = player ? memory_kept_entries(client_get_memory(player)) : NULL;
    /* Half of the slots stay free for new runs. What is left goes the next time. */
    for (size_t i = 0; i < json_array_size(kept) && i < MAX_ENTRIES / 2; i++) {
        k->entries[MAX_ENTRIES - 1 - i] =
            board_entry_resume(&k->plan->service, json_array_get(kept, i));
    }
    json_decref(kept);
    client_close(player);
}

static void follow_board(keeper *k) {
    plan *p = k->plan;
    json_t *newer = board_watch_update(&k->watch, &p->service, p->board_name, p->board);
    uint64_t seed = p->seed;
    bool has_new_setup =
        newer && strcmp(json_text_at(newer, "setup"), json_text_at(p->board, "setup")) != 0;
    if (has_new_setup) {
        file_free(p->setup);
        base64_decode(json_text_at(newer, "setup"), &p->setup);
    }
    if (newer) {
        json_decref(p->board);
        p->board = newer;
        seed_parse(json_text_at(newer, "seed"), &p->seed);
    }
    if (seed != p->seed || has_new_setup) {
        sr_writer_clear(&k->best);
    }
}

static void show_news(keeper *k) {
    const char *news = k->present ? board_entry_news(k->present) : "";
    if (k->present && !k->playing) {
        snprintf(k->standing, sizeof k->standing, "%s", news);
    }
    const char *risk = k->playing && *news ? news : NULL;
    if (risk != k->risk && (risk || strcmp(k->stage->notice, k->risk) == 0)) {
        show_notice(k, risk ? risk : "");
    }
    k->risk = risk;
}

void keeper_begin(keeper *k, sr_run *run) {
    const char *output = stage_option(k->stage, "output", 0);
    free(k->file);
    k->file = output ? keeper_next_file(output, k->runs++) : NULL;
    k->written = 0;
    k->playing = true;
    k->standing[0] = '\0';
    k->present = NULL;
    for (size_t i = 0; k->plan->service.url && !k->present && i < MAX_ENTRIES; i++) {
        if (!k->entries[i]) {
            k->present = k->entries[i] = board_entry_begin(&k->plan->service, k->plan->board, run);
        }
    }
    if (k->plan->service.url) {
        snprintf(k->standing, sizeof k->standing, "%s", k->present ? "" : "The run is unranked.");
        show_notice(k, k->standing);
    }
}

void keeper_frame(keeper *k, sr_run *run) {
    if (k->playing) {
        write_file(k, sr_run_replay(run));
    }
    if (!k->plan->service.url) {
        return;
    }
    if (!k->resumed) {
        resume_kept_runs(k);
    }
    if (!k->playing) {
        follow_board(k);
    }
    for (size_t i = 0; i < MAX_ENTRIES; i++) {
        if (k->entries[i]) {
            board_entry_update(k->entries[i]);
        }
        if (k->entries[i] && board_entry_outcome(k->entries[i])) {
            settle(k, &k->entries[i]);
        }
    }
    show_news(k);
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
        board_entry_finish(k->present, outcome.result.ended ? replay : (sr_bytes){0});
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
    board_watch_close(&k->watch);
    sr_writer_free(&k->best);
    free(k->file);
}
