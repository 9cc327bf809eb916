/* Reports and receipts as text: decimal numbers and hex, joined by dots.
 *
 *   report    TICK.PAUSED_MS.PAUSES.DROPPED_MS.HASH
 *   receipt   TICK.PAUSED_MS.PAUSES.DROPPED_MS.SIGNATURE.AT_MS
 *   returned  TICK.PAUSED_MS.PAUSES.DROPPED_MS.SIGNATURE.AT_MS.DELAY_MS
 *
 * A receipt leaves out the hash that it signs, since the service works that out from the replay. */
#ifndef SR_RUN_RECEIPT_H
#define SR_RUN_RECEIPT_H

#include <samerun/progress.h>

#define SR_MAX_RECEIPTS 1024
/* The longest of the three, with its line break or NUL. */
#define SR_RECEIPT_TEXT_SIZE 120
#define SR_MAX_RECEIPTS_BYTES ((SR_MAX_RECEIPTS + 1) * SR_RECEIPT_TEXT_SIZE)
#define SR_RECEIPT_CODE_BYTES 16

typedef enum sr_receipt_form {
    SR_RECEIPT_MALFORMED = 0,
    SR_RECEIPT_REPORT,
    SR_RECEIPT_SIGNED,
    SR_RECEIPT_RETURNED
} sr_receipt_form;

/* How far a run has come, and the totals of the time in which it did not go on. */
typedef struct sr_position {
    uint32_t tick;
    uint32_t paused_ms, pauses; /* a long stall, or the device's sleep, counts as a pause */
    uint32_t dropped_ms;        /* in shorter stalls */
} sr_position;

typedef struct sr_receipt {
    sr_position position;
    uint8_t code[SR_RECEIPT_CODE_BYTES]; /* the start of the inputs' hash, or of the signature */
    int64_t at_ms;                       /* by the service's clock */
    uint32_t delay_ms;                   /* from report to receipt, by the player's clock */
} sr_receipt;

/* Returns the length of the text, which ends with a NUL. */
size_t sr_receipt_format(const sr_receipt *receipt, sr_receipt_form form,
                         char text[SR_RECEIPT_TEXT_SIZE]);

/* Reads the first line of `text`, and takes it and its line break off. */
sr_receipt_form sr_receipt_parse(sr_bytes *text, sr_receipt *receipt);

#endif
