#include "common/progress.h"

#include "common/clock.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_AFTER_MS 500
#define THEN_EVERY_MS 100
#define LOG_EVERY_MS 5000
#define WIPE_LINE "\r\033[K"

static int64_t next_ms;     /* 0 until work begins */
static int64_t next_log_ms; /* 0 unless logs are wanted */
static bool showing;

void progress_show_in_logs(void) {
    next_log_ms = monotonic_us() / 1000 + LOG_EVERY_MS;
}

void progress_show(const char *what, uint64_t done, uint64_t total) {
    int64_t now_ms = monotonic_us() / 1000;
    if (next_ms == 0) {
        next_ms = now_ms + FIRST_AFTER_MS;
    }
    if (now_ms < next_ms) {
        return;
    }
    next_ms = now_ms + THEN_EVERY_MS;
    showing = isatty(STDERR_FILENO);
    if (showing && total > 0) {
        fprintf(stderr, WIPE_LINE "%s: %" PRIu64 " of %" PRIu64, what, done, total);
    } else if (showing) {
        fprintf(stderr, WIPE_LINE "%s: %" PRIu64, what, done);
    } else if (next_log_ms != 0 && now_ms >= next_log_ms) {
        next_log_ms = now_ms + LOG_EVERY_MS;
        fprintf(stderr, "%s: %" PRIu64 " of %" PRIu64 "\n", what, done, total);
    }
}

void progress_clear(void) {
    if (showing) {
        fputs(WIPE_LINE, stderr);
    }
    showing = false;
}
