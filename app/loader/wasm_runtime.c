/* The checked longjmp refuses to leave a signal's stack without a system call. */
#undef _FORTIFY_SOURCE

#include "loader/wasm_runtime.h"

#include "run/fail.h"
#include "run/wire.h"

#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <sys/mman.h>

#define PAGE_BYTES ((size_t)65536)
#define PAGES_PER_MIB 16
#define SIGNAL_STACK_BYTES ((size_t)128 << 10)

/* An address and an offset of 32 bits each, and the access's width, cannot reach past this. So the
 * code checks no bounds: an access outside the memory faults. */
#define RESERVED_BYTES (((size_t)8 << 30) + PAGE_BYTES)

/* Our reasons to stop, after those of wasm_rt_trap_t. */
enum {
    PAST_MEMORY_LIMIT = 100,
    HOST_OUT_OF_MEMORY
};

typedef struct entry {
    jmp_buf escape;
    wasm_store *store;
} entry;

static _Thread_local entry *current;
static _Thread_local bool prepared;
static _Thread_local sr_writer signatures; /* of the module that is being initialised */

static pthread_key_t stack_key;
static bool installed;
static struct sigaction earlier_segv;

static _Noreturn void stop(int reason) {
    _longjmp(current->escape, reason);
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
    const wasm_rt_memory_t *memory = current->store->memory;
    bool in_memory = memory && (uintptr_t)info->si_addr - (uintptr_t)memory->data < RESERVED_BYTES;
    stop(in_memory ? WASM_RT_TRAP_OOB : WASM_RT_TRAP_EXHAUSTION);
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
    case WASM_RT_TRAP_OOB:
        return "it reached outside its memory (a wild pointer, or a stack of more than 1 MiB)";
    case WASM_RT_TRAP_INT_OVERFLOW:
        return "a division or a conversion to an integer overflowed";
    case WASM_RT_TRAP_DIV_BY_ZERO:
        return "it divided an integer by zero";
    case WASM_RT_TRAP_INVALID_CONVERSION:
        return "it converted NaN to an integer";
    case WASM_RT_TRAP_CALL_INDIRECT:
        return "it called a function pointer that is null or of another type";
    case WASM_RT_TRAP_EXHAUSTION:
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
    if (signatures.data) {
        sr_writer_free(&signatures);
    }
    switch (reason) {
    case 0:
        return true;
    case HOST_OUT_OF_MEMORY:
        return sr_fail(error, SR_ERROR_NO_MEMORY,
                       "the host has no memory for the game, or not 8 GiB of address space");
    case PAST_MEMORY_LIMIT:
        return sr_fail(error, SR_ERROR_TRAP, "the game passed its limit of %u MiB of memory",
                       store->max_memory_mib);
    default:
        return sr_fail(error, SR_ERROR_TRAP, "the game crashed: %s", trap_text(reason));
    }
}

void wasm_store_free(wasm_store *store) {
    if (store->memory) {
        munmap(store->memory->data, RESERVED_BYTES);
    }
    free(store->table);
}

/* ---- What the generated code calls ---- */

void wasm_rt_trap(wasm_rt_trap_t reason) {
    stop((int)reason);
}

/* Numbers a signature by where it first stands in `signatures`, so equal ones get one number. */
uint32_t wasm_rt_register_func_type(uint32_t params, uint32_t results, ...) {
    size_t start = signatures.size;
    sr_put_varint(&signatures, params + results + sizeof params);
    sr_put_u32(&signatures, params);
    va_list types;
    va_start(types, results);
    for (uint32_t i = 0; i < params + results; i++) {
        sr_put_u8(&signatures, (uint32_t)va_arg(types, int));
    }
    va_end(types);
    if (signatures.failed) {
        stop(HOST_OUT_OF_MEMORY);
    }
    sr_reader known = sr_reader_over(sr_writer_bytes(&signatures));
    uint32_t number = 1;
    for (; memcmp(known.data, signatures.data + start, signatures.size - start) != 0; number++) {
        sr_get_blob(&known);
    }
    return number;
}

/* Passing our limit is a trap, not a failed grow: a run must not play on differently from how it
 * did on the player's machine. */
uint32_t wasm_rt_grow_memory(wasm_rt_memory_t *memory, uint32_t pages) {
    uint32_t before = memory->pages;
    uint64_t after = (uint64_t)before + pages;
    if (after > memory->max_pages) {
        return UINT32_MAX;
    }
    if (after > (uint64_t)current->store->max_memory_mib * PAGES_PER_MIB ||
        after * PAGE_BYTES > UINT32_MAX) {
        stop(PAST_MEMORY_LIMIT);
    }
    if (pages > 0 &&
        mprotect(memory->data + memory->size, pages * PAGE_BYTES, PROT_READ | PROT_WRITE) != 0) {
        stop(HOST_OUT_OF_MEMORY);
    }
    memory->pages = (uint32_t)after;
    memory->size = (uint32_t)(after * PAGE_BYTES);
    return before;
}

void wasm_rt_allocate_memory(wasm_rt_memory_t *memory, uint32_t initial_pages, uint32_t max_pages) {
    void *data = mmap(NULL, RESERVED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (data == MAP_FAILED) {
        stop(HOST_OUT_OF_MEMORY);
    }
    *memory = (wasm_rt_memory_t){.data = data, .max_pages = max_pages};
    current->store->memory = memory;
    wasm_rt_grow_memory(memory, initial_pages);
}

void wasm_rt_allocate_funcref_table(wasm_rt_funcref_table_t *table, uint32_t elements,
                                    uint32_t max_elements) {
    *table = (wasm_rt_funcref_table_t){.data = calloc((size_t)elements + 1, sizeof *table->data),
                                       .size = elements,
                                       .max_size = max_elements};
    if (!table->data) {
        stop(HOST_OUT_OF_MEMORY);
    }
    current->store->table = table->data;
}

/* The generated `free` names these two but is never called: after a trap during instantiation it
 * would free what was never made. wasm_store_free knows what was. */
void wasm_rt_free_memory(wasm_rt_memory_t *memory) {
    (void)memory;
}

void wasm_rt_free_funcref_table(wasm_rt_funcref_table_t *table) {
    (void)table;
}
