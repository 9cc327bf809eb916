/* Finds where a traced value, or its rate, changes abruptly, and which clamps are to blame. */
#ifndef APP_TRACE_STEPS_H
#define APP_TRACE_STEPS_H

#include "trace/trace.h"

#define STEP_MAX_CLAMPS 6

typedef enum clamp_action {
    CLAMP_REACHES,
    CLAMP_LEAVES,
    CLAMP_RIDES, /* on both sides of the step: it is the bound that jumps */
    CLAMP_HIDDEN /* feeds another of the step's clamps, and held while that one did */
} clamp_action;

typedef struct step_clamp {
    const clamp_track *track;
    clamp_action action;
    bool linked;                /* if not, it only acted at the same moment */
    const clamp_sample *at;     /* a moment of its ride, as near to the step as may be */
    size_t first_row, last_row; /* of that ride */
} step_clamp;

typedef struct trace_step {
    const trace_field *field;
    size_t row;           /* the first that differs */
    bool of_rate;         /* else the value itself jumps */
    double before, after; /* rates are by the second */
    size_t flat_rows;     /* for how long the value stands still, just before or after */
    const char *input;    /* one that changed just then, or NULL */
    step_clamp clamps[STEP_MAX_CLAMPS];
    size_t clamp_count;
} trace_step;

typedef void (*step_visitor)(void *user, const trace_step *step);

/* Visits a field's steps, in order of time. */
void trace_find_steps(const trace *t, const trace_field *field, step_visitor visit, void *user);

/* The field's change over the tick that led to `row`, by the second; NaN where there is none. */
double trace_rate_at(const trace *t, const trace_field *field, size_t row);

/* Fills in the clamps of a step. */
void step_blame(const trace *t, trace_step *step);

#endif
