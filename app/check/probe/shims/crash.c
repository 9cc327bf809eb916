/* Reports where the game crashed, or where it is stuck. */
#include "../probe.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#define STUCK_CPU_SECONDS 10
#define STACK_GUARD_BYTES ((size_t)2 << 20)

static volatile sig_atomic_t has_moved;
static int64_t small_stack_bytes, small_stack_tick;

/* The process is lost anyway, so this takes its chances with functions that a handler should not
 * call. */
static void on_signal(int number) {
    if (number == SIGVTALRM && has_moved) {
        has_moved = false;
        return;
    }
    const char *text = number == SIGVTALRM ? "it does not return" : strsignal(number);
    sr_probe_put_here(
        (sr_probe_record){.tag = SR_PROBE_CRASH, .bits = sr_probe.choices, .text = text});
    sr_probe_output_flush();
    _exit(1);
}

static void start(void) {
    static char spare_stack[1 << 17]; /* the usual one may be what has run out */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGVTALRM};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    for (size_t i = 0; i < sizeof numbers / sizeof numbers[0]; i++) {
        sigaction(numbers[i], &action, NULL);
    }
    struct timeval period = {STUCK_CPU_SECONDS, 0};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
    small_stack_bytes = sr_probe_number("stack-kib", 0) * 1024;
    small_stack_tick = sr_probe_number("stack-tick", 0);
}

/* Cuts the stack short, so that a deep recursion crashes where it can be seen. */
static void enter(void) {
    if (small_stack_bytes > 0 && sr_probe.tick == small_stack_tick) {
        char *end = (char *)__builtin_frame_address(0) - small_stack_bytes;
        end -= (uintptr_t)end % (uintptr_t)getpagesize();
        (void)mmap(end - STACK_GUARD_BYTES, STACK_GUARD_BYTES, PROT_NONE,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
    }
}

static void leave(void) {
    has_moved = true;
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .leave = leave)
