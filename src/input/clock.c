#include "input/clock.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define NORMAL_PERCENT 100u
#define NS_PER_MS 1000000u
#define PARTS_PER_TICK INT64_C(100000000000)
#define DEFAULT_CATCH_UPS_PER_SECOND 4u

void sr_clock_init(sr_clock *clock, uint32_t rate, uint32_t catch_up_ticks) {
    assert(rate >= 1 && rate <= SR_MAX_RATE);
    uint32_t quarter_second =
        (rate + DEFAULT_CATCH_UPS_PER_SECOND - 1) / DEFAULT_CATCH_UPS_PER_SECOND;
    *clock = (sr_clock){.rate = rate,
                        .catch_up_ticks = catch_up_ticks ? catch_up_ticks : quarter_second,
                        .speed_percent = NORMAL_PERCENT};
}

sr_clock *sr_clock_create(uint32_t rate, uint32_t catch_up_ticks) {
    sr_clock *clock = rate >= 1 && rate <= SR_MAX_RATE ? malloc(sizeof *clock) : NULL;
    if (clock) {
        sr_clock_init(clock, rate, catch_up_ticks);
    }
    return clock;
}

void sr_clock_destroy(sr_clock *clock) {
    free(clock);
}

static uint64_t ns_between(int64_t earlier, int64_t later) {
    return later > earlier ? (uint64_t)later - (uint64_t)earlier : 0;
}

static sr_moment moment_in(const sr_clock *clock, const sr_stretch *stretch, int64_t time_ns) {
    uint64_t elapsed_ns = ns_between(stretch->host_ns, time_ns);
    int64_t parts_per_ns = (int64_t)clock->rate * stretch->speed_percent;
    /* In two pieces, so that no span of host time overflows. */
    int64_t whole = (int64_t)(elapsed_ns / PARTS_PER_TICK) * parts_per_ns;
    int64_t parts = (int64_t)(elapsed_ns % PARTS_PER_TICK) * parts_per_ns + stretch->from.parts;
    return (sr_moment){stretch->from.tick + whole + parts / PARTS_PER_TICK, parts % PARTS_PER_TICK};
}

/* Starts a stretch at the present speed. */
static void begin_stretch(sr_clock *clock, int64_t host_ns, sr_moment from) {
    assert(from.parts >= 0 && from.parts < PARTS_PER_TICK);
    sr_stretch *stretches = clock->stretches;
    if (clock->stretch_count > 0 && host_ns < stretches[0].host_ns) {
        host_ns = stretches[0].host_ns;
    }
    memmove(stretches + 1, stretches, (SR_CLOCK_STRETCHES - 1) * sizeof *stretches);
    stretches[0] = (sr_stretch){host_ns, from, clock->paused ? 0 : clock->speed_percent};
    if (clock->stretch_count < SR_CLOCK_STRETCHES) {
        clock->stretch_count++;
    }
}

static void change_pace(sr_clock *clock, int64_t now_ns) {
    if (clock->stretch_count > 0) {
        begin_stretch(clock, now_ns, moment_in(clock, &clock->stretches[0], now_ns));
    }
}

uint32_t sr_clock_advance(sr_clock *clock, int64_t now_ns) {
    if (clock->stretch_count == 0) {
        clock->paused_at_ns = now_ns;
        begin_stretch(clock, now_ns, clock->now);
    }
    sr_moment now = moment_in(clock, &clock->stretches[0], now_ns);
    int64_t due = now.tick - clock->now.tick;
    if (due < 0 || (due == 0 && now.parts < clock->now.parts)) {
        return 0; /* the host's time went backwards */
    }
    int64_t cap = clock->catch_up_ticks;
    if (clock->speed_percent > NORMAL_PERCENT) {
        cap = (cap * clock->speed_percent + NORMAL_PERCENT - 1) / NORMAL_PERCENT;
        cap = cap < UINT32_MAX ? cap : UINT32_MAX;
    }
    if (due > cap) {
        clock->dropped_ticks += (uint64_t)(due - cap);
        now.tick -= due - cap;
        due = cap;
        begin_stretch(clock, now_ns, now);
    }
    clock->now = now;
    return (uint32_t)due;
}

void sr_clock_pause(sr_clock *clock, int64_t now_ns) {
    if (!clock->paused) {
        clock->paused = true;
        clock->paused_at_ns = now_ns;
        change_pace(clock, now_ns);
    }
}

void sr_clock_resume(sr_clock *clock, int64_t now_ns) {
    if (!clock->paused) {
        return;
    }
    clock->paused = false;
    if (clock->stretch_count > 0) {
        clock->paused_ns += ns_between(clock->paused_at_ns, now_ns);
        clock->pauses++;
    }
    change_pace(clock, now_ns);
}

uint32_t sr_clock_nearest_speed(uint32_t percent) {
    percent = percent < SR_MIN_SPEED_PERCENT ? SR_MIN_SPEED_PERCENT : percent;
    return percent > SR_MAX_SPEED_PERCENT ? SR_MAX_SPEED_PERCENT : percent;
}

void sr_clock_set_speed(sr_clock *clock, int64_t now_ns, uint32_t percent) {
    percent = sr_clock_nearest_speed(percent);
    if (percent != clock->speed_percent) {
        clock->speed_percent = percent;
        change_pace(clock, now_ns);
    }
}

int64_t sr_clock_tick_at(const sr_clock *clock, int64_t time_ns) {
    if (clock->stretch_count == 0) {
        return clock->now.tick;
    }
    /* No time is later than where a following stretch began, which a drop has moved back. */
    int64_t latest = INT64_MAX;
    for (uint32_t i = 0; i < clock->stretch_count; i++) {
        const sr_stretch *stretch = &clock->stretches[i];
        int64_t tick = moment_in(clock, stretch, time_ns).tick;
        latest = tick < latest ? tick : latest;
        if (time_ns >= stretch->host_ns) {
            break;
        }
    }
    return latest;
}

void sr_clock_follow(sr_clock *clock, int64_t tick) {
    int64_t shift = tick - clock->now.tick;
    for (uint32_t i = 0; i < clock->stretch_count; i++) {
        clock->stretches[i].from.tick += shift;
    }
    clock->now.tick = tick;
}

void sr_clock_skip(sr_clock *clock, int64_t now_ns) {
    uint64_t dropped_ticks = clock->dropped_ticks;
    sr_clock_advance(clock, now_ns);
    clock->dropped_ticks = dropped_ticks;
}

float sr_clock_blend(const sr_clock *clock) {
    /* Cut to the 24 bits of a float, so that it never rounds up to 1. */
    const int64_t steps = 1 << 24;
    int64_t step = clock->now.parts * steps / PARTS_PER_TICK;
    return (float)step / (float)steps;
}

void sr_clock_timing(const sr_clock *clock, sr_timing *timing) {
    *timing = (sr_timing){clock->paused_ns / NS_PER_MS, clock->pauses, clock->dropped_ticks};
}
