/* Reports each store to the state, each draw and each read of a static in the tick `trace`.
 *
 * The compiler's -fsanitize=kernel-address calls the functions below before every access, and the
 * linker sends memcpy and its kin here. A store's value is read at the next call, once it is there.
 * With trace=holes, stores that miss the schema are reported, in any tick. */
#include "probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_RECORDS 400000
#define AWAITED_STORES 8
#define SMALL_STORE_BYTES 64 /* of a larger one, only what changed is reported */

typedef struct writer {
    uintptr_t address;
    sr_probe_phase phase;
} writer;

typedef struct store {
    const uint8_t *address;
    size_t size;
    sr_probe_stack stack;
} store;

static bool is_on; /* the game is running, and we are not */
static bool wants_holes;
static int32_t traced_tick;
static long records_left = MAX_RECORDS;
static store pending;
static store awaited[AWAITED_STORES]; /* see finish_stores */
static size_t awaited_count;
static uint8_t *before;  /* the state, where `pending` is about to change it */
static writer *writers;  /* of each byte of the statics */
static uint8_t *is_hole; /* for each byte of the state */

#ifdef __linux__
extern char __data_start[], _end[]; /* NOLINT(bugprone-reserved-identifier): the linker's */
#define STATICS_START ((uintptr_t)__data_start)
#define STATICS_SIZE ((uintptr_t)_end - STATICS_START)
#else
#define STATICS_START ((uintptr_t)0)
#define STATICS_SIZE ((uintptr_t)1)
#endif

static bool is_static(const void *address) {
    return (uintptr_t)address - STATICS_START < STATICS_SIZE;
}

static bool is_traced(void) {
    return !wants_holes && sr_probe.tick == traced_tick && !sr_probe.aside && records_left > 0;
}

static void put(sr_probe_record record) {
    records_left--;
    sr_probe_put(&record);
}

static size_t offset_of(const store *made) {
    return (size_t)(made->address - sr_probe.state);
}

static bool has_changed(const store *made) {
    return memcmp(before + offset_of(made), made->address, made->size) != 0;
}

static void put_leaf(void *user, const sr_probe_leaf *leaf) {
    const store *made = user;
    size_t offset = offset_of(made);
    const uint8_t *now = sr_probe.state + leaf->offset;
    if (leaf->schema->type == SR_TYPE_STRUCT) {
        /* A store that also covers values is a struct being copied, with its padding. */
        bool is_within = offset >= leaf->offset && offset + made->size <= leaf->offset + leaf->size;
        if (is_within && has_changed(made)) {
            records_left = wants_holes ? 0 : records_left; /* the first is enough */
            put((sr_probe_record){SR_PROBE_HOLE_STORE, leaf->schema->name, leaf->schema->size,
                                  offset - leaf->struct_offset, leaf->path, &made->stack});
        }
        return;
    }
    bool is_same = memcmp(before + leaf->offset, now, leaf->size) == 0;
    if (!wants_holes && (!is_same || made->size <= SMALL_STORE_BYTES)) {
        put((sr_probe_record){is_same ? SR_PROBE_SAME_STORE : SR_PROBE_STORE, leaf->path,
                              leaf->schema->type, sr_probe_unsigned(now, leaf->size), NULL,
                              &made->stack});
    }
}

/* Addresses differ between runs without meaning anything. The probe's heap and the stack are the
 * upper half of a 47-bit address space, where few doubles or integers lie. */
static uint64_t without_address(uint64_t bits) {
    return bits >> 44 >= 1 && bits >> 44 < 8 ? 0 : bits;
}

static void put_store(store *made) {
    size_t offset;
    if (sr_probe_in_state(made->address, &offset)) {
        sr_probe_each_leaf(offset, made->size, put_leaf, made);
    } else {
        uint64_t bits = without_address(sr_probe_unsigned(made->address, made->size));
        put((sr_probe_record){.tag = SR_PROBE_STORE, .bits = bits, .stack = &made->stack});
    }
    made->size = 0;
}

/* gcc announces `s->v = f()` before it calls f, if f returns a struct. So a store that has changed
 * nothing yet is awaited, until another is announced for the same bytes. */
static void finish_stores(void) {
    size_t offset;
    for (store *late = awaited; late < awaited + AWAITED_STORES; late++) {
        if (late->size > 0 && has_changed(late)) {
            put_store(late);
        }
    }
    if (pending.size == 0) {
        return;
    }
    if (pending.size >= sizeof(sr_fx) && sr_probe_in_state(pending.address, &offset) &&
        !has_changed(&pending)) {
        awaited[awaited_count++ % AWAITED_STORES] = pending;
    }
    put_store(&pending);
}

static void stop_awaiting(const uint8_t *address, size_t size) {
    for (store *late = awaited; late < awaited + AWAITED_STORES; late++) {
        if (late->size > 0 && late->address < address + size &&
            address < late->address + late->size) {
            late->size = 0;
        }
    }
}

static void keep_before(void *user, const sr_probe_leaf *leaf) {
    (void)user;
    memcpy(before + leaf->offset, sr_probe.state + leaf->offset, leaf->size);
}

static void mark_hole(void *user, const sr_probe_leaf *leaf) {
    (void)user;
    if (leaf->schema->type == SR_TYPE_STRUCT) {
        memset(is_hole + leaf->offset, 1, leaf->size);
    }
}

static bool is_wanted(const uint8_t *address, size_t size) {
    size_t offset;
    if (sr_probe_in_state(address, &offset)) {
        if (!wants_holes) {
            return is_traced();
        }
        size_t last = offset + size - 1;
        return records_left > 0 && last < sr_probe.game->schema->size && is_hole[offset] &&
               is_hole[last];
    }
    return !sr_probe.game->schema && is_traced() && !is_static(address) &&
           !sr_probe_on_stack(address);
}

/* The quick way out, for the many ticks before the traced one. */
static bool is_idle(const void *address) {
    return !wants_holes && sr_probe.tick != traced_tick && !is_static(address);
}

static void on_store(const void *address, size_t size, const void *caller) {
    if (!is_on || size == 0 || (pending.size == 0 && is_idle(address))) {
        return;
    }
    is_on = false;
    finish_stores();
    size_t offset;
    for (const char *byte = address; is_static(byte) && byte < (const char *)address + size;
         byte++) {
        writers[(uintptr_t)byte - STATICS_START] = (writer){(uintptr_t)caller - 1, sr_probe.phase};
    }
    if (is_wanted(address, size)) {
        pending.address = address;
        pending.size = size;
        sr_probe_stack_take(&pending.stack);
        if (sr_probe_in_state(address, &offset)) {
            stop_awaiting(address, size);
            sr_probe_each_leaf(offset, size, keep_before, NULL);
        }
    }
    is_on = true;
}

/* A load may come between a store's call and the store itself, as in a struct's copy, so it does
 * not finish the store. */
static void on_load(const void *address, size_t size) {
    if (!is_on || !is_static(address) || !is_traced() || !sr_probe_simulating()) {
        return;
    }
    is_on = false;
    const writer *last = &writers[(uintptr_t)address - STATICS_START];
    char name[24];
    char text[32];
    snprintf(name, sizeof name, "%llx", (unsigned long long)(uintptr_t)address);
    snprintf(text, sizeof text, "%d %llx", (int)last->phase, (unsigned long long)last->address);
    records_left--;
    sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_STATIC,
                                        .name = name,
                                        .bits = sr_probe_unsigned(address, size),
                                        .text = text});
    is_on = true;
}

/* For what changes in the library's own memory: draws, the score and the end. */
static void on_value(sr_probe_tag tag, const char *name, uint64_t bits) {
    if (is_on && is_traced()) {
        is_on = false;
        finish_stores();
        records_left--;
        sr_probe_put_here((sr_probe_record){tag, name, SR_TYPE_I64, bits, NULL, NULL});
        is_on = true;
    }
}

static void event(const sr_dev_event *seen) {
    if (seen->kind == SR_DEV_DRAW) {
        on_value(SR_PROBE_RANDOM, NULL, (uint64_t)seen->values[2]);
    }
}

static void start(void) {
    const sr_schema *schema = sr_probe.game->schema;
    wants_holes = sr_probe_setting_is("trace", "holes");
    traced_tick = (int32_t)sr_probe_number("trace", INT32_MIN);
    writers = calloc(STATICS_SIZE, sizeof *writers);
    before = calloc(schema ? schema->size : 1, 1);
    is_hole = calloc(schema ? schema->size : 1, 1);
    if (!writers || !before || !is_hole) {
        abort();
    }
    if (schema && wants_holes) {
        sr_probe_each_leaf(0, schema->size, mark_hole, NULL);
    }
}

static void enter(void) {
    is_on = true;
}

static void leave(void) {
    is_on = false;
    finish_stores();
    memset(awaited, 0, sizeof awaited);
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .leave = leave, .event = event)

/* NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names */

#define CALLER __builtin_return_address(0)
#define ACCESSES_OF(size)                                                                          \
    void __asan_store##size##_noabort(const void *address) {                                       \
        on_store(address, size, CALLER);                                                           \
    }                                                                                              \
    void __asan_load##size##_noabort(const void *address) {                                        \
        on_load(address, size);                                                                    \
    }

ACCESSES_OF(1)
ACCESSES_OF(2)
ACCESSES_OF(4)
ACCESSES_OF(8)
ACCESSES_OF(16)

void __asan_storeN_noabort(const void *address, size_t size) {
    on_store(address, size, CALLER);
}

void __asan_loadN_noabort(const void *address, size_t size) {
    on_load(address, size);
}

void __asan_handle_no_return(void) {
}

void __asan_before_dynamic_init(const char *module) {
    (void)module;
}

void __asan_after_dynamic_init(void) {
}

/* The store is finished at once, since its memory may be freed before the next call. */
static void *finished(void *target) {
    if (is_on) {
        is_on = false;
        finish_stores();
        is_on = true;
    }
    return target;
}

#define WRAP_COPY(function)                                                                        \
    void *__real_##function(void *target, const void *source, size_t size);                        \
    void *__wrap_##function(void *target, const void *source, size_t size) {                       \
        on_load(source, size);                                                                     \
        on_store(target, size, CALLER);                                                            \
        return finished(__real_##function(target, source, size));                                  \
    }

WRAP_COPY(memcpy)
WRAP_COPY(memmove)

void *__real_memset(void *target, int byte, size_t size);
void *__wrap_memset(void *target, int byte, size_t size) {
    on_store(target, size, CALLER);
    return finished(__real_memset(target, byte, size));
}

#define WRAP_SCORE(function)                                                                       \
    void __real_##function(sr_ctx *ctx, int64_t points);                                           \
    void __wrap_##function(sr_ctx *ctx, int64_t points) {                                          \
        int64_t was = sr_ctx_score(ctx);                                                           \
        __real_##function(ctx, points);                                                            \
        on_value(was == sr_ctx_score(ctx) ? SR_PROBE_SAME_STORE : SR_PROBE_STORE, SR_PROBE_SCORE,  \
                 (uint64_t)sr_ctx_score(ctx));                                                     \
    }

WRAP_SCORE(sr_ctx_set_score)
WRAP_SCORE(sr_ctx_add_score)

void __real_sr_ctx_end(sr_ctx *ctx);
void __wrap_sr_ctx_end(sr_ctx *ctx) {
    __real_sr_ctx_end(ctx);
    on_value(SR_PROBE_STORE, SR_PROBE_ENDED, 1);
}

/* NOLINTEND(bugprone-reserved-identifier) */
