/* Rewrites a game's module, as a host loads it, so that the host can see which pages it writes and
 * can put its whole state back. The result gives the same results through the same exports, and
 * adds `sr_grow`: memory.grow of its whole memory.
 *
 * Every address moves up by SR_TRACK_SHIFT, which makes room below the game's memory:
 *
 *   0                   the dirty map: a byte for each page from SR_TRACK_STATE on
 *   SR_TRACK_STATE      one page: how far memory has grown, then the mutable globals
 *   SR_TRACK_SHIFT      the game's memory, as the game sees it from address 0
 *
 * Between calls the globals are in that page, so all state is memory. memory.size answers from it
 * too, since a wasm memory cannot shrink when a run goes back in time. */
#ifndef SR_REWRITE_TRACK_H
#define SR_REWRITE_TRACK_H

#include "rewrite/image.h"

#define SR_PAGE_BITS 12
#define SR_PAGE_BYTES (1u << SR_PAGE_BITS)

#define SR_TRACK_SHIFT_PAGES 17u
#define SR_TRACK_SHIFT (SR_TRACK_SHIFT_PAGES * SR_WASM_PAGE_BYTES)
#define SR_TRACK_STATE (SR_TRACK_SHIFT - SR_PAGE_BYTES)

/* The most wasm pages that the game's memory may have: with the shift, a size fits 32 bits. */
#define SR_TRACK_MAX_PAGES (65535u - SR_TRACK_SHIFT_PAGES)

/* A store marks the page of its address without a small offset, so that the barrier needs no
 * addition and a store across two pages no second mark. A mark therefore stands for its page and
 * for this many bytes of the next. */
#define SR_TRACK_SPILL_BYTES 128u

/* Appends the tracked module to `out`. It has no data: whoever instantiates it puts each of the
 * image's segments at its address plus SR_TRACK_SHIFT. Free the image either way. */
bool sr_wasm_track(sr_bytes module, sr_writer *out, sr_image *image, sr_error *error);

#endif
