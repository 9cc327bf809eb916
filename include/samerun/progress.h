/* Progress reports, by which a timed board sees that a run was played at its true speed. About
 * every two seconds a run has a report: its tick and a hash of its inputs. The service answers each
 * with a signed receipt, and the receipts go back with the replay.
 *
 *   sr_progress *progress = sr_progress_create(sr_run_recorder(run), NULL, &error);
 *   each frame, and once more after sr_run_finish:
 *       const char *report = sr_progress_poll(progress, wall_clock_ms());
 *       if (report) post_in_background("/v1/receipts", report);
 *   as each answer arrives:
 *       sr_progress_add_receipt(progress, answer, wall_clock_ms());
 *   when the last answer has arrived or failed:
 *       send the replay with sr_progress_receipts(progress)
 *
 * A report that fails is not sent again: the next one takes its place. There is no socket or clock
 * in here. `now_ms` comes from a clock that goes on while the device sleeps, such as the time of
 * day. docs/timing.md gives the requests and the rule. */
#ifndef SAMERUN_PROGRESS_H
#define SAMERUN_PROGRESS_H

#include <samerun/replay.h>

SR_BEGIN_DECLS

/* Give up on a report's answer after this long. */
#define SR_REPORT_TIMEOUT_MS 10000

typedef struct sr_progress sr_progress;

/* What a board allows, as its description and its tickets give it. */
typedef struct sr_pace_limits {
    uint32_t late_percent; /* play may take this share of its length, */
    uint32_t late_seconds; /* and this much more */
    uint32_t max_pause_seconds;
    uint32_t pauses_per_minute; /* of play, on top of five that any run may have */
} sr_pace_limits;

/* Why a run would be flagged if it ended now. */
typedef enum sr_risk {
    SR_RISK_NONE = 0,
    SR_RISK_UNWITNESSED, /* no receipts arrive; this passes when they do again */
    SR_RISK_TOO_SLOW,
    SR_RISK_LONG_PAUSE,
    SR_RISK_MANY_PAUSES
} sr_risk;

typedef struct sr_progress_status {
    sr_risk risk;
    uint32_t pauses_left;  /* after the present one, if the run is paused */
    int64_t pause_left_ms; /* counts down during a pause, to 0 */
} sr_progress_status;

/* Call before the recorder's first tick. `limits` is NULL for a board's defaults; they change the
 * status alone. The recorder is used only here and in sr_progress_poll, so it may be destroyed
 * while answers are still on their way. */
SR_API sr_progress *sr_progress_create(sr_recorder *recorder, const sr_pace_limits *limits,
                                       sr_error *error);
SR_API void sr_progress_destroy(sr_progress *progress);

/* Call as play starts and then at least four times a second, between ticks. Returns a report to
 * send, as one line of text that lasts until the next call, or NULL if none is due. */
SR_API const char *sr_progress_poll(sr_progress *progress, int64_t now_ms);

/* Takes the service's answer to a report. Returns false, and changes nothing, for any other text.
 */
SR_API bool sr_progress_add_receipt(sr_progress *progress, const char *receipt, int64_t now_ms);

/* The text to send with the replay, of at most 128 KiB. It lasts until the next call. */
SR_API const char *sr_progress_receipts(sr_progress *progress);

/* How the run stands, to show to its player. */
SR_API void sr_progress_get_status(const sr_progress *progress, int64_t now_ms,
                                   sr_progress_status *status);

/* A sentence for the player; empty for SR_RISK_NONE. */
SR_API const char *sr_risk_message(sr_risk risk);

SR_END_DECLS

#endif
