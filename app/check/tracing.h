/* One tick of one side, played in a traced build: what the author's code did in it, where, and who
 * had written what it read. probe/trace.c is the other end. */
#ifndef APP_CHECK_TRACING_H
#define APP_CHECK_TRACING_H

#include "check/session.h"

typedef struct event {
    uint32_t site;
    uint32_t turn; /* how many of the same site and action came before it */
    sr_probe_action action;
    sr_probe_memory memory;
    uint64_t address, size, value;
    const char *path; /* "" outside a schema */
} event;

typedef struct trace {
    session *check;
    probe_side how;
    const played_run *run;
    int32_t tick;
    event *events;
    event **by_site; /* the same, sorted */
    size_t count;
} trace;

/* `stack.count` is 0 if the author's code has not written the bytes. */
typedef struct last_write {
    frames stack;
    sr_probe_phase phase;
    int32_t tick;
    uint32_t site;
    bool is_in_other_run;
    uint64_t order;      /* rises with time */
    check_place reader;  /* of the event that was asked for */
    check_place in_save; /* where `save` read the sought value or, if it did not, last wrote */
    uint64_t fate;       /* SR_PROBE_WAS_READ and SR_PROBE_WAS_KEPT */
    const program *built;
} last_write;

/* Returns false if the side cannot be traced. */
bool trace_list_events(trace *tick);

/* Leaves it ready to be listed again. */
void trace_clear(trace *tick);

int event_line(const event *seen);

/* The event of the same site, action and turn in another trace, or NULL. */
const event *trace_find_twin(const trace *other, const event *seen);

/* Whether the two have one value, in whatever width. */
bool events_agree(const event *a, const event *b);

frames trace_stack_of(const trace *tick, const event *seen);

/* `moment` and `watched` are settings of probe/trace.c: the value of event=, and whole lines. */
last_write trace_find_writer(const trace *tick, const char *moment, const char *watched);

/* The line that last gave a field its value in the tick. */
check_place trace_find_store(trace *tick, const sr_value *value);

/* Makes the leak's place the line in `draw` that led to a write. */
void trace_blame_draw(session *check, const last_write *made, check_leak *leak);

#endif
