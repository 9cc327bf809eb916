/* Plays a game on many seeds, for each mix of pilot and parameters, and sums up one number of each
 * run. Every mix, or row, gets the same seeds. The result does not depend on the thread count. */
#ifndef APP_SWEEP_SWEEP_H
#define APP_SWEEP_SWEEP_H

#include "common/words.h"
#include "sweep/sample.h"

#include <samerun/run.h>

#define SWEEP_MAX_RUNS 100000000
#define SWEEP_MAX_ROWS 256
#define SWEEP_MAX_FILTERS 8
#define SWEEP_MAX_MARKS 16
#define SWEEP_CURVE_POINTS 257

enum {
    SWEEP_PERCENTILES = 9
};
extern const int sweep_percentiles[SWEEP_PERCENTILES];

/* Keeps the runs in which `measure` compares with `value` in one of the accepted ways. */
typedef struct sweep_filter {
    char measure[SR_PATH_SIZE];
    bool less, equal, greater;
    double value;
} sweep_filter;

typedef struct sweep_row {
    char *label; /* what sets it apart from the other rows; empty if it is alone */
    const char *pilot;
    sr_param params[SR_MAX_PARAMS];
    uint32_t param_count;

    /* What sweep_run finds. All but these two counts is of the runs that pass the filters. */
    size_t played, unfinished;
    sample values; /* its count may be 0, and then the rest is unset */
    interval ci95;
    double percentiles[SWEEP_PERCENTILES];
    double mark_shares[SWEEP_MAX_MARKS];
    double curve_values[SWEEP_CURVE_POINTS], curve_shares[SWEEP_CURVE_POINTS];
} sweep_row;

/* A measure is "score", "ticks", "seconds", a stat, or the path of a value at the run's end. */
typedef struct sweep {
    const sr_game *game;
    uint64_t first_seed;
    size_t runs;    /* a row */
    uint32_t ticks; /* at which a run is cut; with 0, one that lasts an hour is an error */
    unsigned threads;
    const char *measure;
    double max_value; /* the most that the measure can be; -INFINITY if unknown */
    sweep_filter filters[SWEEP_MAX_FILTERS];
    size_t filter_count;
    double marks[SWEEP_MAX_MARKS]; /* values of which to say how many runs reach them */
    size_t mark_count;

    words pilots;
    words varied; /* the names of what differs between rows */
    sweep_row *rows;
    size_t row_count;

    sample overall; /* stands for the mean of the rows' means; its count is 0 if a row's is */
    interval overall_ci95;
} sweep;

/* Makes a row for each mix of `pilots` ("A,B"; optional) and `params` ("K=V,V"; ends with NULL). */
bool sweep_plan(sweep *s, const char *pilots, const char *const *params, sr_error *error);

/* Add a filter such as "gems>=3", and marks such as "500,1000". */
bool sweep_add_filter(sweep *s, const char *text, sr_error *error);
bool sweep_add_marks(sweep *s, const char *text, sr_error *error);

bool sweep_run(sweep *s, sr_error *error);
void sweep_free(sweep *s);

#endif
