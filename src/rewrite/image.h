/* What a module's memory holds before its first call. */
#ifndef SR_REWRITE_IMAGE_H
#define SR_REWRITE_IMAGE_H

#include "rewrite/module.h"

#define SR_WASM_MAX_PAGES 65536u

typedef struct sr_segment {
    uint32_t address;
    sr_bytes bytes; /* they lie inside the memory */
} sr_segment;

/* It points into the module's bytes. */
typedef struct sr_image {
    uint32_t initial_pages, max_pages;
    uint32_t segment_count;
    sr_segment *segments;
} sr_image;

/* Free the image either way. */
bool sr_image_read(sr_image *image, const sr_bytes sections[SR_WASM_SECTION_KINDS],
                   sr_error *error);
void sr_image_free(sr_image *image);

/* Writes a memory section, of at most this many bytes. */
#define SR_WASM_MEMORY_SECTION_BYTES 12
void sr_wasm_put_memory(sr_writer *out, uint32_t pages, uint32_t max_pages);

#endif
