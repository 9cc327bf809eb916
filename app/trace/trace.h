/* Plays a replay and keeps some of its values, tick by tick, with what every clamp did. */
#ifndef APP_TRACE_TRACE_H
#define APP_TRACE_TRACE_H

#include "common/words.h"
#include "loader/loader.h"
#include "trace/clamps.h"

#define TRACE_MAX_FIELDS 32

/* One value, by row. */
typedef struct trace_field {
    char path[SR_PATH_SIZE];
    sr_type type;
    bool found; /* in any row */
    uint64_t *bits;
    double *values; /* NaN also where it is not live */
    bool *live;
} trace_field;

/* Row r is the state after first_tick + r ticks. */
typedef struct trace {
    uint32_t first_tick, last_tick; /* set these; trace_record lowers the last to the run's end */
    uint32_t rate;
    size_t rows;
    trace_field fields[TRACE_MAX_FIELDS];
    size_t field_count;
    const char **moved_inputs; /* by row: the name of an input that changed, or NULL */
    bool sees_clamps;          /* only a development build reports them */
    clamp_log clamps;
    sr_verdict verdict; /* of the whole replay */
} trace;

/* A name is the path of a value, a struct or array that stands for its values, "score", or
 * "input.NAME". The trace points into the loaded game. Either way, free it. */
bool trace_record(trace *t, loaded_game *loaded, sr_bytes replay, const words *names,
                  sr_error *error);
void trace_free(trace *t);

#endif
