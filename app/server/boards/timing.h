/* Whether a run was played at its true speed, and in its period. docs/timing.md gives the rule. */
#ifndef APP_SERVER_BOARDS_TIMING_H
#define APP_SERVER_BOARDS_TIMING_H

#include "server/boards/receipts.h"
#include "server/uptime.h"

/* How long after its end a witnessed run may be delivered. */
#define DELIVERY_MS MS_PER_DAY

/* All that is known of when a run was played. */
typedef struct timing_evidence {
    const sr_player *replay;
    const run_receipts *receipts;
    int64_t issued_ms;      /* of its ticket */
    int64_t waited_ms;      /* from then until play began, by the player's word */
    int64_t stamp_delay_ms; /* of the answer that dates the ticket, likewise */
    int64_t end_ms;         /* when its finish was reported, or else when it arrived */
} timing_evidence;

typedef enum timing_outcome {
    TIMING_ADMITTED, /* a reason in `cause` flags it */
    TIMING_REJECTED,
    TIMING_EXPIRED /* nothing shows that it ended before its period closed */
} timing_outcome;

/* `history` may be NULL, for a service that has never been away. */
timing_outcome timing_judge(const board_period *played, const timing_evidence *run, uptime *history,
                            store *db, problem *cause);

/* For an operator: [played, stopped, elapsed] in milliseconds, at the run's start, at some of its
 * receipts and at its end. */
json_t *timing_describe(const board_period *played, const timing_evidence *run);

#endif
