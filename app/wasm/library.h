/* All that passes between this program and a module that has been compiled to a library. It names
 * nothing of wabt's, so a program and its cache work with whichever wabt is installed, now or
 * later. glue.h is the library's side, and runtime.c the program's. */
#ifndef APP_WASM_LIBRARY_H
#define APP_WASM_LIBRARY_H

#include <stddef.h>
#include <stdint.h>

#define WASM_LIBRARY_SYMBOL "game_library"

typedef enum wasm_trap {
    WASM_TRAP_OUT_OF_BOUNDS = 1,
    WASM_TRAP_OVERFLOW,
    WASM_TRAP_DIVISION_BY_ZERO,
    WASM_TRAP_NAN_TO_INTEGER,
    WASM_TRAP_INDIRECT_CALL,
    WASM_TRAP_RECURSION,
    WASM_TRAP_UNREACHABLE,
    /* These two are the host's own. */
    WASM_TRAP_MEMORY_LIMIT,
    WASM_TRAP_HOST_MEMORY
} wasm_trap;

/* Each acts on the instance that this thread is running, and traps if the host has no memory. */
typedef struct wasm_host {
    void (*trap)(wasm_trap reason); /* does not return */

    /* Makes the memory, with the module's data in it. It never moves. */
    uint8_t *(*make_memory)(uint32_t *pages);

    /* As memory.grow: the number of pages before, or UINT32_MAX. */
    uint32_t (*grow_memory)(uint32_t pages);

    /* Zeros that last as long as the instance. */
    void *(*make_table)(size_t bytes);
} wasm_host;

typedef uint32_t (*wasm_function)(void *instance, uint32_t argument);

typedef struct wasm_library {
    size_t instance_bytes;
    const wasm_function *functions; /* in the order of wasm_function_names; NULL where missing */
    void (*instantiate)(void *instance);
    void (*start)(const wasm_host *host); /* before all else; it may be called again */
} wasm_library;

#endif
