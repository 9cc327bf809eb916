/* What the clamps of a development build did, as a series for each. */
#ifndef APP_TRACE_CLAMPS_H
#define APP_TRACE_CLAMPS_H

#include <samerun/dev.h>

typedef enum clamp_side {
    CLAMP_FREE,
    CLAMP_LOW,
    CLAMP_HIGH
} clamp_side;

typedef struct clamp_sample {
    uint32_t row;
    clamp_side side; /* the bound that the output equals */
    double input, output;
} clamp_sample;

/* The calls of one line, at most one a tick. A line that runs several times a tick has a track for
 * each of its first few calls, and one for each traced value, of the call that gave that value. */
typedef struct clamp_track {
    sr_site site;
    const char *function;
    size_t lane; /* which of the line's tracks this is */
    clamp_sample *samples;
    size_t count;
} clamp_track;

/* All zeros is an empty log. */
typedef struct clamp_log {
    clamp_track *tracks;
    size_t track_count;
    sr_dev_event *heard; /* in this tick */
    size_t heard_count;
    size_t sample_count;
    bool full; /* past its limit: it has lost samples */
} clamp_log;

/* An sr_dev_sink, whose `user` is the log. */
void clamp_log_hear(void *user, const sr_dev_event *event);

/* Files what was heard under `row`. `traced` are the traced values after the tick. */
void clamp_log_end_tick(clamp_log *log, uint32_t row, const double *traced, size_t traced_count);

void clamp_log_free(clamp_log *log);

/* NULL if the clamp did not run in that row. */
const clamp_sample *clamp_track_at(const clamp_track *track, size_t row);

#endif
