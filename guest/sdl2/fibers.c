#include "fibers.h"

#include <assert.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#define POLL_NS 1000
#define DEFAULT_STACK_BYTES (1u << 20)
/* Left above the first fiber's stack for the module's own calls, such as drawing. */
#define OWN_STACK_BYTES (256u << 10)
/* Holds the locals of the deepest recursion that a module allows. */
#define FRAMES_BYTES (512u << 10)
#define STACK_ALIGN 16u
#define CANARY 0x5ca1ab1eu

/* wasm-opt replaces these with functions of its own. It takes those that call them for its runtime,
 * and does not instrument them, so they must not be inlined or keep anything on the stack. */
#define ASYNCIFY(name) __attribute__((import_module("asyncify"), import_name(#name)))
#define RUNTIME __attribute__((noinline))

typedef struct frames {
    uint8_t *top, *end;
} frames;

ASYNCIFY(start_unwind) void sr_start_unwind(frames *saved);
ASYNCIFY(stop_unwind) void sr_stop_unwind(void);
ASYNCIFY(start_rewind) void sr_start_rewind(frames *saved);
ASYNCIFY(stop_rewind) void sr_stop_rewind(void);

/* What setjmp has saved. */
typedef struct jump {
    struct jump *older;
    const struct sr_jump *place;
    unsigned long id;
    uint8_t *stack_pointer;
    size_t size;
    uint8_t frames[];
} jump;

/* Why a fiber has unwound. */
typedef enum request {
    WAIT,
    SET_JUMP,
    LONG_JUMP,
    FINISH
} request;

struct sr_fiber {
    sr_fiber *next;
    uint32_t id;
    void (*function)(void *);
    void *argument;
    uint64_t wake_ns;
    const void *awaited;
    request request;

    jump *jumps;
    struct sr_jump *jump_place;
    int jump_value;

    uint8_t *stack_pointer;
    uint32_t
        *stack; /* its lowest word is a canary; NULL for the first fiber, whose overflow traps */
    frames saved;
    uint8_t frames[];
};

static sr_fiber *fibers, *current;
static uint32_t last_id;
static unsigned long last_jump_id;
static uint64_t now_ns, limit_ns;
static uint64_t switch_ns; /* when the current fiber must let another run, or the tick end */
static bool rewinding;

__asm__(".globaltype __stack_pointer, i32");

static inline uint8_t *get_stack_pointer(void) {
    uint8_t *pointer;
    __asm__ volatile("global.get __stack_pointer\nlocal.set %0" : "=r"(pointer));
    return pointer;
}

static inline void set_stack_pointer(uint8_t *pointer) { // NOLINT(readability-non-const-parameter)
    __asm__ volatile("local.get %0\nglobal.set __stack_pointer" : : "r"(pointer) : "memory");
}

/* Returns to the scheduler. When the fiber goes on, its stack is rewound to this same call. */
static RUNTIME void unwind(request why) {
    if (rewinding) {
        rewinding = false;
        sr_stop_rewind();
        return;
    }
    current->request = why;
    current->stack_pointer = get_stack_pointer();
    current->saved.top = current->frames;
    sr_start_unwind(&current->saved);
}

static RUNTIME void enter(void) {
    current->function(current->argument);
    unwind(FINISH);
}

static RUNTIME void resume(void) {
    uint8_t *own = get_stack_pointer();
    set_stack_pointer(current->stack_pointer);
    if (current->saved.top) {
        rewinding = true;
        sr_start_rewind(&current->saved);
    }
    enter();
    sr_stop_unwind();
    set_stack_pointer(own);
}

sr_fiber *sr_fiber_start(void (*function)(void *), void *argument, size_t stack_bytes) {
    stack_bytes = stack_bytes > DEFAULT_STACK_BYTES ? stack_bytes : DEFAULT_STACK_BYTES;
    sr_fiber *fiber = malloc(sizeof *fiber + FRAMES_BYTES);
    uint32_t *stack = fibers ? malloc(stack_bytes) : NULL;
    if (!fiber || (fibers && !stack)) {
        free(fiber);
        free(stack);
        return NULL;
    }
    uint8_t *top = stack ? (uint8_t *)stack + stack_bytes : get_stack_pointer() - OWN_STACK_BYTES;
    *fiber = (sr_fiber){.id = ++last_id,
                        .function = function,
                        .argument = argument,
                        .wake_ns = now_ns,
                        .stack_pointer = top - (uintptr_t)top % STACK_ALIGN,
                        .stack = stack,
                        .saved.end = fiber->frames + FRAMES_BYTES};
    if (stack) {
        *stack = CANARY;
    }
    sr_fiber **last = &fibers;
    while (*last) {
        last = &(*last)->next;
    }
    *last = fiber;
    switch_ns = now_ns;
    return fiber;
}

/* ---- setjmp and longjmp ---- */

/* Frees the jumps of frames that have returned, which lay below `stack_pointer`, and the one that a
 * new setjmp of the same frame replaces. */
static void forget_jumps(sr_fiber *fiber, const uint8_t *stack_pointer) {
    for (jump **link = &fiber->jumps; *link && (*link)->stack_pointer <= stack_pointer;) {
        jump *old = *link;
        if (old->stack_pointer < stack_pointer || old->place == fiber->jump_place) {
            *link = old->older;
            free(old);
        } else {
            link = &old->older;
        }
    }
}

static void save_jump(sr_fiber *fiber) {
    forget_jumps(fiber, fiber->stack_pointer);
    size_t size = (size_t)(fiber->saved.top - fiber->frames);
    jump *made = malloc(sizeof *made + size);
    if (!made) {
        abort();
    }
    *made = (jump){fiber->jumps, fiber->jump_place, ++last_jump_id, fiber->stack_pointer, size};
    memcpy(made->frames, fiber->frames, size);
    fiber->jump_place->id = made->id;
    fiber->jumps = made;
}

static void restore_jump(sr_fiber *fiber) {
    const jump *found = fiber->jumps;
    while (found && found->id != fiber->jump_place->id) {
        found = found->older;
    }
    if (!found) {
        abort(); /* into a function that has returned, or another thread's */
    }
    memcpy(fiber->frames, found->frames, found->size);
    fiber->saved.top = fiber->frames + found->size;
    fiber->stack_pointer = found->stack_pointer;
}

int sr_setjmp(jmp_buf place) {
    place->id = 0;
    if (!current) {
        return 0;
    }
    current->jump_place = place;
    current->jump_value = 0;
    unwind(SET_JUMP);
    return current->jump_value;
}

void sr_longjmp(jmp_buf place, int value) {
    if (current) {
        current->jump_place = place;
        current->jump_value = value ? value : 1;
        unwind(LONG_JUMP);
    }
    abort();
}

/* ---- The scheduler ---- */

/* Among equals, the oldest. */
static sr_fiber *first_to_wake(const sr_fiber *except) {
    sr_fiber *first = NULL;
    for (sr_fiber *fiber = fibers; fiber; fiber = fiber->next) {
        if (fiber != except && (!first || fiber->wake_ns < first->wake_ns)) {
            first = fiber;
        }
    }
    return first;
}

static void free_fiber(sr_fiber *fiber) {
    sr_fiber **link = &fibers;
    while (*link != fiber) {
        link = &(*link)->next;
    }
    *link = fiber->next;
    forget_jumps(fiber, (const uint8_t *)UINTPTR_MAX); // NOLINT(performance-no-int-to-ptr)
    free(fiber->stack);
    free(fiber);
}

static void run_fiber(sr_fiber *fiber) {
    const sr_fiber *rival = first_to_wake(fiber);
    switch_ns = rival && rival->wake_ns < limit_ns ? rival->wake_ns : limit_ns;
    current = fiber;
    for (resume(); fiber->request == SET_JUMP || fiber->request == LONG_JUMP; resume()) {
        (fiber->request == SET_JUMP ? save_jump : restore_jump)(fiber);
    }
    current = NULL;
    if (fiber->stack && *fiber->stack != CANARY) {
        abort();
    }
    if (fiber->request == FINISH) {
        free_fiber(fiber);
    }
}

void sr_fibers_run(uint64_t from_ns, uint64_t until_ns) {
    assert(!current);
    now_ns = from_ns > now_ns ? from_ns : now_ns;
    limit_ns = until_ns;
    for (sr_fiber *next;
         now_ns < limit_ns && (next = first_to_wake(NULL)) && next->wake_ns < limit_ns;) {
        now_ns = next->wake_ns > now_ns ? next->wake_ns : now_ns;
        run_fiber(next);
    }
}

void sr_fibers_stop(void) {
    limit_ns = switch_ns = 0;
}

bool sr_fibers_are_deadlocked(void) {
    return !fibers || first_to_wake(NULL)->wake_ns == SR_NEVER;
}

uint32_t sr_fiber_id(void) {
    return current ? current->id : 0;
}

uint64_t sr_fiber_now_ns(void) {
    return now_ns;
}

void sr_fiber_wait(const void *object, uint64_t until_ns) {
    until_ns = until_ns > now_ns ? until_ns : now_ns;
    if (!current && until_ns == SR_NEVER) {
        abort();
    }
    /* Nothing else can happen before then, so there is no need to unwind. */
    if (!current || until_ns < switch_ns) {
        now_ns = until_ns;
        return;
    }
    current->wake_ns = until_ns;
    current->awaited = object;
    unwind(WAIT);
    current->awaited = NULL;
}

void sr_fiber_wake(const void *object) {
    for (sr_fiber *fiber = fibers; fiber; fiber = fiber->next) {
        if (fiber->awaited == object && fiber->wake_ns > now_ns) {
            fiber->wake_ns = now_ns;
            switch_ns = switch_ns < now_ns ? switch_ns : now_ns;
        }
    }
}

__attribute__((export_name("sr_fiber_poll"))) void sr_fiber_poll(void) {
    if (current) {
        sr_fiber_wait(NULL, now_ns + POLL_NS);
    }
}
