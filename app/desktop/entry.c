#include "desktop/entry.h"

#include "client/reporter.h"
#include "common/base64.h"
#include "common/clock.h"
#include "common/file.h"
#include "common/json.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

/* The thread looks this often whether the window has been closed. */
#define PATIENCE_SECONDS 5
#define VERDICT_ROUNDS_WHEN_CLOSING 12

typedef enum entry_phase {
    ENTRY_PLAYING,
    ENTRY_AWAITING_RECEIPTS,
    ENTRY_SENDING
} entry_phase;

struct board_entry {
    /* The window's. */
    _Atomic(entry_phase) phase;
    sr_progress *progress;
    reporter *reports;
    client_memory memory;
    json_t *kept; /* the thread reads it once it has been handed over */
    pthread_t thread;
    bool has_thread, timed;

    /* The thread's. */
    client *player;
    json_t *entry;

    sem_t handed_over;
    atomic_bool closing, delayed;
    _Atomic(json_t *) outcome;
};

static json_t *outcome_of(const char *status, const char *message) {
    return json_pack("{ss so}", "status", status, "message", json_of_text(message));
}

/* Whether to try again after this failure. */
static bool persists(board_entry *self, const sr_error *error) {
    self->delayed = error->status == SR_ERROR_SYSTEM;
    if (self->delayed && !self->closing) {
        sleep(1);
    }
    return self->delayed && !self->closing;
}

static json_t *await_verdict(board_entry *self, json_t *run) {
    for (int rounds = 0; strcmp(json_text_at(run, "status"), "pending") == 0;) {
        sr_error error;
        json_t *newer = client_wait(self->player, json_integer_at(run, "id"), &error);
        if (newer) {
            json_decref(run);
            run = newer;
        }
        if ((!newer && !persists(self, &error)) ||
            (self->closing && ++rounds == VERDICT_ROUNDS_WHEN_CLOSING)) {
            break;
        }
    }
    return run;
}

static json_t *deliver(board_entry *self) {
    json_object_set_new(self->entry, "receipts", json_string(json_text_at(self->kept, "receipts")));
    sr_bytes replay;
    base64_decode(json_text_at(self->kept, "replay"), &replay);
    sr_error error;
    json_t *run = NULL;
    while (!(run = entry_send(self->player, self->entry, replay, &error)) &&
           persists(self, &error)) {
    }
    file_free(replay);
    if (!run && self->delayed) {
        sr_error_append(&error, "\nThe run is kept, and will be sent when you next play here.");
        return outcome_of("unsent", error.message);
    }
    self->delayed = false;
    json_t *outcome = run ? await_verdict(self, run) : outcome_of("refused", error.message);
    if (strcmp(json_text_at(outcome, "status"), "pending") != 0) {
        memory_forget_entry(client_get_memory(self->player), self->entry);
    }
    return outcome;
}

static void *work(void *user) {
    board_entry *self = user;
    sr_error error;
    while (self->phase == ENTRY_PLAYING && !entry_take_ticket(self->player, self->entry, &error)) {
        if (error.status != SR_ERROR_SYSTEM) {
            self->outcome = outcome_of("unranked", error.message);
            return NULL;
        }
        sleep(1);
    }
    while (sem_wait(&self->handed_over) != 0) {
    }
    self->outcome = json_object_get(self->kept, "replay")
                        ? deliver(self)
                        : outcome_of("unranked", "The run was given up.");
    return NULL;
}

/* Takes over `kept`. */
static board_entry *create(const client_desc *service, json_t *kept, entry_phase phase) {
    board_entry *self = calloc(1, sizeof *self);
    if (!self) {
        json_decref(kept);
        return NULL;
    }
    self->phase = phase;
    self->kept = kept;
    self->entry = json_deep_copy(kept);
    sem_init(&self->handed_over, 0, phase == ENTRY_SENDING);
    client_desc impatient = *service;
    impatient.patience_seconds = PATIENCE_SECONDS;
    self->player = client_open(&impatient, NULL);
    const client_memory *same = self->player ? client_get_memory(self->player) : NULL;
    if (!same || !self->entry ||
        !memory_open(&self->memory, same->url, same->path, json_string_value(same->name), NULL)) {
        board_entry_free(self);
        return NULL;
    }
    return self;
}

static board_entry *start(board_entry *self, bool ready) {
    if (ready && pthread_create(&self->thread, NULL, work, self) == 0) {
        self->has_thread = true;
        return self;
    }
    board_entry_free(self);
    return NULL;
}

board_entry *board_entry_begin(const client_desc *service, const json_t *board, sr_run *run) {
    board_entry *self = create(
        service, entry_create_started(board, sr_run_header(run), wall_clock_ms()), ENTRY_PLAYING);
    if (!self) {
        return NULL;
    }
    sr_pace_limits limits = entry_pace_limits(board);
    self->progress = sr_progress_create(sr_run_recorder(run), &limits, NULL);
    self->reports = reporter_open(self->memory.url);
    self->timed = json_is_true(json_object_get(board, "timing"));
    return start(self, self->progress && self->reports);
}

board_entry *board_entry_resume(const client_desc *service, const json_t *kept) {
    board_entry *self = create(service, json_deep_copy(kept), ENTRY_SENDING);
    return self ? start(self, true) : NULL;
}

static void keep(board_entry *self) {
    json_object_set_new(self->kept, "receipts", json_string(sr_progress_receipts(self->progress)));
    sr_error error;
    if (!memory_keep_entry(&self->memory, self->kept, &error)) {
        fprintf(stderr, "samerun play: %s\n", error.message);
    }
}

static void hand_over(board_entry *self) {
    self->phase = ENTRY_SENDING;
    sem_post(&self->handed_over);
}

static void report(board_entry *self) {
    const char *due = sr_progress_poll(self->progress, wall_clock_ms());
    if (due) {
        reporter_send(self->reports, due);
    }
}

void board_entry_update(board_entry *self) {
    if (self->phase == ENTRY_SENDING) {
        return;
    }
    if (self->phase == ENTRY_PLAYING) {
        report(self);
    }
    for (const char *answer; (answer = reporter_take(self->reports));) {
        sr_progress_add_receipt(self->progress, answer, wall_clock_ms());
    }
    if (self->phase == ENTRY_AWAITING_RECEIPTS && !reporter_is_busy(self->reports)) {
        keep(self);
        hand_over(self);
    }
}

void board_entry_finish(board_entry *self, sr_bytes replay) {
    if (replay.size == 0) {
        hand_over(self);
        return;
    }
    report(self);
    json_object_set_new(self->kept, "replay", json_of_base64(replay));
    keep(self);
    self->phase = ENTRY_AWAITING_RECEIPTS;
}

const char *board_entry_news(const board_entry *self) {
    if (self->phase != ENTRY_PLAYING) {
        return self->delayed
                   ? "The leaderboard cannot be reached. Your run is kept, and will be sent."
                   : "Verifying...";
    }
    sr_progress_status status;
    sr_progress_get_status(self->progress, wall_clock_ms(), &status);
    return self->timed ? sr_risk_message(status.risk) : "";
}

json_t *board_entry_outcome(const board_entry *self) {
    return self->outcome;
}

void board_entry_close(board_entry *self) {
    self->closing = true;
    while (self->phase == ENTRY_AWAITING_RECEIPTS) {
        reporter_wait(self->reports, -1);
        board_entry_update(self);
    }
    if (self->has_thread) {
        pthread_join(self->thread, NULL);
    }
    self->has_thread = false;
}

void board_entry_free(board_entry *self) {
    board_entry_close(self);
    reporter_close(self->reports);
    sr_progress_destroy(self->progress);
    memory_close(&self->memory);
    client_close(self->player);
    json_decref(self->outcome);
    json_decref(self->entry);
    json_decref(self->kept);
    sem_destroy(&self->handed_over);
    free(self);
}
