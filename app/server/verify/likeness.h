/* How alike two runs are, whatever the shift in time between them.
 *
 * The earlier run's moves are lined up with the later one's, as two DNA sequences are: a move that
 * is found at the present shift scores one, and changing the shift costs a few. So a copy may be
 * delayed, drift, or have moves retimed, added and left out. */
#ifndef APP_SERVER_VERIFY_LIKENESS_H
#define APP_SERVER_VERIFY_LIKENESS_H

#include "server/verify/fingerprint.h"

/* Likeness is measured twice: by moves in the very same tick, and by moves at most a tick apart. */
typedef enum tolerance {
    TOLERANCE_EXACT,
    TOLERANCE_ONE_TICK,
    TOLERANCE_COUNT
} tolerance;

typedef struct likeness {
    int64_t shift_ticks; /* by which the later run mostly follows the earlier */
    int64_t moves;       /* that count, of the earlier run while the later one lasts */
    int64_t shared[TOLERANCE_COUNT];

    /* The share of shared moves, less for what chance gives a short run or a busy one. */
    int64_t percent[TOLERANCE_COUNT];
} likeness;

/* Returns false only for want of memory. */
bool likeness_measure(const fingerprint *earlier, const fingerprint *later, likeness *found);

#endif
