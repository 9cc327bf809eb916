/* Compiled into each module's library, around the C that wasm2c writes, against the header of that
 * same wabt. It stands in for wabt's runtime, which keeps its state in globals, leaks each memory's
 * reservation and aborts where the host is short of memory.
 *
 * The runtime's functions have changed their parameters several times since 1.0.32. So each is
 * replaced by a macro that takes only the first, and only those members are set that every version
 * has. translate.c defines GLUE_OLD_NAMES for 1.0.32, and GLUE_EXPORTS. */
#ifdef GLUE_EXPORTS

#include "game.h"
#include "library.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* Most float instructions ask this. With signalling NaNs on, the C library's own is a call. */
#undef isnan
#define isnan(x) __builtin_isunordered(x, x)

static const wasm_host *glue_host;

__attribute__((noreturn, noinline, cold)) static void glue_trap(wasm_rt_trap_t reason) {
    glue_host->trap(reason == WASM_RT_TRAP_OOB                  ? WASM_TRAP_OUT_OF_BOUNDS
                    : reason == WASM_RT_TRAP_INT_OVERFLOW       ? WASM_TRAP_OVERFLOW
                    : reason == WASM_RT_TRAP_DIV_BY_ZERO        ? WASM_TRAP_DIVISION_BY_ZERO
                    : reason == WASM_RT_TRAP_INVALID_CONVERSION ? WASM_TRAP_NAN_TO_INTEGER
                    : reason == WASM_RT_TRAP_CALL_INDIRECT      ? WASM_TRAP_INDIRECT_CALL
                    : reason == WASM_RT_TRAP_EXHAUSTION         ? WASM_TRAP_RECURSION
                                                                : WASM_TRAP_UNREACHABLE);
    __builtin_unreachable();
}

static void glue_set_pages(wasm_rt_memory_t *memory, uint32_t pages) {
    memory->pages = pages;
    memory->size = pages * 65536U;
}

static void glue_make_memory(wasm_rt_memory_t *memory) {
    uint32_t pages = 0;
    memory->data = glue_host->make_memory(&pages);
    glue_set_pages(memory, pages);
}

static uint32_t glue_grow_memory(wasm_rt_memory_t *memory, uint32_t pages) {
    uint32_t before = glue_host->grow_memory(pages);
    if (before != UINT32_MAX) {
        glue_set_pages(memory, before + pages);
    }
    return before;
}

static void glue_make_table(wasm_rt_funcref_table_t *table, uint32_t elements) {
    table->data = glue_host->make_table(((size_t)elements + 1) * sizeof *table->data);
    table->size = table->max_size = elements;
}

#define wasm_rt_trap(reason) glue_trap(reason)
#define wasm_rt_allocate_memory(memory, ...) glue_make_memory(memory)
#define wasm_rt_grow_memory(memory, pages) glue_grow_memory(memory, pages)
#define wasm_rt_allocate_funcref_table(table, elements, ...) glue_make_table(table, elements)
#define wasm_rt_is_initialized() 1

/* The generated `free` is never called: after a trap during instantiation it would free what was
 * never made. The host knows what was. */
#define wasm_rt_free_memory(memory) ((void)0)
#define wasm_rt_free_funcref_table(table) ((void)0)

#ifdef GLUE_OLD_NAMES
/* 1.0.32 numbers the types of functions as it starts; later versions do so as they translate. */
typedef struct glue_type {
    struct glue_type *earlier;
    uint32_t number, params, results;
    uint8_t values[];
} glue_type;

static glue_type *glue_types;

static uint32_t glue_number_type(uint32_t params, uint32_t results, ...) {
    glue_type *added = malloc(sizeof *added + params + results);
    if (!added) {
        glue_host->trap(WASM_TRAP_HOST_MEMORY);
    }
    *added = (glue_type){glue_types, glue_types ? glue_types->number + 1 : 1, params, results};
    va_list values;
    va_start(values, results);
    for (uint32_t i = 0; i < params + results; i++) {
        added->values[i] = (uint8_t)va_arg(values, int);
    }
    va_end(values);
    for (const glue_type *known = glue_types; known; known = known->earlier) {
        if (known->params == params && known->results == results &&
            memcmp(known->values, added->values, params + results) == 0) {
            free(added);
            return known->number;
        }
    }
    glue_types = added;
    return added->number;
}

#define wasm_rt_register_func_type glue_number_type
#define GLUE_INSTANCE Z_game_instance_t
#define GLUE_INSTANTIATE Z_game_instantiate
#define GLUE_FUNCTION(name) (wasm_function) Z_gameZ_##name
#else
#define GLUE_INSTANCE w2c_game
#define GLUE_INSTANTIATE wasm2c_game_instantiate
#define GLUE_FUNCTION(name) (wasm_function) w2c_game_##name
#endif

#include "game.c"

static void glue_start(const wasm_host *host) {
    glue_host = host;
#ifdef GLUE_OLD_NAMES
    Z_game_init_module();
    while (glue_types) {
        glue_type *earlier = glue_types->earlier;
        free(glue_types);
        glue_types = earlier;
    }
#endif
}

static void glue_instantiate(void *instance) {
    GLUE_INSTANTIATE(instance);
}

static const wasm_function glue_functions[] = {GLUE_EXPORTS};

__attribute__((visibility("default"))) const wasm_library game_library = {
    sizeof(GLUE_INSTANCE), glue_functions, glue_instantiate, glue_start};

#endif
