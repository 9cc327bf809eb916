/* Days and ISO weeks in UTC, whatever the machine's time zone. Times are Unix milliseconds. */
#ifndef APP_SERVER_PERIOD_H
#define APP_SERVER_PERIOD_H

#include "common/clock.h"

#include <samerun/base.h>

#define MS_PER_DAY (24 * 3600 * MS_PER_SECOND)
#define NEVER_MS INT64_MAX
#define PERIOD_NAME_SIZE 32

typedef enum cycle {
    CYCLE_DAILY,
    CYCLE_WEEKLY,
    CYCLE_ALL
} cycle;

/* "daily", "weekly", "all" and NULL. */
extern const char *const cycle_names[];

typedef struct period {
    char name[PERIOD_NAME_SIZE]; /* "2026-07-22", "2026-W30", "all" */
    int64_t start_ms, end_ms;
} period;

/* The period that holds a time from 1970 on. */
period period_at(cycle every, int64_t time_ms);

/* Finds the day or week that has exactly this name. */
bool period_named(cycle every, const char *name, period *found);

/* The time by the machine's clock. */
#endif
