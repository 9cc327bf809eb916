/* The checked longjmp refuses to leave a signal's stack without a system call. */
#undef _FORTIFY_SOURCE

#include "wasm/runtime.h"

#include "internal.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>

#define PAGES_PER_MIB 16
#define SIGNAL_STACK_BYTES ((size_t)128 << 10)

/* An address and an offset of 32 bits each, and the access's width, cannot reach past this. So the
 * code checks no bounds: an access outside the memory faults. */
#define RESERVED_BYTES (((size_t)8 << 30) + WASM_PAGE_BYTES)

typedef struct entry {
    jmp_buf escape;
    wasm_store *store;
} entry;

static _Thread_local entry *current;
static _Thread_local bool prepared;

static pthread_key_t stack_key;
static bool installed;
static struct sigaction earlier_segv;

static _Noreturn void stop(wasm_trap reason) {
    _longjmp(current->escape, (int)reason);
}

static void on_fault(int signal_number, siginfo_t *info, void *context) {
    (void)context;
    bool sent = info->si_code <= 0;
    if (!current || sent) {
        /* Not a module's: a fault happens again on return, and goes to whoever had it before. */
        sigaction(signal_number, &earlier_segv, NULL);
        if (sent) {
            raise(signal_number);
        }
        return;
    }
    const uint8_t *memory = current->store->memory;
    bool in_memory = memory && (uintptr_t)info->si_addr - (uintptr_t)memory < RESERVED_BYTES;
    stop(in_memory ? WASM_TRAP_OUT_OF_BOUNDS : WASM_TRAP_RECURSION);
}

static void free_signal_stack(void *stack) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(stack, SIGNAL_STACK_BYTES);
}

static void install(void) {
    /* With SA_NODEFER the handler can jump out without a mask to restore. */
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    installed = pthread_key_create(&stack_key, free_signal_stack) == 0 &&
                sigaction(SIGSEGV, &action, &earlier_segv) == 0;
}

static bool give_signal_stack(void) {
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && !(stack.ss_flags & SS_DISABLE)) {
        return true;
    }
    stack = (stack_t){.ss_size = SIGNAL_STACK_BYTES,
                      .ss_sp = mmap(NULL, SIGNAL_STACK_BYTES, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)};
    return stack.ss_sp != MAP_FAILED && pthread_setspecific(stack_key, stack.ss_sp) == 0 &&
           sigaltstack(&stack, NULL) == 0;
}

bool wasm_runtime_prepare(sr_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    prepared = installed && give_signal_stack() && pthread_sigmask(SIG_UNBLOCK, &faults, NULL) == 0;
    return prepared || sr_fail(error, SR_ERROR_SYSTEM, "cannot set up the catching of wasm traps");
}

static const char *trap_text(int reason) {
    switch (reason) {
    case WASM_TRAP_OUT_OF_BOUNDS:
        return "it reached outside its memory (a wild pointer, or a stack of more than 1 MiB)";
    case WASM_TRAP_OVERFLOW:
        return "a division or a conversion to an integer overflowed";
    case WASM_TRAP_DIVISION_BY_ZERO:
        return "it divided an integer by zero";
    case WASM_TRAP_NAN_TO_INTEGER:
        return "it converted NaN to an integer";
    case WASM_TRAP_INDIRECT_CALL:
        return "it called a function pointer that is null or of another type";
    case WASM_TRAP_RECURSION:
        return "it recursed too deeply";
    default:
        return "it aborted, exited or reached code that is marked unreachable";
    }
}

bool wasm_guard(wasm_store *store, void (*enter)(void *user), void *user, sr_error *error) {
    if (!prepared && !wasm_runtime_prepare(error)) {
        return false;
    }
    entry guarded;
    guarded.store = store;
    int reason = _setjmp(guarded.escape);
    if (reason == 0) {
        current = &guarded;
        enter(user);
    }
    current = NULL;
    switch (reason) {
    case 0:
        return true;
    case WASM_TRAP_HOST_MEMORY:
        return sr_fail(error, SR_ERROR_NO_MEMORY,
                       "the host has no memory for the game, or not 8 GiB of address space");
    case WASM_TRAP_MEMORY_LIMIT:
        return sr_fail(error, SR_ERROR_TRAP, "the game passed its limit of %u MiB of memory",
                       store->max_memory_mib);
    default:
        return sr_fail(error, SR_ERROR_TRAP, "the game crashed: %s", trap_text(reason));
    }
}

void wasm_store_free(wasm_store *store) {
    if (store->memory) {
        munmap(store->memory, RESERVED_BYTES);
    }
    free(store->table);
}

/* ---- What the generated code calls ---- */

/* Passing our limit is a trap, not a failed grow: a run must not play on differently from how it
 * did on the player's machine. */
static uint32_t grow_memory(uint32_t pages) {
    wasm_store *store = current->store;
    uint32_t before = (uint32_t)(store->memory_bytes / WASM_PAGE_BYTES);
    uint64_t after = (uint64_t)before + pages;
    if (after > store->image->max_pages) {
        return UINT32_MAX;
    }
    if (after > (uint64_t)store->max_memory_mib * PAGES_PER_MIB ||
        after * WASM_PAGE_BYTES > UINT32_MAX) {
        stop(WASM_TRAP_MEMORY_LIMIT);
    }
    if (pages > 0 && mprotect(store->memory + store->memory_bytes, pages * WASM_PAGE_BYTES,
                              PROT_READ | PROT_WRITE) != 0) {
        stop(WASM_TRAP_HOST_MEMORY);
    }
    store->memory_bytes = after * WASM_PAGE_BYTES;
    return before;
}

static uint8_t *make_memory(uint32_t *pages) {
    wasm_store *store = current->store;
    void *memory = mmap(NULL, RESERVED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) {
        stop(WASM_TRAP_HOST_MEMORY);
    }
    store->memory = memory;
    *pages = store->image->pages;
    grow_memory(*pages);
    if (!wasm_image_map(store->image, memory)) {
        stop(WASM_TRAP_HOST_MEMORY);
    }
    return memory;
}

static void *make_table(size_t bytes) {
    current->store->table = calloc(1, bytes);
    if (!current->store->table) {
        stop(WASM_TRAP_HOST_MEMORY);
    }
    return current->store->table;
}

const wasm_host wasm_runtime = {stop, make_memory, grow_memory, make_table};
