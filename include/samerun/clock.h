/* A fixed-tick clock on integer time. The host reads its own monotonic clock and passes that in, as
 * nanoseconds from any origin. Game time is host time without pauses and dropped ticks, times the
 * speed; game time t belongs to tick floor(t × rate), exactly. */
#ifndef SAMERUN_CLOCK_H
#define SAMERUN_CLOCK_H

#include <samerun/base.h>

SR_BEGIN_DECLS

#define SR_MAX_RATE 1000
#define SR_MIN_SPEED_PERCENT 25
#define SR_MAX_SPEED_PERCENT 1600

typedef struct sr_clock sr_clock;

/* What a clock has left out of game time. A replay records it. */
typedef struct sr_timing {
    uint64_t paused_ms;
    uint64_t pauses;
    uint64_t dropped_ticks;
} sr_timing;

/* A clock of `rate` ticks a second that runs at most `catch_up_ticks` at once (0: a quarter of a
 * second's worth). Returns NULL for a rate outside 1 to SR_MAX_RATE, or when out of memory. Runs
 * and recorders bring their own. */
SR_API sr_clock *sr_clock_create(uint32_t rate, uint32_t catch_up_ticks);
SR_API void sr_clock_destroy(sr_clock *clock);

/* Call once a frame: returns how many ticks have become due. The first call starts the clock. Ticks
 * past the cap, which grows with speeds above 100%, are dropped and counted. */
SR_API uint32_t sr_clock_advance(sr_clock *clock, int64_t now_ns);

/* Stops game time, and lets it go on. Saying either twice changes nothing. */
SR_API void sr_clock_pause(sr_clock *clock, int64_t now_ns);
SR_API void sr_clock_resume(sr_clock *clock, int64_t now_ns);

/* Sets the speed from now on, clamped to 25 to 1600%. */
SR_API void sr_clock_set_speed(sr_clock *clock, int64_t now_ns, uint32_t percent);

/* The tick that a host time belongs to. A time in a pause, or in dropped time, belongs to the tick
 * at which play went on. */
SR_API int64_t sr_clock_tick_at(const sr_clock *clock, int64_t time_ns);

/* How far into the next tick the last advance was, from 0 up to 1: the factor for blending the last
 * two states. */
SR_API float sr_clock_blend(const sr_clock *clock);

SR_API void sr_clock_timing(const sr_clock *clock, sr_timing *timing);

SR_END_DECLS

#endif
