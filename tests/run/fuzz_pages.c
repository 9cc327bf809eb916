/* The body of a snapshot of memory, which its checksum hides from fuzz_snapshot. One that is
 * refused changes nothing, and one that is taken can be undone. */
#include "array_door.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static uint8_t first[sizeof memory];
    static sr_pages *pages;
    if (!pages) {
        pages = array_door_start();
        memcpy(first, memory, sizeof memory);
    }
    if (sr_pages_decode(pages, NULL, (sr_bytes){bytes, size}, NULL)) {
        sr_pages_sync(pages, NULL);
        sr_pages_return(pages, NULL);
    }
    if (memcmp(first + SR_TRACK_STATE, memory + SR_TRACK_STATE, STATE_BYTES) != 0) {
        abort();
    }
    return 0;
}
