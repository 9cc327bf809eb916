#include "sim/integer.h"

#include <samerun/timer.h>

uint32_t sr_timer_ticks(sr_fx seconds, uint32_t rate) {
    const uint64_t time = (uint64_t)greater(seconds, 0);
    const uint64_t fraction = ((time & UINT32_MAX) * rate + SR_FX_HALF) >> 32;
    return (uint32_t)lesser((int64_t)((time >> 32) * rate + fraction), UINT32_MAX);
}

void sr_timer_start(sr_timer *timer, uint32_t now, uint32_t ticks) {
    timer->due_tick = (uint32_t)lesser((int64_t)now + ticks, UINT32_MAX);
    timer->is_running = true;
}

void sr_timer_stop(sr_timer *timer) {
    timer->due_tick = 0;
    timer->is_running = false;
}

uint32_t sr_timer_left(const sr_timer *timer, uint32_t now) {
    return timer->is_running && timer->due_tick > now ? timer->due_tick - now : 0;
}

bool sr_timer_fire(sr_timer *timer, uint32_t now) {
    if (!timer->is_running || timer->due_tick > now) {
        return false;
    }
    sr_timer_stop(timer);
    return true;
}

bool sr_timer_repeat(sr_timer *timer, uint32_t now, uint32_t period_ticks) {
    if (sr_timer_left(timer, now) > 0) {
        return false;
    }
    sr_timer_start(timer, now, period_ticks);
    return true;
}

void sr_phase_enter(sr_phase *phase, int32_t state, uint32_t now, uint32_t timeout_ticks) {
    *phase = (sr_phase){state, now, timeout_ticks};
}

uint32_t sr_phase_age(const sr_phase *phase, uint32_t now) {
    return now > phase->since_tick ? now - phase->since_tick : 0;
}

bool sr_phase_timed_out(const sr_phase *phase, uint32_t now) {
    return phase->timeout_ticks != 0 && sr_phase_age(phase, now) >= phase->timeout_ticks;
}
