#include "run/receipt.h"

#include "base/wire.h"

#include <assert.h>
#include <stdio.h>

#define MAX_AT_MS ((UINT64_C(1) << 48) - 1)

static const char hex_digits[16] = {'0', '1', '2', '3', '4', '5', '6', '7',
                                    '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'};

size_t sr_receipt_format(const sr_receipt *receipt, sr_receipt_form form,
                         char text[SR_RECEIPT_TEXT_SIZE]) {
    assert(form != SR_RECEIPT_MALFORMED && (uint64_t)receipt->at_ms <= MAX_AT_MS);
    char code[2 * SR_RECEIPT_CODE_BYTES + 1] = "";
    for (size_t i = 0; i < SR_RECEIPT_CODE_BYTES; i++) {
        code[2 * i] = hex_digits[receipt->code[i] >> 4];
        code[2 * i + 1] = hex_digits[receipt->code[i] & 15];
    }
    const sr_position *at = &receipt->position;
    size_t length = (size_t)snprintf(text, SR_RECEIPT_TEXT_SIZE, "%u.%u.%u.%u.%s", at->tick,
                                     at->paused_ms, at->pauses, at->dropped_ms, code);
    if (form >= SR_RECEIPT_SIGNED) {
        length += (size_t)snprintf(text + length, SR_RECEIPT_TEXT_SIZE - length, ".%lld",
                                   (long long)receipt->at_ms);
    }
    if (form == SR_RECEIPT_RETURNED) {
        length += (size_t)snprintf(text + length, SR_RECEIPT_TEXT_SIZE - length, ".%u",
                                   receipt->delay_ms);
    }
    return length;
}

static bool skip(sr_reader *in, char character) {
    return in->left > 0 && in->data[0] == (uint8_t)character && sr_get_u8(in);
}

static bool at_digit(const sr_reader *in) {
    return in->left > 0 && in->data[0] >= '0' && in->data[0] <= '9';
}

static uint64_t get_number(sr_reader *in, uint64_t max) {
    uint64_t number = 0;
    in->failed |= !at_digit(in);
    while (!in->failed && at_digit(in)) {
        number = number * 10 + (uint64_t)(sr_get_u8(in) - '0');
        in->failed = number > max;
    }
    return in->failed ? 0 : number;
}

static uint32_t get_field(sr_reader *in) {
    uint32_t number = (uint32_t)get_number(in, UINT32_MAX);
    in->failed |= !skip(in, '.');
    return number;
}

static unsigned get_hex_digit(sr_reader *in) {
    const char *digit = memchr(hex_digits, sr_get_u8(in), sizeof hex_digits);
    in->failed |= !digit;
    return digit ? (unsigned)(digit - hex_digits) : 0;
}

sr_receipt_form sr_receipt_parse(sr_bytes *text, sr_receipt *receipt) {
    sr_reader in = sr_reader_over(*text);
    *receipt = (sr_receipt){0};
    receipt->position.tick = get_field(&in);
    receipt->position.paused_ms = get_field(&in);
    receipt->position.pauses = get_field(&in);
    receipt->position.dropped_ms = get_field(&in);
    for (size_t i = 0; i < SR_RECEIPT_CODE_BYTES; i++) {
        unsigned high = get_hex_digit(&in);
        receipt->code[i] = (uint8_t)(high << 4 | get_hex_digit(&in));
    }
    sr_receipt_form form = SR_RECEIPT_REPORT;
    if (skip(&in, '.')) {
        receipt->at_ms = (int64_t)get_number(&in, MAX_AT_MS);
        form = SR_RECEIPT_SIGNED;
    }
    if (skip(&in, '.')) {
        receipt->delay_ms = (uint32_t)get_number(&in, UINT32_MAX);
        form = SR_RECEIPT_RETURNED;
    }
    skip(&in, '\r');
    in.failed |= in.left > 0 && !skip(&in, '\n');
    *text = (sr_bytes){in.data, in.left};
    return in.failed ? SR_RECEIPT_MALFORMED : form;
}
