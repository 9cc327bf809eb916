/* All that NAME.wasm exports. One wasm instance is one run, so the run is a global. */
#ifdef __wasm__

#include "module/module.h"

#include <stdlib.h>
#include <unistd.h>

#define EXPORT(name) __attribute__((export_name(name)))
#define PAGE_BYTES 65536
#define FIRST_REQUEST_BYTES 1024

/* Runs C++ constructors. Unless something calls it, the linker makes every export do so. */
void run_constructors(void) __asm__("__wasm_call_ctors");

static sr_module module;
static bool started;
static sr_writer request;

/* Where the last reply is; on wasm32 an sr_bytes is two little-endian 32-bit numbers. */
static sr_bytes reply;

/* New pages are zeros that cost nothing until they are used. */
static void *fresh_pages(size_t bytes) {
    size_t pages = bytes / PAGE_BYTES + 1;
    void *memory = pages <= INTPTR_MAX / PAGE_BYTES ? sbrk((intptr_t)(pages * PAGE_BYTES)) : NULL;
    return (intptr_t)memory == -1 ? NULL : memory;
}

static void start(void) {
    started = true;
    run_constructors();
    /* The first malloc claims all memory that there is, so it has to come before fresh_pages. */
    sr_writer_reserve(&request, FIRST_REQUEST_BYTES);
    sr_module_start(&module, fresh_pages(sr_instance_bytes(sr_module_game)));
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

EXPORT("sr_abi_version") uint32_t sr_export_abi_version(void) {
    return SR_ABI_VERSION;
}

EXPORT("sr_request") uint8_t *sr_export_request(uint32_t size) {
    if (!started) {
        start();
    }
    sr_writer_clear(&request);
    return size <= request.capacity || sr_writer_reserve(&request, size) ? request.data : NULL;
}

#define EXPORT_OP(name, op)                                                                        \
    EXPORT("sr_" #name) const sr_bytes *sr_export_##name(uint32_t request_size) {                  \
        return answer(op, request_size);                                                           \
    }

EXPORT_OP(describe, SR_OP_DESCRIBE)
EXPORT_OP(init, SR_OP_INIT)
EXPORT_OP(step, SR_OP_STEP)
EXPORT_OP(hash, SR_OP_HASH)
EXPORT_OP(draw, SR_OP_DRAW)
EXPORT_OP(save, SR_OP_SAVE)
EXPORT_OP(load, SR_OP_LOAD)
EXPORT_OP(values, SR_OP_VALUES)

#endif
