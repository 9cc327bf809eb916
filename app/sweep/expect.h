/* Judges a sweep against the mean that it should have. docs/sweep.md gives the rules. */
#ifndef APP_SWEEP_EXPECT_H
#define APP_SWEEP_EXPECT_H

#include "sweep/sweep.h"

typedef enum expect_verdict {
    EXPECT_HOLDS,
    EXPECT_TOO_FEW_RUNS,
    EXPECT_OFF_TARGET,
    EXPECT_DEPENDS_ON_STRATEGY
} expect_verdict;

typedef struct expectation {
    double mean;
    double tolerance; /* as a share of the mean; 0: any proven difference is too much */

    /* What expect_judge finds. */
    expect_verdict verdict;
    expect_verdict rows[SWEEP_MAX_ROWS];
    char message[SR_MESSAGE_SIZE];
} expectation;

void expect_judge(const sweep *s, expectation *expected);

/* "holds", "too_few_runs" and so on. */
const char *expect_verdict_name(expect_verdict verdict);

#endif
