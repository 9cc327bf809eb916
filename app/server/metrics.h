/* What this process has counted since it started. Any thread may add to it. */
#ifndef APP_SERVER_METRICS_H
#define APP_SERVER_METRICS_H

#include "common/clock.h"
#include "server/boards/run.h"

#include <stdatomic.h>
#include <stdio.h>

#define HISTOGRAM_BOUNDS 8
#define HTTP_STATUS_COUNT 600

typedef struct histogram {
    atomic_ullong counts[HISTOGRAM_BOUNDS + 1];
    atomic_ullong total_us;
} histogram;

typedef struct metrics {
    atomic_ullong responses[HTTP_STATUS_COUNT];
    atomic_ullong refusals[REASON_COUNT];
    atomic_ullong verdicts[RUN_STATUS_COUNT];
    atomic_ullong retries, database_errors;
    atomic_llong connections, sockets, rooms;
    atomic_ullong verified_matches, void_matches;
    histogram request_time, verify_time;
} metrics;

void histogram_add(histogram *times, int64_t us);

/* Writes Prometheus text, with each board's queue as the database has it. */
void metrics_print(const metrics *counted, store *db, int64_t now_ms, FILE *out);

#endif
