/* The receipts that a client has got for one run, and the reports that still wait for theirs. */
#ifndef SR_RUN_RECEIPT_BOOK_H
#define SR_RUN_RECEIPT_BOOK_H

#include "run/pace.h"

/* More than are sent within SR_REPORT_TIMEOUT_MS. */
#define SR_OPEN_REPORTS 16

/* All zeros is an empty one. */
typedef struct sr_receipt_book {
    struct sr_open_report {
        sr_position position;
        int64_t sent_ms;
        bool open;
    } sent[SR_OPEN_REPORTS];
    size_t sent_count;
    sr_receipt last_report;

    size_t count; /* these two are in the order of their ticks */
    sr_witness moments[SR_MAX_RECEIPTS];
    uint8_t signatures[SR_MAX_RECEIPTS][SR_RECEIPT_CODE_BYTES];

    char text[SR_MAX_RECEIPTS_BYTES];
} sr_receipt_book;

void sr_receipt_book_note_report(sr_receipt_book *book, const sr_receipt *report, int64_t now_ms);

/* Returns false unless `answer` is the receipt of a report that is open. */
bool sr_receipt_book_add(sr_receipt_book *book, const char *answer, int64_t now_ms);

/* A line for each receipt, and then the last report, whose totals count even if it was lost. */
const char *sr_receipt_book_text(sr_receipt_book *book);

#endif
