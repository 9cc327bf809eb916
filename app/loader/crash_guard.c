#include "loader/crash_guard.h"

#include "internal.h"
#include "wasm/runtime.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct guarded {
    const sr_door *door;
    void *instance;
    bool crashed; /* it is then never entered again, not even to be freed */
} guarded;

static _Thread_local jmp_buf *escape;
static _Thread_local bool has_signal_stack;
static struct sigaction earlier[NSIG];

static void on_crash(int number, siginfo_t *info, void *context) {
    if (escape) {
        _longjmp(*escape, number);
    }
    if (earlier[number].sa_flags & SA_SIGINFO) {
        earlier[number].sa_sigaction(number, info, context);
    } else {
        sigaction(number, &earlier[number], NULL);
        raise(number);
    }
}

static void install(void) {
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT};
    struct sigaction action = {.sa_sigaction = on_crash,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < sizeof crashes / sizeof crashes[0]; i++) {
        sigaction(crashes[i], &action, &earlier[crashes[i]]);
    }
}

static void *open_instance(const sr_game *game, sr_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    /* The wasm runtime's handler must come first, for ours to pass on to. Its stack for signals
     * lets ours catch an endless recursion too. */
    has_signal_stack = has_signal_stack || wasm_runtime_prepare(error);
    if (!has_signal_stack) {
        return NULL;
    }
    pthread_once(&once, install);
    const sr_game *inner = ((const crash_guard *)game->door)->inner;
    guarded *self = malloc(sizeof *self);
    if (!self) {
        (void)sr_fail_memory(error);
        return NULL;
    }
    *self = (guarded){inner->door, inner->door->open(inner, error), false};
    if (!self->instance) {
        free(self);
        return NULL;
    }
    return self;
}

static void close_instance(void *opened) {
    guarded *self = opened;
    if (!self->crashed) {
        self->door->close(self->instance);
    }
    free(self);
}

static bool call(void *opened, sr_op op, sr_bytes request, sr_bytes *reply, sr_error *error) {
    guarded *self = opened;
    if (self->crashed) {
        return sr_fail(error, SR_ERROR_TRAP, "the game has crashed");
    }
    jmp_buf here;
    int number = _setjmp(here);
    if (number != 0) {
        escape = NULL;
        self->crashed = true;
        return sr_fail(error, SR_ERROR_TRAP,
                       "the game crashed (%s); `samerun check` or a debugger names the line",
                       strsignal(number));
    }
    escape = &here;
    bool answered = self->door->call(self->instance, op, request, reply, error);
    escape = NULL;
    return answered;
}

void crash_guard_init(crash_guard *guard, const sr_game *attached) {
    guard->door = (sr_door){
        .open = open_instance, .close = close_instance, .call = call, .memory = sr_door_own_memory};
    guard->inner = attached;
    guard->description = *sr_description_of(attached);
    guard->description.game.door = &guard->door;
}
