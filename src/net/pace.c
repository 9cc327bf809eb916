#include "net/pace.h"

#include "net/messages.h"

#include <stdlib.h>

#define PING_NS (200 * SR_NS_PER_MS)
#define FIRST_SAMPLES 8u /* are taken as fast as the link allows */
#define MAX_FRAME_NS (100 * SR_NS_PER_MS)
#define FRAMES_AVERAGED 8
#define MARGIN_NS (6 * SR_NS_PER_MS)
/* Covers the quiet ticks that the referee gathers into one message. */
#define SPECTATOR_MARGIN_NS (150 * SR_NS_PER_MS)

#define JUMP_NS (60 * SR_NS_PER_MS)
#define MAX_JUMP_SECONDS 2 /* in one frame, so that catching up does not freeze the screen */
#define NS_PER_PERCENT (4 * SR_NS_PER_MS)
#define MAX_FASTER_PERCENT 12
#define MAX_SLOWER_PERCENT 50

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

bool sr_pace_wants_ping(sr_pace *pace, int64_t now_ns) {
    if (pace->count > 0) {
        int64_t frame_ns = clamp(now_ns - pace->last_frame_ns, 0, MAX_FRAME_NS);
        pace->frame_ns += (frame_ns - pace->frame_ns) / FRAMES_AVERAGED;
    }
    pace->last_frame_ns = now_ns;
    if (pace->awaits_pong || (pace->count >= FIRST_SAMPLES && now_ns - pace->pinged_ns < PING_NS)) {
        return false;
    }
    pace->awaits_pong = true;
    pace->pinged_ns = now_ns;
    return true;
}

static int compare_times(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a;
    int64_t second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

/* The median, and a value that few samples to come will pass. One or two stalls move neither. */
static int64_t summarise(const int64_t *samples, uint32_t count, int64_t *high) {
    int64_t sorted[SR_PACE_SAMPLES];
    count = count < SR_PACE_SAMPLES ? count : SR_PACE_SAMPLES;
    memcpy(sorted, samples, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, compare_times);
    int64_t median = sorted[(count - 1) / 2];
    *high = median + 2 * (sorted[(count - 1) * 7 / 8] - median);
    return median;
}

void sr_pace_take_pong(sr_pace *pace, int64_t now_ns, int64_t match_ns, bool spectates) {
    if (!pace->awaits_pong) {
        return;
    }
    pace->awaits_pong = false;
    uint32_t at = pace->count++ % SR_PACE_SAMPLES;
    pace->trips_ns[at] = now_ns - pace->pinged_ns;
    pace->offsets_ns[at] = spectates ? now_ns - match_ns : match_ns - pace->pinged_ns;
    int64_t unused;
    pace->trip_ns = summarise(pace->trips_ns, pace->count, &unused);
    summarise(pace->offsets_ns, pace->count, &pace->offset_ns);
}

/* A tick runs, and its input leaves, up to a frame after it is due. */
int64_t sr_pace_target_ns(const sr_pace *pace, int64_t now_ns, bool spectates) {
    return spectates ? now_ns - pace->offset_ns - SPECTATOR_MARGIN_NS
                     : now_ns + pace->offset_ns + pace->frame_ns + MARGIN_NS;
}

uint32_t sr_pace_steer(sr_clock *clock, uint32_t tick, int64_t now_ns, int64_t target_ns) {
    sr_clock_follow(clock, tick);
    uint32_t due = sr_clock_advance(clock, now_ns);
    int64_t tick_ns = sr_ticks_to_ns(1, clock->rate);
    int64_t behind_ns = target_ns - sr_ticks_to_ns((int64_t)tick + due, clock->rate) -
                        (int64_t)(sr_clock_blend(clock) * (float)tick_ns);
    if (behind_ns > JUMP_NS) {
        int64_t jump = clamp(behind_ns / tick_ns, 0, (int64_t)MAX_JUMP_SECONDS * clock->rate);
        due += (uint32_t)jump;
        behind_ns -= jump * tick_ns;
    }
    int64_t percent = clamp(behind_ns / NS_PER_PERCENT, -MAX_SLOWER_PERCENT, MAX_FASTER_PERCENT);
    sr_clock_set_speed(clock, now_ns, (uint32_t)(100 + percent));
    return due;
}
