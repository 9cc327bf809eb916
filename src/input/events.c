#include "input/events.h"

#include "input/raw.h"

#include <assert.h>

bool sr_events_add(sr_events *events, const sr_event *event) {
    assert(event->slot < SR_MAX_CHANNELS && event->command.size <= SR_MAX_COMMAND_BYTES);
    if (events->count == SR_MAX_EVENTS) {
        return false;
    }
    uint32_t at = events->count++;
    for (; at > 0 && events->waiting[at - 1].time_ns > event->time_ns; at--) {
        events->waiting[at] = events->waiting[at - 1];
    }
    events->waiting[at] = *event;
    return true;
}

/* `full` marks buttons that have refused an event: their later ones must wait too, or a release
 * would overtake its press. Raw input keeps one order among all of its events. */
static bool apply(const sr_event *event, sr_inputs *inputs, bool full[SR_MAX_CHANNELS]) {
    if (event->command.size == 0 && inputs->raw) {
        full[0] = full[0] || !sr_raw_apply(inputs, event->slot, event->value);
        return !full[0];
    }
    if (event->command.size == 0) {
        full[event->slot] = full[event->slot] || !sr_inputs_set(inputs, event->slot, event->value);
        return !full[event->slot];
    }
    if (inputs->commands[event->slot].size > 0) {
        return false;
    }
    inputs->commands[event->slot] = event->command;
    return true;
}

static bool is_due(const sr_event *event, const sr_clock *clock, int64_t tick) {
    return event->time_ns == SR_NOW || sr_clock_tick_at(clock, event->time_ns) <= tick;
}

void sr_events_preview(const sr_events *events, const sr_clock *clock, int64_t tick,
                       sr_inputs *inputs) {
    bool full[SR_MAX_CHANNELS] = {false};
    for (uint32_t i = 0; i < events->count && is_due(&events->waiting[i], clock, tick); i++) {
        apply(&events->waiting[i], inputs, full);
    }
}

void sr_events_apply(sr_events *events, const sr_clock *clock, int64_t tick, sr_inputs *inputs) {
    if (events->count == 0) {
        return;
    }
    bool full[SR_MAX_CHANNELS] = {false};
    uint32_t kept = 0;
    uint32_t due = 0;
    for (; due < events->count; due++) {
        const sr_event *event = &events->waiting[due];
        if (!is_due(event, clock, tick)) {
            break;
        }
        if (!apply(event, inputs, full)) {
            /* It stays ahead of whatever is queued for SR_NOW later. */
            events->waiting[kept] = *event;
            events->waiting[kept++].time_ns = SR_NOW;
        }
    }
    if (kept < due) {
        size_t later = events->count - due;
        memmove(events->waiting + kept, events->waiting + due, later * sizeof(sr_event));
        events->count -= due - kept;
    }
}
