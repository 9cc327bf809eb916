/* What the player's runs start from: the options, the board, and the window's shape. */
#ifndef APP_DESKTOP_PLAN_H
#define APP_DESKTOP_PLAN_H

#include "client/client.h"
#include "desktop/stage.h"

typedef struct plan {
    uint64_t seed;
    client_desc service; /* its url is NULL when runs are unranked */
    char *board_name;
    json_t *board; /* as the service describes it */
    sr_bytes setup;
} plan;

/* Reads the options, and the board if there is one. `p` starts as zeros; free it either way. */
bool plan_read(plan *p, const stage *s, sr_error *error);
void plan_free(plan *p);

/* A live run. With `header`, which may be NULL, it is like that one as far as the game allows. */
sr_run *plan_start(const plan *p, const stage *s, const sr_header *header, sr_error *error);

#endif
