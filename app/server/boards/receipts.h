/* The service's signed word on the time. It stores none of it: clients bring it back. */
#ifndef APP_SERVER_BOARDS_RECEIPTS_H
#define APP_SERVER_BOARDS_RECEIPTS_H

#include "server/boards/ticket.h"

#define STAMP_TEXT_SIZE SR_RECEIPT_TEXT_SIZE

/* Turns a report into its receipt. Returns false if the text is not one report. */
bool receipt_issue(const server_keys *keys, sr_bytes report, int64_t now_ms,
                   char text[SR_RECEIPT_TEXT_SIZE]);

/* A stamp comes with a board's seed, and shows since when a client can have been playing it. */
void stamp_issue(const server_keys *keys, int64_t now_ms, char text[STAMP_TEXT_SIZE]);
bool stamp_open(const server_keys *keys, const char *text, int64_t *at_ms);

/* What came with a replay. Release it with run_receipts_free, read or not. */
typedef struct run_receipts {
    bool reported; /* the client made reports, whether or not any was answered */
    sr_position last_report;
    size_t count;
    sr_witness *moments; /* those that this service signed for these inputs, by tick */
} run_receipts;

/* Reads the text of sr_progress_receipts. A receipt of other inputs, as after a rollback, is left
 * out. */
bool run_receipts_read(const server_keys *keys, sr_bytes text, sr_player *replay,
                       run_receipts *found, problem *cause);
void run_receipts_free(run_receipts *found);

#endif
