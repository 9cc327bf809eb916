/* Plays a replay's inputs on two builds of a game, and finds where they part. The builds may differ
 * in rules version, schema, inputs and parameters: all are matched by name. */
#ifndef APP_DIFF_DIFF_H
#define APP_DIFF_DIFF_H

#include "common/words.h"

#include <samerun/run.h>

#define DIFF_MAX_VALUES 8

typedef struct diff_value {
    char path[SR_PATH_SIZE];
    char texts[2][SR_VALUE_TEXT_SIZE]; /* "absent" for an element that is not live */
} diff_value;

typedef struct diff_side {
    uint32_t ticks;
    sr_result result;
    bool keeps_replay; /* it comes to the replay's digest, under the replay's rules version */
    words own_fields;  /* that the other build lacks, without indices: "walls[].gap" */
    words unknown;     /* the replay's inputs and parameters that this build lacks */
    sr_error failure;  /* SR_OK unless its run broke off */
} diff_side;

typedef struct diff_result {
    bool has_parted;      /* in a value that both have */
    bool needs_new_rules; /* the replay holds on A and not on B, at one rules version */
    int32_t tick;         /* -1 stands for `init` */
    diff_value values[DIFF_MAX_VALUES];
    size_t value_count; /* of those that differ after that tick; may be more than are kept */
    diff_side sides[2];
} diff_result;

/* Fails for a replay that is damaged or of another game, or whose parameters a build refuses.
 * Either way, free the result. */
bool diff_replay(const sr_game *const games[2], sr_bytes replay, diff_result *result,
                 sr_error *error);
void diff_result_free(diff_result *result);

#endif
