/* An inputs file: what `inspect` writes and `record --inputs` reads. See docs/commands.md. */
#ifndef APP_COMMON_SCHEDULE_H
#define APP_COMMON_SCHEDULE_H

#include "internal.h"

#include <stdio.h>

typedef struct schedule {
    sr_device_event *events; /* in order of time */
    size_t event_count;
    /* What the file says of the run, as one from `inspect` does; else zeros. */
    uint64_t seed;
    sr_param params[SR_MAX_PARAMS];
    uint32_t param_count;
    sr_bytes setup;
    bool stops; /* the recorded run stopped after `ticks`, before the game ended it */
    uint32_t ticks;
} schedule;

/* `plan` starts as zeros; free it either way. */
bool schedule_read(const char *path, const sr_game *game, schedule *plan, sr_error *error);
void schedule_free(schedule *plan);

/* Writes a replay that has not been played yet: on one line, or with a line for each event. */
void schedule_write(sr_player *player, bool one_line, FILE *out);

#endif
