/* All that NAME.wasm exports. One wasm instance is one run, so the run is a global. */
#ifdef __wasm__

#include "game/game.h"
#include "module.h"
#include "pack.h"
#include "system.h"
#include "wasm_exports.h"

#include <stdlib.h>
#include <unistd.h>

#define PAGE_BYTES 65536
#define FIRST_REQUEST_BYTES 1024

/* Runs C++ constructors. Unless something calls it, the linker makes every export do so. */
void run_constructors(void) __asm__("__wasm_call_ctors");

/* Only some modules have these. */
#pragma weak sr_module_bind
#pragma weak sr_module_prepare
#pragma weak sr_system_enter
#pragma weak sr_system_leave

static sr_module module;
static sr_game wrapped;
static bool started, constructed;
static sr_writer request;

/* Where the last reply is; on wasm32 an sr_bytes is two little-endian 32-bit numbers. */
static sr_bytes reply;

/* New pages are zeros that cost nothing until they are used. */
static void *fresh_pages(size_t bytes) {
    size_t pages = bytes / PAGE_BYTES + 1;
    void *memory = pages <= INTPTR_MAX / PAGE_BYTES ? sbrk((intptr_t)(pages * PAGE_BYTES)) : NULL;
    return (intptr_t)memory == -1 ? NULL : memory;
}

static void construct(void) {
    constructed = true;
    run_constructors();
}

/* A memory game's constructors are part of its run, so they may use its seed and its clock. */
static void init_in_system(void *state, sr_ctx *ctx) {
    sr_system_enter(ctx);
    if (!constructed) {
        construct();
    }
    if (sr_module_game->init) {
        sr_module_game->init(state, ctx);
    }
    sr_system_leave();
}

static void step_in_system(void *state, sr_ctx *ctx) {
    sr_system_enter(ctx);
    sr_module_game->step(state, ctx);
    sr_system_leave();
}

static void start(void) {
    started = true;
    sr_pack_locate();
    if (sr_module_bind) {
        sr_module_bind(sr_pack_get()->assets, sr_pack_get()->data);
    }
    /* The first malloc claims all memory that there is, so it has to come before fresh_pages. */
    sr_writer_reserve(&request, FIRST_REQUEST_BYTES);
    if (sr_module_prepare) {
        sr_module_prepare();
    }
    /* A descriptor that a constructor fills in is still zeros here, and so no memory game's. */
    if (!sr_system_enter || !sr_game_is_memory(sr_module_game)) {
        construct();
    }
    const sr_game *game = sr_module_game;
    if (sr_system_enter && game->step) {
        wrapped = *game;
        wrapped.init = init_in_system;
        wrapped.step = step_in_system;
        game = &wrapped;
    }
    sr_module_start(&module, game, fresh_pages(sr_guest_bytes(game)));
}

static const sr_bytes *answer(sr_op op, uint32_t request_size) {
    if (!started) {
        start();
    }
    if (request_size > request.capacity) {
        abort();
    }
    reply = sr_module_answer(&module, op, (sr_bytes){request.data, request_size});
    return &reply;
}

EXPORT("sr_request") uint8_t *sr_export_request(uint32_t size) {
    if (!started) {
        start();
    }
    sr_writer_clear(&request);
    return size <= request.capacity || sr_writer_reserve(&request, size) ? request.data : NULL;
}

EXPORT_REQUIRED_OPS

#if SR_DEV
EXPORT_OP(pilot, SR_OP_PILOT)
#else
/* Unless printed.c is linked. */
__attribute__((weak)) void sr_system_print(sr_bytes text) {
    (void)text;
}
#endif

#endif
