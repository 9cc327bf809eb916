/* Timers and state timeouts that count ticks, so that no speed, stall or pause changes what ends
 * first. `now` is sr_ctx_tick, or a count of your own that stands still while the action does. */
#ifndef SAMERUN_TIMER_H
#define SAMERUN_TIMER_H

#include <samerun/schema.h>

SR_BEGIN_DECLS

/* All zeros is a stopped timer. */
SR_STRUCT(sr_timer, (u32, due_tick), (bool, is_running));

/* The nearest number of ticks, halves up, held within 0 and UINT32_MAX. */
SR_API uint32_t sr_timer_ticks(sr_fx seconds, uint32_t rate);

/* Starts the timer, or starts it again, to be due at now + ticks, or UINT32_MAX if that is less. */
SR_API void sr_timer_start(sr_timer *timer, uint32_t now, uint32_t ticks);
SR_API void sr_timer_stop(sr_timer *timer);

/* The ticks until it is due: 0 once it is, or if it is stopped. A cooldown needs no more. */
SR_API uint32_t sr_timer_left(const sr_timer *timer, uint32_t now);

/* Returns true, and stops the timer, the first time that it is asked at or after its tick. */
SR_API bool sr_timer_fire(sr_timer *timer, uint32_t now);

/* Returns true, and starts the timer for `period_ticks`, if it has no ticks left. Asked every tick
 * it is true at once, and then once a period. */
SR_API bool sr_timer_repeat(sr_timer *timer, uint32_t now, uint32_t period_ticks);

/* The state of a state machine, since when, and its timeout. All zeros is state 0, with none. */
SR_STRUCT(sr_phase, (i32, state), (u32, since_tick), (u32, timeout_ticks));

/* Enters a state, and so replaces the timeout of the last. A timeout of 0 is none. */
SR_API void sr_phase_enter(sr_phase *phase, int32_t state, uint32_t now, uint32_t timeout_ticks);

/* The ticks since the state was entered, and whether they have reached its timeout. */
SR_API uint32_t sr_phase_age(const sr_phase *phase, uint32_t now);
SR_API bool sr_phase_timed_out(const sr_phase *phase, uint32_t now);

SR_END_DECLS

#endif
