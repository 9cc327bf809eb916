#include <samerun/progress.h>

#include "base/fail.h"
#include "input/clock.h"
#include "replay/recorder.h"
#include "run/receipt_book.h"

#include <stdlib.h>

#define MS_PER_SECOND INT64_C(1000)
#define REPORT_SECONDS 2u
/* A gap in play of this length is a pause. Shorter ones are stutter, which must not use up pauses.
 */
#define STALL_MS 1000
/* A pause that is first seen later than this began with a stall or with sleep. */
#define MAX_LEAD_IN_MS (2 * MS_PER_SECOND)
/* Two reports in a row have gone unanswered, and then some. */
#define SILENCE_SECONDS 5u

struct sr_progress {
    sr_recorder *recorder;
    sr_pace_limits limits;
    uint32_t rate;

    /* As of the last poll that found play gone on. */
    bool started;
    sr_position position;
    sr_timing timing;
    int64_t moved_ms;

    bool paused, closed, too_slow;
    int64_t lead_in_ms; /* since then until a pause was seen, which may have been play or stutter */
    uint32_t answered_tick; /* where play was when the last receipt arrived */
    char report[SR_RECEIPT_TEXT_SIZE];
    sr_receipt_book book;
};

sr_progress *sr_progress_create(sr_recorder *recorder, const sr_pace_limits *limits,
                                sr_error *error) {
    if (!recorder || !sr_recorder_hash_inputs(recorder)) {
        sr_error_set(error, SR_ERROR_INVALID,
                     "progress reports need a live run, and must begin before its first tick");
        return NULL;
    }
    sr_progress *progress = calloc(1, sizeof *progress);
    if (!progress) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    progress->recorder = recorder;
    progress->limits = limits ? *limits : SR_DEFAULT_PACE_LIMITS;
    progress->rate = sr_recorder_clock(recorder)->rate;
    return progress;
}

void sr_progress_destroy(sr_progress *progress) {
    free(progress);
}

static void add_to_total(uint32_t *total, int64_t amount) {
    *total = amount < UINT32_MAX - (int64_t)*total ? *total + (uint32_t)amount : UINT32_MAX;
}

/* Accounts for the time since play last went on. The run's own clock knows its pauses, but not the
 * device's sleep, in which it stops. That shows as a gap that neither ticks nor pauses explain. A
 * slowed clock leaves no such gap, since it loses its time a little in each frame. */
static void move_on(sr_progress *progress, uint32_t tick, int64_t now_ms) {
    sr_position *position = &progress->position;
    sr_timing timing;
    sr_clock_timing(sr_recorder_clock(progress->recorder), &timing);
    int64_t paused_ms = (int64_t)(timing.paused_ms - progress->timing.paused_ms);
    int64_t pauses = (int64_t)(timing.pauses - progress->timing.pauses);
    int64_t dropped_ms = (int64_t)(timing.dropped_ticks - progress->timing.dropped_ticks) *
                         MS_PER_SECOND / progress->rate;
    /* One tick more than ran, since the last may have been nearly due. */
    int64_t played_ms = ((int64_t)tick - position->tick + 1) * MS_PER_SECOND / progress->rate;
    int64_t gap_ms = progress->started ? now_ms - progress->moved_ms - played_ms - paused_ms : 0;

    if (gap_ms >= STALL_MS) {
        paused_ms += gap_ms;
        pauses += pauses == 0;
    } else if (dropped_ms < STALL_MS) {
        add_to_total(&position->dropped_ms, dropped_ms);
    }
    add_to_total(&position->paused_ms, paused_ms);
    add_to_total(&position->pauses, pauses);
    position->tick = tick;
    progress->timing = timing;
    progress->moved_ms = now_ms;
    progress->started = true;
}

static bool report_is_due(const sr_progress *progress) {
    uint32_t tick = progress->position.tick;
    uint32_t reported = progress->book.last_report.position.tick;
    uint32_t interval = REPORT_SECONDS * progress->rate;
    return progress->book.sent_count == 0 || tick / interval != reported / interval ||
           (progress->closed && tick != reported);
}

const char *sr_progress_poll(sr_progress *progress, int64_t now_ms) {
    if (progress->closed) {
        return NULL;
    }
    sr_mark mark = sr_recorder_mark(progress->recorder);
    progress->closed = sr_recorder_is_finished(progress->recorder);
    if (!progress->paused) {
        int64_t since_ms = now_ms - progress->moved_ms;
        progress->lead_in_ms = since_ms < MAX_LEAD_IN_MS ? since_ms : MAX_LEAD_IN_MS;
    }
    progress->paused = sr_recorder_clock(progress->recorder)->paused && !progress->closed;
    if (progress->paused ||
        (progress->started && !progress->closed && mark.tick == progress->position.tick)) {
        return NULL;
    }
    move_on(progress, mark.tick, now_ms);
    if (!report_is_due(progress)) {
        return NULL;
    }
    sr_receipt report = {.position = progress->position};
    memcpy(report.code, mark.input_hash.bytes, sizeof report.code);
    sr_receipt_book_note_report(&progress->book, &report, now_ms);
    sr_receipt_format(&report, SR_RECEIPT_REPORT, progress->report);
    return progress->report;
}

bool sr_progress_add_receipt(sr_progress *progress, const char *receipt, int64_t now_ms) {
    sr_receipt_book *book = &progress->book;
    if (!sr_receipt_book_add(book, receipt, now_ms)) {
        return false;
    }
    progress->answered_tick = progress->position.tick;
    progress->too_slow =
        sr_pace_judge(book->moments, book->count, progress->rate, &progress->limits).too_slow;
    return true;
}

const char *sr_progress_receipts(sr_progress *progress) {
    return sr_receipt_book_text(&progress->book);
}

void sr_progress_get_status(const sr_progress *progress, int64_t now_ms,
                            sr_progress_status *status) {
    const sr_position *position = &progress->position;
    bool waits = progress->paused && progress->started && now_ms > progress->moved_ms;
    int64_t left_ms = progress->limits.max_pause_seconds * MS_PER_SECOND - position->paused_ms -
                      (waits ? now_ms - progress->moved_ms : 0);
    int64_t pauses_left = sr_position_allowed_pauses(position, progress->rate, &progress->limits) -
                          position->pauses - progress->paused;
    *status = (sr_progress_status){.pause_left_ms = left_ms > 0 ? left_ms : 0};
    add_to_total(&status->pauses_left, pauses_left > 0 ? pauses_left : 0);

    /* The countdown may be early, but the warning says what the verdict will be. */
    if (left_ms + (waits ? progress->lead_in_ms : 0) < 0) {
        status->risk = SR_RISK_LONG_PAUSE;
    } else if (pauses_left < 0) {
        status->risk = SR_RISK_MANY_PAUSES;
    } else if (progress->too_slow) {
        status->risk = SR_RISK_TOO_SLOW;
    } else if (position->tick > progress->answered_tick + SILENCE_SECONDS * progress->rate) {
        status->risk = SR_RISK_UNWITNESSED;
    }
}

const char *sr_risk_message(sr_risk risk) {
    switch (risk) {
    case SR_RISK_UNWITNESSED:
        return "The leaderboard cannot be reached. If you stay offline, this run may not rank.";
    case SR_RISK_TOO_SLOW:
        return "The game is running too slowly here, so this run may not rank.";
    case SR_RISK_LONG_PAUSE:
        return "This run has been paused for too long to rank without a review.";
    case SR_RISK_MANY_PAUSES:
        return "This run has been paused too often, so it may not rank.";
    case SR_RISK_NONE:
        break;
    }
    return "";
}
