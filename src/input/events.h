/* Device events that wait for their tick. */
#ifndef SR_INPUT_EVENTS_H
#define SR_INPUT_EVENTS_H

#include "input/inputs.h"

#define SR_MAX_EVENTS 4096

typedef struct sr_event {
    int64_t time_ns; /* host time, turned into a tick only when a tick asks, as a drop moves it */
    uint32_t slot;   /* the player, for a command */
    int32_t value;
    sr_command command; /* its size is 0 for a button or an axis */
} sr_event;

/* In order of time, then of arrival. */
typedef struct sr_events {
    uint32_t count;
    sr_event waiting[SR_MAX_EVENTS];
} sr_events;

bool sr_events_add(sr_events *events, const sr_event *event);

/* Applies the events of `tick` and before. Those that the tick has no room for go on waiting. */
void sr_events_apply(sr_events *events, const sr_clock *clock, int64_t tick, sr_inputs *inputs);

/* The same, but every event goes on waiting. */
void sr_events_preview(const sr_events *events, const sr_clock *clock, int64_t tick,
                       sr_inputs *inputs);

#endif
