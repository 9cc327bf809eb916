/* The leak check: builds a game, plays it many times with one thing changed each time, and traces
 * each difference to a line. docs/check.md says how. */
#ifndef APP_CHECK_CHECK_H
#define APP_CHECK_CHECK_H

#include "check/kinds.h"
#include "common/words.h"

#define CHECK_MAX_NOTES 8
#define CHECK_MAX_RUNS 200
#define CHECK_MAX_TICKS 1000000

/* Zero means the default. */
typedef struct check_desc {
    const char *folder; /* or a .wasm */
    const char *out;    /* for builds and replays; default: FOLDER/build */
    bool matrix;
    bool strict;        /* warnings are leaks */
    leak_kinds allowed; /* these are only warnings */
    words replays;      /* to play in place of new runs */
    words probes;       /* to run in place of all */
    uint64_t first_seed;
    uint32_t runs, ticks;
} check_desc;

/* `file` is NULL where the place is unknown. */
typedef struct check_place {
    const char *file, *function;
    int line, column;
} check_place;

typedef struct check_note {
    check_place place;
    const char *text;
} check_note;

/* Where two plays of one run part. */
typedef struct check_difference {
    int32_t tick;              /* -1 stands for `init` */
    const char *field;         /* NULL if no two plays were seen to part */
    const char *values[2];     /* at the end of that tick */
    const char *conditions[2]; /* such as "at 144 fps" */
} check_difference;

typedef struct check_leak {
    leak_kind kind;
    bool is_warning;
    bool is_harmless_alone; /* a warning that is dropped unless a probe confirms it */
    check_place place;
    int32_t tick;
    const char *field; /* NULL where no field is known to be touched */
    const char *message;
    check_difference difference;
    check_note notes[CHECK_MAX_NOTES];
    size_t note_count;
    const char *probe;  /* which found it */
    const char *replay; /* NULL if the run could not be recorded that far */
    const char *run;    /* such as "seed 3, pilot expert" */
} check_leak;

typedef enum check_status {
    CHECK_UNASKED = 0,
    CHECK_PASSED,
    CHECK_FAILED,
    CHECK_SKIPPED
} check_status;

/* What came of a probe. */
typedef struct check_result {
    const char *name;
    const char *condition;
    bool in_matrix;
    check_status status;
    const char *reason; /* why it was skipped */
    check_difference difference;
    check_place place;
    check_status snapshot; /* in the matrix: whether snapshots pass between it and this machine */
} check_result;

/* Of the author's lines that `init` and `step` can lead to. */
typedef struct check_coverage {
    const char *reason; /* why it is unknown, or NULL */
    size_t lines, reached;
    check_place *missed_lines, *missed_functions;
    size_t missed_line_count, missed_function_count;
} check_coverage;

typedef struct check_report {
    const char *game;
    uint32_t runs;
    uint64_t ticks;                     /* of all runs, each counted once */
    uint32_t ended_runs, longest_ticks; /* the others were stopped before the game ended them */
    check_leak *leaks;
    size_t leak_count;
    check_result *results;
    size_t result_count;
    check_coverage coverage;
    words texts; /* owns every string above */
} check_report;

/* Returns false if the check could not be made; the compiler's messages about a game that does not
 * build go to standard error. Either way, free the report. */
bool check_game(const check_desc *desc, check_report *report, sr_error *error);
void check_report_free(check_report *report);

#endif
