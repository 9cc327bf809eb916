#include "run/pace.h"

#include <assert.h>

#define MS_PER_SECOND INT64_C(1000)
#define FREE_PAUSES 5
/* Any device stutters now and then. One that drops more than this is playing in slow motion. */
#define FREE_DROPPED_MS 5000u

int64_t sr_position_played_ms(const sr_position *position, uint32_t rate) {
    return position->tick * MS_PER_SECOND / rate;
}

int64_t sr_position_stopped_ms(const sr_position *position) {
    uint32_t dropped_ms = position->dropped_ms;
    return (int64_t)position->paused_ms +
           (dropped_ms < FREE_DROPPED_MS ? dropped_ms : FREE_DROPPED_MS);
}

int64_t sr_position_allowed_pauses(const sr_position *position, uint32_t rate,
                                   const sr_pace_limits *limits) {
    return FREE_PAUSES + (int64_t)(position->tick / rate) * limits->pauses_per_minute / 60;
}

/* The lag of a moment is the start time that it implies. In a run at its true speed it stays the
 * same, but for the time that each report took to arrive. In a slow one it grows. */
static int64_t lag_ms(const sr_witness *moment, uint32_t rate) {
    return moment->at_ms - sr_position_played_ms(&moment->position, rate) -
           sr_position_stopped_ms(&moment->position);
}

/* Only a report that was answered in time says when its tick was played. */
static bool is_prompt(const sr_witness *moment) {
    return moment->delay_ms <= SR_REPORT_TIMEOUT_MS;
}

/* The delay that every report had cancels out. What one had beyond it may all have been spent on
 * the way to the service, so it is taken off that one's lag. */
static int64_t least_lag_ms(const sr_witness *moment, uint32_t rate, uint32_t least_delay_ms) {
    return lag_ms(moment, rate) - (is_prompt(moment) ? moment->delay_ms - least_delay_ms : 0);
}

sr_pace sr_pace_judge(const sr_witness *moments, size_t count, uint32_t rate,
                      const sr_pace_limits *limits) {
    assert(count >= 1 && count <= SR_MAX_RECEIPTS + 2);
    uint32_t least_delay_ms = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        least_delay_ms =
            moments[i].delay_ms < least_delay_ms ? moments[i].delay_ms : least_delay_ms;
    }

    /* Play never catches up, so a later moment with less lag shows that this one was only late. */
    int64_t proven_lag_ms[SR_MAX_RECEIPTS + 2];
    int64_t least = INT64_MAX;
    for (size_t i = count; i-- > 0;) {
        int64_t own = least_lag_ms(&moments[i], rate, least_delay_ms);
        least = proven_lag_ms[i] = own < least ? own : least;
    }

    /* Each moment is held against the earlier one that allows it the least lag. With the tolerance
     * since tick 0 taken off every lag, that is the one with the least so far. */
    sr_pace pace = {0};
    size_t strictest = 0;
    int64_t strictest_ms = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t tolerance_ms = sr_position_played_ms(&moments[i].position, rate) *
                               ((int64_t)limits->late_percent - 100) / 100;
        int64_t own_ms = lag_ms(&moments[i], rate) - tolerance_ms;
        if (i == 0 || own_ms < strictest_ms) {
            strictest = i;
            strictest_ms = own_ms;
        }
        if (proven_lag_ms[i] - tolerance_ms <=
            strictest_ms + limits->late_seconds * MS_PER_SECOND) {
            pace.last_on_pace = i;
        } else if (is_prompt(&moments[i])) {
            pace.too_slow = true;
            pace.slow_from = strictest;
            pace.slow_to = i;
        }
    }
    return pace;
}
