#include "run/pages.h"

#include "base/fail.h"

#include <stdlib.h>

#define PAGES_PER_WASM_PAGE (SR_WASM_PAGE_BYTES / SR_PAGE_BYTES)
#define WORD_BYTES sizeof(uint64_t)

static const uint8_t zeros[SR_PAGE_BYTES];

/* Where a page is in the instance's whole memory. */
static uint32_t place_of(uint32_t index) {
    return SR_TRACK_STATE + index * SR_PAGE_BYTES;
}

/* Those that the instance has, which may be more than the game has asked for by now. */
static uint32_t page_count(const sr_pages *pages) {
    return 1 + (pages->door->grow(pages->handle, 0) - SR_TRACK_SHIFT_PAGES) * PAGES_PER_WASM_PAGE;
}

size_t sr_pages_size(const sr_pages *pages) {
    return (size_t)(page_count(pages) - 1) * SR_PAGE_BYTES;
}

/* wasi-libc's memcmp goes byte by byte. */
static bool same_words(const void *a, const void *b, size_t size) {
    for (size_t at = 0; at < size; at += WORD_BYTES) {
        if (sr_load_le((const uint8_t *)a + at, WORD_BYTES) !=
            sr_load_le((const uint8_t *)b + at, WORD_BYTES)) {
            return false;
        }
    }
    return true;
}

/* The first `size` bytes of a page in a version. They may be put together in `scratch`. */
static const uint8_t *page_in(const sr_pages *pages, const sr_page_node *version, uint32_t index,
                              size_t size, void *scratch) {
    const uint8_t *found = sr_page_tree_get(version, index);
    if (found || index == 0) {
        return found ? found : zeros;
    }
    found = zeros;
    const sr_image *image = &pages->door->image;
    size_t start = (size_t)(index - 1) * SR_PAGE_BYTES;
    for (uint32_t i = 0; i < image->segment_count; i++) {
        const sr_segment *segment = &image->segments[i];
        size_t end = segment->address + segment->bytes.size;
        size_t from = segment->address > start ? segment->address : start;
        size_t to = end < start + size ? end : start + size;
        if (from < to) {
            found = found == zeros ? memset(scratch, 0, size) : found;
            memcpy((uint8_t *)scratch + (from - start),
                   segment->bytes.data + (from - segment->address), to - from);
        }
    }
    return found;
}

sr_pages *sr_pages_create(const sr_door_tracking *door, void *handle) {
    sr_pages *pages = calloc(1, sizeof *pages);
    if (pages) {
        pages->door = door;
        pages->handle = handle;
    }
    return pages;
}

void sr_pages_destroy(sr_pages *pages) {
    if (pages) {
        sr_page_tree_release(&pages->pool, pages->present);
        sr_page_pool_free(&pages->pool);
        free(pages);
    }
}

/* ---- The dirty map ---- */

/* Gets a page of which the first `size` bytes may have been written. */
typedef bool dirty_visitor(sr_pages *pages, uint32_t index, size_t size);

static bool visit_marks(sr_pages *pages, uint32_t first, uint32_t count, dirty_visitor *visit,
                        bool *any) {
    const uint8_t *marks = (const uint8_t *)pages->marks;
    for (uint32_t at = 0; at < SR_PAGE_BYTES && first + at < count; at++) {
        if (at % WORD_BYTES == 0 && pages->marks[at / WORD_BYTES] == 0) {
            at += WORD_BYTES - 1;
        } else if (marks[at]) {
            *any = true;
            bool next_is_marked = at + 1 < SR_PAGE_BYTES && marks[at + 1];
            bool may_spill = !next_is_marked && first + at + 1 < count;
            if (!visit(pages, first + at, SR_PAGE_BYTES) ||
                (may_spill && !visit(pages, first + at + 1, SR_TRACK_SPILL_BYTES))) {
                return false;
            }
        }
    }
    return true;
}

/* Clears the marks as it goes, but none of a page that it has failed on. */
static bool visit_dirty(sr_pages *pages, dirty_visitor *visit) {
    uint32_t count = page_count(pages);
    for (uint32_t first = 0; first < count; first += SR_PAGE_BYTES) {
        bool any = false;
        pages->door->read(pages->handle, first, pages->marks, SR_PAGE_BYTES);
        if (!visit_marks(pages, first, count, visit, &any)) {
            return false;
        }
        if (any) {
            pages->door->write(pages->handle, first, zeros, SR_PAGE_BYTES);
        }
    }
    /* The globals are written with no barrier. */
    return visit(pages, 0, SR_PAGE_BYTES);
}

static void mark(void *user, uint32_t index) {
    const sr_pages *pages = user;
    pages->door->write(pages->handle, index, &(uint8_t){1}, 1);
}

static bool record_page(sr_pages *pages, uint32_t index, size_t size) {
    uint8_t *bytes = sr_page_pool_next(&pages->pool);
    if (!bytes) {
        return false;
    }
    pages->door->read(pages->handle, place_of(index), bytes, size);
    if (same_words(bytes, page_in(pages, pages->present, index, size, pages->scratch[0]), size)) {
        return true;
    }
    if (size < SR_PAGE_BYTES) {
        pages->door->read(pages->handle, place_of(index), bytes, SR_PAGE_BYTES);
    }
    pages->copied_bytes += SR_PAGE_BYTES;
    return sr_page_tree_put(&pages->pool, &pages->present, index);
}

static bool restore_page(sr_pages *pages, uint32_t index, size_t size) {
    pages->door->write(pages->handle, place_of(index),
                       page_in(pages, pages->present, index, size, pages->scratch[0]), size);
    return true;
}

bool sr_pages_sync(sr_pages *pages, sr_error *error) {
    return visit_dirty(pages, record_page) || sr_fail_memory(error);
}

void sr_pages_revert(sr_pages *pages) {
    visit_dirty(pages, restore_page);
}

void sr_pages_return(sr_pages *pages, sr_page_node *version) {
    sr_page_node *left = pages->present;
    sr_page_tree_compare(left, version, mark, pages);
    pages->present = sr_page_tree_retain(version);
    sr_page_tree_release(&pages->pool, left);
    sr_pages_revert(pages);
}

/* ---- The host's own reading and writing ---- */

static bool is_inside(const sr_pages *pages, uint64_t address, size_t size) {
    uint64_t end = sr_pages_size(pages);
    return address <= end && size <= end - address;
}

/* `at` counts from the start of page 0. */
static void write_marked(sr_pages *pages, uint32_t at, sr_bytes bytes) {
    pages->door->write(pages->handle, SR_TRACK_STATE + at, bytes.data, bytes.size);
    for (size_t index = at / SR_PAGE_BYTES; index * SR_PAGE_BYTES < at + bytes.size; index++) {
        mark(pages, (uint32_t)index);
    }
}

bool sr_pages_read(sr_pages *pages, uint64_t address, void *to, size_t size) {
    if (!is_inside(pages, address, size)) {
        return false;
    }
    pages->door->read(pages->handle, SR_TRACK_SHIFT + (uint32_t)address, to, size);
    return true;
}

bool sr_pages_write(sr_pages *pages, uint64_t address, const void *from, size_t size) {
    if (!is_inside(pages, address, size)) {
        return false;
    }
    write_marked(pages, SR_PAGE_BYTES + (uint32_t)address, (sr_bytes){from, size});
    return true;
}

/* ---- As bytes to store ---- */

typedef struct encoder {
    sr_pages *pages;
    const sr_page_node *base;
    sr_writer *out;
    uint32_t end; /* of the last run */
} encoder;

static void encode_page(void *user, uint32_t index) {
    encoder *self = user;
    sr_pages *pages = self->pages;
    const uint8_t *was = page_in(pages, self->base, index, SR_PAGE_BYTES, pages->scratch[0]);
    const uint8_t *is = page_in(pages, pages->present, index, SR_PAGE_BYTES, pages->scratch[1]);
    for (uint32_t at = 0; at < SR_PAGE_BYTES; at += WORD_BYTES) {
        uint32_t start = at;
        while (at < SR_PAGE_BYTES && !same_words(was + at, is + at, WORD_BYTES)) {
            at += WORD_BYTES;
        }
        if (at > start) {
            sr_put_varint(self->out, index * SR_PAGE_BYTES + start - self->end);
            sr_put_blob(self->out, is + start, at - start);
            self->end = index * SR_PAGE_BYTES + at;
        }
    }
}

void sr_pages_encode(sr_pages *pages, const sr_page_node *base, sr_writer *out) {
    const uint8_t *globals = page_in(pages, pages->present, 0, SR_PAGE_BYTES, pages->scratch[0]);
    sr_put_varint(out, pages->door->image.initial_pages + sr_load_le(globals, sizeof(uint32_t)));
    sr_page_tree_compare(base, pages->present, encode_page, &(encoder){pages, base, out, 0});
}

/* Checks the runs and, unless `pages` is NULL, writes them. */
static bool decode_runs(sr_pages *pages, sr_reader in, uint32_t wasm_pages) {
    uint64_t limit = SR_PAGE_BYTES + (uint64_t)wasm_pages * SR_WASM_PAGE_BYTES;
    for (uint64_t at = 0; in.left > 0;) {
        at += sr_get_bounded(&in, UINT32_MAX);
        sr_bytes run = sr_get_blob(&in);
        if (in.failed || at + run.size > limit) {
            return false;
        }
        if (pages) {
            write_marked(pages, (uint32_t)at, run);
        }
        at += run.size;
    }
    return !in.failed;
}

bool sr_pages_decode(sr_pages *pages, sr_page_node *base, sr_bytes bytes, sr_error *error) {
    sr_reader in = sr_reader_over(bytes);
    uint32_t wasm_pages = sr_get_bounded(&in, SR_TRACK_MAX_PAGES);
    if (!decode_runs(NULL, in, wasm_pages)) {
        return sr_fail(error, SR_ERROR_DAMAGED, "the snapshot is damaged");
    }
    uint32_t had = (uint32_t)(sr_pages_size(pages) / SR_WASM_PAGE_BYTES);
    if (wasm_pages > had && pages->door->grow(pages->handle, wasm_pages - had) == UINT32_MAX) {
        return sr_fail(error, SR_ERROR_NO_MEMORY, "there is no room for the snapshot's %u MiB",
                       wasm_pages / 16);
    }
    sr_pages_return(pages, base);
    return decode_runs(pages, in, wasm_pages);
}
