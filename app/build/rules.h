/* A small `make`: commands that each make one file, and run only when it is stale. Staleness goes
 * by the content of the command and of all that it read, never by a clock. */
#ifndef APP_BUILD_RULES_H
#define APP_BUILD_RULES_H

#include "common/words.h"

#include <stdio.h>

/* Beside its output a rule keeps OUTPUT.stamp. If the command writes OUTPUT.d, as `-MD -MF` does,
 * the files named there are inputs too. */
typedef struct rule {
    words argv;
    words inputs;
    char *output;
    const char *folder;  /* where it runs; NULL for here */
    const char *purpose; /* finishes "could not build …" */
    bool shows_warnings;
} rule;

/* Runs the stale ones among rules that do not depend on each other, and adds their number to
 * `*ran`. Warnings go to `log`, and so do the errors of the first purpose that failed, which is
 * SR_ERROR_BAD_GAME. */
bool rules_run(const rule *rules, size_t count, FILE *log, size_t *ran, sr_error *error);

void rule_free(rule *step);

#endif
