/* Any text as receipts: what parses writes back the same, and can be judged. */
#include "internal.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static sr_witness moments[SR_MAX_RECEIPTS];
    size_t count = 0;
    sr_bytes text = {data, size};
    sr_receipt receipt;
    for (sr_receipt_form form;
         count < SR_MAX_RECEIPTS && (form = sr_receipt_parse(&text, &receipt));) {
        char line[SR_RECEIPT_TEXT_SIZE];
        sr_bytes written = {(const uint8_t *)line, sr_receipt_format(&receipt, form, line)};
        sr_receipt again;
        if (sr_receipt_parse(&written, &again) != form || again.at_ms != receipt.at_ms ||
            memcmp(&again.position, &receipt.position, sizeof again.position) != 0) {
            abort();
        }
        moments[count++] = (sr_witness){receipt.position, receipt.at_ms, receipt.delay_ms};
    }
    if (count > 0) {
        sr_pace_judge(moments, count, 1, &SR_DEFAULT_PACE_LIMITS);
    }
    return 0;
}
