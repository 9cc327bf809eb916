#include "server/boards/receipts.h"

#include "common/file.h"

#include <sodium.h>
#include <stdlib.h>

/* Replaces the code, which is a hash of the inputs, by the signature of that and all the rest. */
static void sign(const uint8_t key[KEY_BYTES], sr_receipt *receipt) {
    char text[SR_RECEIPT_TEXT_SIZE];
    size_t length = sr_receipt_format(receipt, SR_RECEIPT_SIGNED, text);
    crypto_generichash(receipt->code, sizeof receipt->code, (const uint8_t *)text, length, key,
                       KEY_BYTES);
}

static bool is_signed(const uint8_t key[KEY_BYTES], const sr_receipt *receipt,
                      const sr_sha256 *inputs) {
    sr_receipt expected = *receipt;
    memcpy(expected.code, inputs->bytes, sizeof expected.code);
    sign(key, &expected);
    return sodium_memcmp(expected.code, receipt->code, sizeof expected.code) == 0;
}

bool receipt_issue(const server_keys *keys, sr_bytes report, int64_t now_ms,
                   char text[SR_RECEIPT_TEXT_SIZE]) {
    sr_receipt receipt;
    if (sr_receipt_parse(&report, &receipt) != SR_RECEIPT_REPORT || report.size > 0) {
        return false;
    }
    receipt.at_ms = now_ms;
    sign(keys->receipts, &receipt);
    sr_receipt_format(&receipt, SR_RECEIPT_SIGNED, text);
    return true;
}

/* A stamp is the receipt of a run that has no inputs yet, not even a header. */
void stamp_issue(const server_keys *keys, int64_t now_ms, char text[STAMP_TEXT_SIZE]) {
    sr_receipt stamp = {.at_ms = now_ms};
    sign(keys->receipts, &stamp);
    sr_receipt_format(&stamp, SR_RECEIPT_SIGNED, text);
}

bool stamp_open(const server_keys *keys, const char *text, int64_t *at_ms) {
    sr_bytes bytes = bytes_of_text(text);
    sr_receipt stamp;
    bool valid = sr_receipt_parse(&bytes, &stamp) == SR_RECEIPT_SIGNED &&
                 is_signed(keys->receipts, &stamp, &(sr_sha256){0});
    *at_ms = valid ? stamp.at_ms : *at_ms;
    return valid;
}

bool run_receipts_read(const server_keys *keys, sr_bytes text, sr_player *replay,
                       run_receipts *found, problem *cause) {
    *found = (run_receipts){.reported = text.size > 0};
    if (!found->reported) {
        return true;
    }
    found->moments = malloc(SR_MAX_RECEIPTS * sizeof *found->moments);
    if (!found->moments) {
        return problem_set(cause, REASON_UNAVAILABLE);
    }
    sr_sha256 inputs = sr_input_hash_begin(replay);
    uint32_t tick = 0;
    for (size_t line = 1; text.size > 0; line++) {
        sr_receipt receipt;
        sr_receipt_form form = sr_receipt_parse(&text, &receipt);
        bool is_receipt = form == SR_RECEIPT_RETURNED && line <= SR_MAX_RECEIPTS;
        if (!is_receipt && (form != SR_RECEIPT_REPORT || text.size > 0)) {
            return problem_set_detail(
                cause, REASON_BAD_REQUEST,
                "line %zu of its receipts is not as sr_progress_receipts writes it", line);
        }
        found->last_report = receipt.position;
        if (is_receipt && receipt.position.tick >= tick &&
            receipt.position.tick <= sr_player_claim(replay)->ticks) {
            tick = receipt.position.tick;
            sr_input_hash_advance(&inputs, replay, tick);
            if (is_signed(keys->receipts, &receipt, &inputs)) {
                found->moments[found->count++] =
                    (sr_witness){receipt.position, receipt.at_ms, receipt.delay_ms};
            }
        }
    }
    return true;
}

void run_receipts_free(run_receipts *found) {
    free(found->moments);
    found->moments = NULL;
}
