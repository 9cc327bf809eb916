/* The memory of a tracked instance (rewrite/track.h), followed page by page. Every operation pays
 * for the pages that have changed, and for a glance at the dirty map: a byte for each page.
 *
 * Page 0 holds the globals, and the game's own memory starts at page 1. A version has only the
 * pages that have ever been written; the others are read from the module's image. */
#ifndef SR_RUN_PAGES_H
#define SR_RUN_PAGES_H

#include "game/door.h"
#include "run/page_tree.h"

#define SR_PAGE_WORDS (SR_PAGE_BYTES / sizeof(uint64_t))

typedef struct sr_pages {
    const sr_door_tracking *door;
    void *handle;
    sr_page_pool pool;
    sr_page_node *present; /* the memory, but for what the dirty map marks */
    size_t copied_bytes;   /* by sr_pages_sync, since its caller last zeroed this */
    uint64_t marks[SR_PAGE_WORDS], scratch[2][SR_PAGE_WORDS];
} sr_pages;

/* Follows an instance that has not been called yet. NULL for lack of memory. */
sr_pages *sr_pages_create(const sr_door_tracking *door, void *handle);
void sr_pages_destroy(sr_pages *pages);

/* The bytes of memory that the instance has for the game. */
size_t sr_pages_size(const sr_pages *pages);

/* Makes `present` the memory as it is now. */
bool sr_pages_sync(sr_pages *pages, sr_error *error);

/* Undoes every write since the last sync or return. */
void sr_pages_revert(sr_pages *pages);

/* Makes the memory that of a version which this instance has had. */
void sr_pages_return(sr_pages *pages, sr_page_node *version);

/* At one of the game's own addresses. Both are false, and do nothing, outside its memory. */
bool sr_pages_read(sr_pages *pages, uint64_t address, void *to, size_t size);
bool sr_pages_write(sr_pages *pages, uint64_t address, const void *from, size_t size);

/* Appends how `present` differs from `base`, as docs/replay-format.md gives it. */
void sr_pages_encode(sr_pages *pages, const sr_page_node *base, sr_writer *out);

/* Makes the memory what those bytes stand for. If it fails, it has changed nothing. */
bool sr_pages_decode(sr_pages *pages, sr_page_node *base, sr_bytes bytes, sr_error *error);

#endif
