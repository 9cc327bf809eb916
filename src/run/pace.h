/* The rule by which a run's speed is judged. The service gives its verdicts by it, and a client
 * warns its player by it. docs/timing.md explains it. */
#ifndef SR_RUN_PACE_H
#define SR_RUN_PACE_H

#include "run/receipt.h"

#define SR_DEFAULT_PACE_LIMITS                                                                     \
    ((sr_pace_limits){                                                                             \
        .late_percent = 105, .late_seconds = 3, .max_pause_seconds = 300, .pauses_per_minute = 6})

/* As a delay: nobody knows how long after the play its moment was witnessed. */
#define SR_UNKNOWN_DELAY UINT32_MAX

/* The service saw, at `at_ms`, that play had reached a position. It may have got there sooner. */
typedef struct sr_witness {
    sr_position position;
    int64_t at_ms;
    uint32_t delay_ms;
} sr_witness;

typedef struct sr_pace {
    bool too_slow; /* if so, play from the moment `slow_from` to `slow_to` took too long */
    size_t slow_from, slow_to;
    size_t last_on_pace; /* the moment up to which the run is known to have kept its pace */
} sr_pace;

/* Judges 1 to SR_MAX_RECEIPTS + 2 moments, in the order of their ticks. */
sr_pace sr_pace_judge(const sr_witness *moments, size_t count, uint32_t rate,
                      const sr_pace_limits *limits);

int64_t sr_position_played_ms(const sr_position *position, uint32_t rate);

/* Its pauses, and as much of its dropped time as is forgiven. */
int64_t sr_position_stopped_ms(const sr_position *position);

/* How many pauses a run may have had by this position. */
int64_t sr_position_allowed_pauses(const sr_position *position, uint32_t rate,
                                   const sr_pace_limits *limits);

#endif
