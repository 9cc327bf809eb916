#include "rewrite/image.h"

#include "base/fail.h"

#include <stdlib.h>

#define HAS_MAXIMUM 1
#define MAX_SEGMENTS 100000u

static bool read_limits(sr_image *image, sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    uint32_t count = sr_wasm_get_count(&in);
    uint8_t flags = sr_get_u8(&in);
    image->initial_pages = sr_wasm_get_number(&in);
    image->max_pages = flags == HAS_MAXIMUM ? sr_wasm_get_number(&in) : SR_WASM_MAX_PAGES;
    return (count == 1 && flags <= HAS_MAXIMUM && sr_reader_done(&in) &&
            image->initial_pages <= image->max_pages && image->max_pages <= SR_WASM_MAX_PAGES) ||
           sr_fail(error, SR_ERROR_BAD_GAME,
                   "the wasm module is not valid: it needs one plain memory of at most 4 GiB");
}

static bool read_segments(sr_image *image, sr_bytes section, sr_error *error) {
    sr_reader in = sr_reader_over(section);
    uint32_t count = sr_wasm_get_count(&in);
    if (count > MAX_SEGMENTS) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "the wasm module passes the limit of %u data segments", MAX_SEGMENTS);
    }
    image->segments = calloc((size_t)count + 1, sizeof *image->segments);
    if (!image->segments) {
        return sr_fail_memory(error);
    }
    while (image->segment_count < count) {
        sr_segment *segment = &image->segments[image->segment_count++];
        bool is_active = sr_wasm_get_number(&in) == 0;
        segment->address = (uint32_t)sr_wasm_get_constant(&in);
        segment->bytes = sr_wasm_get_sized(&in);
        uint64_t end = (uint64_t)segment->address + segment->bytes.size;
        if (in.failed || !is_active || end > (uint64_t)image->initial_pages * SR_WASM_PAGE_BYTES) {
            return sr_fail(error, SR_ERROR_BAD_GAME,
                           "the wasm module is not valid: each data segment must lie at a fixed "
                           "address inside its memory");
        }
    }
    return sr_reader_done(&in) || sr_wasm_malformed(error);
}

bool sr_image_read(sr_image *image, const sr_bytes sections[SR_WASM_SECTION_KINDS],
                   sr_error *error) {
    *image = (sr_image){0};
    return read_limits(image, sections[SR_WASM_MEMORIES], error) &&
           read_segments(image, sections[SR_WASM_DATA], error);
}

void sr_image_free(sr_image *image) {
    free(image->segments);
    *image = (sr_image){0};
}

void sr_wasm_put_memory(sr_writer *out, uint32_t pages, uint32_t max_pages) {
    bool has_maximum = max_pages < SR_WASM_MAX_PAGES;
    sr_put_u8(out, 1);
    sr_put_u8(out, has_maximum ? HAS_MAXIMUM : 0);
    sr_put_varint(out, pages);
    if (has_maximum) {
        sr_put_varint(out, max_pages);
    }
}
