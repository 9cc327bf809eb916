#include "server/boards/period.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MS_PER_WEEK (7 * MS_PER_DAY)
#define EPOCH_AFTER_MONDAY_MS (3 * MS_PER_DAY) /* 1 January 1970 was a Thursday */

const char *const cycle_names[] = {"daily", "weekly", "all", NULL};

period period_at(cycle every, int64_t time_ms) {
    if (every == CYCLE_ALL) {
        return (period){"all", 0, NEVER_MS};
    }
    bool daily = every == CYCLE_DAILY;
    int64_t elapsed_ms =
        daily ? time_ms % MS_PER_DAY : (time_ms + EPOCH_AFTER_MONDAY_MS) % MS_PER_WEEK;
    period found = {.start_ms = time_ms - elapsed_ms};
    found.end_ms = found.start_ms + (daily ? MS_PER_DAY : MS_PER_WEEK);

    time_t start = (time_t)(found.start_ms / MS_PER_SECOND);
    struct tm date;
    gmtime_r(&start, &date);
    strftime(found.name, sizeof found.name, daily ? "%Y-%m-%d" : "%G-W%V", &date);
    return found;
}

bool period_named(cycle every, const char *name, period *found) {
    struct tm date = {0};
    const char *rest = strptime(name, every == CYCLE_DAILY ? "%Y-%m-%d" : "%Y-W", &date);
    if (!rest || strlen(rest) > 2) {
        return false;
    }
    if (every == CYCLE_WEEKLY) {
        /* 4 January is always in week 1. */
        date.tm_mon = 0;
        date.tm_mday = 4 + 7 * ((int)strtol(rest, NULL, 10) - 1);
    }
    int64_t time_ms = (int64_t)timegm(&date) * MS_PER_SECOND;
    if (time_ms < 0) {
        return false;
    }
    /* Comparing the names refuses 30 February, and week 53 of a year that has none. */
    *found = period_at(every, time_ms);
    return strcmp(found->name, name) == 0;
}
