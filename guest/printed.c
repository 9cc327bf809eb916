#ifdef __wasm__

#include "printed.h"

#include "system.h"

#include <string.h>

#define PRINTED_BYTES 65536

/* The host takes the text out after each call, also one that trapped, and sets the size back to 0.
 * When it is full before that, it starts again, since the last words are those that matter. */
static struct {
    uint32_t size;
    uint8_t bytes[PRINTED_BYTES];
} printed;

__attribute__((export_name("sr_printed"))) const void *sr_export_printed(uint32_t unused) {
    (void)unused;
    return &printed;
}

void sr_system_print(sr_bytes text) {
    size_t size = text.size < PRINTED_BYTES ? text.size : PRINTED_BYTES;
    printed.size = size <= PRINTED_BYTES - printed.size ? printed.size : 0;
    memcpy(printed.bytes + printed.size, text.data, size);
    printed.size += (uint32_t)size;
}

sr_bytes sr_printed_last_line(void) {
    size_t end = printed.size;
    while (end > 0 && printed.bytes[end - 1] <= ' ') {
        end--;
    }
    size_t start = end;
    while (start > 0 && printed.bytes[start - 1] != '\n') {
        start--;
    }
    return (sr_bytes){printed.bytes + start, end - start};
}

#endif
