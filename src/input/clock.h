/* The clock's insides, for those who embed one. */
#ifndef SR_INPUT_CLOCK_H
#define SR_INPUT_CLOCK_H

#include <samerun/clock.h>

/* A moment of game time. A tick has 10^11 parts, so a nanosecond at any rate and any percentage of
 * speed is a whole number of them, and nothing is ever rounded. */
typedef struct sr_moment {
    int64_t tick;
    int64_t parts;
} sr_moment;

/* From `host_ns` on, game time goes on from `from` at `speed_percent`, which is 0 in a pause. */
typedef struct sr_stretch {
    int64_t host_ns;
    sr_moment from;
    uint32_t speed_percent;
} sr_stretch;

/* Enough for the pauses, drops and changes of speed between an event and its tick. */
#define SR_CLOCK_STRETCHES 8

struct sr_clock {
    uint32_t rate, catch_up_ticks, speed_percent;
    bool paused;
    sr_stretch stretches[SR_CLOCK_STRETCHES]; /* newest first */
    uint32_t stretch_count;                   /* 0 until the clock starts */
    sr_moment now;                            /* as of the last advance */
    int64_t paused_at_ns;
    uint64_t paused_ns, pauses, dropped_ticks;
};

void sr_clock_init(sr_clock *clock, uint32_t rate, uint32_t catch_up_ticks);

/* The speed that a clock takes when it is asked for this one. */
uint32_t sr_clock_nearest_speed(uint32_t percent);

/* Says that `tick` ticks have run, whatever the clock had asked for: after a seek, a restore or
 * steps taken by hand. Game time moves with it. */
void sr_clock_follow(sr_clock *clock, int64_t tick);

/* Lets the time since the last advance pass with no ticks, and without counting it. */
void sr_clock_skip(sr_clock *clock, int64_t now_ns);

#endif
