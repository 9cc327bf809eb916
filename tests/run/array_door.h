/* A tracked memory that is a plain array, for tests that are their own write barrier. */
#ifndef TESTS_RUN_ARRAY_DOOR_H
#define TESTS_RUN_ARRAY_DOOR_H

#include "run/pages.h"

#define WASM_PAGES 3u
#define GAME_BYTES ((size_t)WASM_PAGES * SR_WASM_PAGE_BYTES)
#define STATE_BYTES (SR_PAGE_BYTES + GAME_BYTES)
#define DATA_ADDRESS 5000u
#define DATA_BYTES 70000u

extern uint8_t memory[SR_TRACK_SHIFT + GAME_BYTES], data[DATA_BYTES];
extern size_t moved_bytes; /* through the door */

/* Follows the memory from its first state, which has `data` at DATA_ADDRESS. */
sr_pages *array_door_start(void);

#endif
