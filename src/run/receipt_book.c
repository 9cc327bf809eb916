#include "run/receipt_book.h"

#include <string.h>

void sr_receipt_book_note_report(sr_receipt_book *book, const sr_receipt *report, int64_t now_ms) {
    book->sent[book->sent_count++ % SR_OPEN_REPORTS] =
        (struct sr_open_report){report->position, now_ms, true};
    book->last_report = *report;
}

static void move_receipt(sr_receipt_book *book, size_t to, size_t from) {
    book->moments[to] = book->moments[from];
    memmove(book->signatures[to], book->signatures[from], SR_RECEIPT_CODE_BYTES);
}

/* Any two receipts can be compared, so a long run loses only detail by keeping every other one. */
static void thin_out(sr_receipt_book *book) {
    book->count /= 2;
    for (size_t i = 0; i < book->count; i++) {
        move_receipt(book, i, 2 * i);
    }
}

static void insert(sr_receipt_book *book, const sr_receipt *receipt, int64_t delay_ms) {
    if (book->count == SR_MAX_RECEIPTS) {
        thin_out(book);
    }
    size_t at = book->count++;
    for (; at > 0 && book->moments[at - 1].position.tick > receipt->position.tick; at--) {
        move_receipt(book, at, at - 1);
    }
    /* The delay is below 0 if the clock was set back meanwhile. */
    bool known = delay_ms >= 0 && delay_ms < SR_UNKNOWN_DELAY;
    book->moments[at] = (sr_witness){receipt->position, receipt->at_ms,
                                     known ? (uint32_t)delay_ms : SR_UNKNOWN_DELAY};
    memcpy(book->signatures[at], receipt->code, SR_RECEIPT_CODE_BYTES);
}

bool sr_receipt_book_add(sr_receipt_book *book, const char *answer, int64_t now_ms) {
    sr_bytes text = {(const uint8_t *)answer, strlen(answer)};
    sr_receipt receipt;
    if (sr_receipt_parse(&text, &receipt) != SR_RECEIPT_SIGNED || text.size > 0) {
        return false;
    }
    for (struct sr_open_report *sent = book->sent; sent < book->sent + SR_OPEN_REPORTS; sent++) {
        if (sent->open &&
            memcmp(&sent->position, &receipt.position, sizeof receipt.position) == 0) {
            sent->open = false;
            insert(book, &receipt, now_ms - sent->sent_ms);
            return true;
        }
    }
    return false;
}

const char *sr_receipt_book_text(sr_receipt_book *book) {
    char *end = book->text;
    for (size_t i = 0; i < book->count; i++) {
        const sr_witness *moment = &book->moments[i];
        sr_receipt receipt = {moment->position, {0}, moment->at_ms, moment->delay_ms};
        memcpy(receipt.code, book->signatures[i], SR_RECEIPT_CODE_BYTES);
        end += sr_receipt_format(&receipt, SR_RECEIPT_RETURNED, end);
        *end++ = '\n';
    }
    *end = '\0';
    if (book->sent_count > 0) {
        sr_receipt_format(&book->last_report, SR_RECEIPT_REPORT, end);
    }
    return book->text;
}
