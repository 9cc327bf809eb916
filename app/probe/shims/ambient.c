/* Stands in for the clock, the C library's random numbers and the environment, and reports calls to
 * them and to the maths library from `init` and `step`.
 *
 * The answers depend only on the tick and on the calls so far in it. Such a leak then shows in the
 * one probe that changes them (ambient=clock, rand or environment), and confuses no other. */
#include "../probe.h"
#include "wrapped.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define NS_A_SECOND INT64_C(1000000000)
#define NS_A_TICK INT64_C(16666667)

typedef struct fake_clock {
    int64_t start_ns, ns_a_call;
} fake_clock;

/* The second is another season, weekday and hour, on a machine that is far slower. */
static const fake_clock usual_clock = {INT64_C(1700000000) * NS_A_SECOND, 5000};
static const fake_clock other_clock = {INT64_C(1784764799) * NS_A_SECOND + 987654321, 1900013};

static const fake_clock *present_clock = &usual_clock;
static uint64_t rand_seed;
static bool has_variables, is_watching;
static int64_t clock_calls;
static uint64_t rand_calls;

static void note_call(sr_probe_tag tag, const char *function, const void *caller) {
    if (is_watching && sr_probe_simulating() && sr_probe_first_time((uintptr_t)caller)) {
        sr_probe_put_here((sr_probe_record){.tag = tag, .name = function});
    }
}

#define NOTE(tag, function) note_call(tag, #function, __builtin_return_address(0))

/* Before the game's own constructors, which may ask the time. glibc passes them main's arguments.
 */
__attribute__((constructor(101))) static void choose_answers(int argc, char **argv) {
    (void)argc;
    sr_probe_settings_take(argv);
    present_clock = sr_probe_setting_is("ambient", "clock") ? &other_clock : &usual_clock;
    rand_seed = sr_probe_setting_is("ambient", "rand");
    has_variables = sr_probe_setting_is("ambient", "environment");
    is_watching = sr_probe_setting("watch");
    setenv("TZ", has_variables ? "<+14>-14" : "UTC0", true);
    if (sr_probe_setting("locale")) {
        setenv("LOCPATH", sr_probe_setting("locale"), true);
        setlocale(LC_NUMERIC, "comma");
    }
}

static void enter(void) {
    clock_calls = 0;
    rand_calls = 0;
}

SR_PROBE_OBSERVER(.enter = enter)

static int64_t now_ns(void) {
    int64_t tick_ns = NS_A_TICK * (present_clock == &other_clock ? 3 : 1);
    return present_clock->start_ns + sr_probe.tick * tick_ns +
           clock_calls++ * present_clock->ns_a_call;
}

static struct timespec now(void) {
    int64_t ns = now_ns();
    return (struct timespec){ns / NS_A_SECOND, ns % NS_A_SECOND};
}

static uint64_t random_bits(void) {
    sr_rng stream = {rand_seed, (uint64_t)sr_probe.tick << 32 | rand_calls++};
    return sr_rng_keyed(&stream, stream.draws).key; /* unlike a draw, this is not an event */
}

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */

SR_PROBE_WRAP(time_t, time, (time_t * result)) {
    NOTE(SR_PROBE_CLOCK, time);
    time_t seconds = now().tv_sec;
    if (result) {
        *result = seconds;
    }
    return seconds;
}

SR_PROBE_WRAP(clock_t, clock, (void)) {
    NOTE(SR_PROBE_CLOCK, clock);
    int64_t origin_ns = present_clock->start_ns / NS_A_SECOND * NS_A_SECOND - NS_A_SECOND;
    return (now_ns() - origin_ns) / (NS_A_SECOND / CLOCKS_PER_SEC);
}

SR_PROBE_WRAP(int, clock_gettime, (clockid_t which, struct timespec *result)) {
    NOTE(SR_PROBE_CLOCK, clock_gettime);
    (void)which;
    *result = now();
    return 0;
}

SR_PROBE_WRAP(int, timespec_get, (struct timespec * result, int base)) {
    NOTE(SR_PROBE_CLOCK, timespec_get);
    *result = now();
    return base;
}

SR_PROBE_WRAP(int, gettimeofday, (struct timeval * result, void *zone)) {
    NOTE(SR_PROBE_CLOCK, gettimeofday);
    (void)zone;
    struct timespec time = now();
    *result = (struct timeval){time.tv_sec, time.tv_nsec / 1000};
    return 0;
}

#define ANSWER(tag, type, function, parameters, answer)                                            \
    SR_PROBE_WRAP(type, function, parameters) {                                                    \
        NOTE(tag, function);                                                                       \
        return answer;                                                                             \
    }
#define PASS(tag, type, function, parameters, arguments)                                           \
    ANSWER(tag, type, function, parameters, __real_##function arguments)

ANSWER(SR_PROBE_RAND, int, rand, (void), (int)(random_bits() >> 33))
ANSWER(SR_PROBE_RAND, long, random, (void), (long)(random_bits() >> 33))
ANSWER(SR_PROBE_RAND, long, lrand48, (void), (long)(random_bits() >> 33))
ANSWER(SR_PROBE_RAND, long, mrand48, (void), (int32_t)random_bits())
ANSWER(SR_PROBE_RAND, double, drand48, (void), (double)(random_bits() >> 16) * 0x1p-48)
ANSWER(SR_PROBE_RAND, uint32_t, arc4random, (void), (uint32_t)random_bits())
ANSWER(SR_PROBE_RAND, uint32_t, arc4random_uniform, (uint32_t bound),
       (uint32_t)((random_bits() >> 32) * bound >> 32))
PASS(SR_PROBE_RAND, int, rand_r, (unsigned *seed), (seed))
PASS(SR_PROBE_RAND, ssize_t, getrandom, (void *bytes, size_t size, unsigned flags),
     (bytes, size, flags))
PASS(SR_PROBE_RAND, int, getentropy, (void *bytes, size_t size), (bytes, size))

static char *variable(const char *name) {
    static char value[] = "7";
    (void)name;
    return has_variables ? value : NULL;
}

ANSWER(SR_PROBE_ENVIRONMENT, char *, getenv, (const char *name), variable(name))
ANSWER(SR_PROBE_ENVIRONMENT, char *, secure_getenv, (const char *name), variable(name))
ANSWER(SR_PROBE_ENVIRONMENT, pid_t, getpid, (void), has_variables ? 31337 : 1000)
PASS(SR_PROBE_ENVIRONMENT, long, sysconf, (int name), (name))
PASS(SR_PROBE_ENVIRONMENT, FILE *, fopen, (const char *path, const char *mode), (path, mode))
PASS(SR_PROBE_ENVIRONMENT, struct tm *, localtime, (const time_t *time), (time))
PASS(SR_PROBE_ENVIRONMENT, struct tm *, localtime_r, (const time_t *time, struct tm *result),
     (time, result))
PASS(SR_PROBE_ENVIRONMENT, time_t, mktime, (struct tm * time), (time))

#define IN_EACH_TYPE(X, name) X(double, name) X(float, name##f) X(long double, name##l)
#define OF_ONE(type, name) PASS(SR_PROBE_LIBM, type, name, (type x), (x))
#define OF_TWO(type, name) PASS(SR_PROBE_LIBM, type, name, (type x, type y), (x, y))
#define SINCOS(type, name)                                                                         \
    SR_PROBE_WRAP(void, name, (type x, type * sine, type * cosine)) {                              \
        NOTE(SR_PROBE_LIBM, name);                                                                 \
        __real_##name(x, sine, cosine);                                                            \
    }
#define EACH_OF_ONE(name) IN_EACH_TYPE(OF_ONE, name)
#define EACH_OF_TWO(name) IN_EACH_TYPE(OF_TWO, name)

SR_PROBE_LIBM_OF_ONE(EACH_OF_ONE)
SR_PROBE_LIBM_OF_TWO(EACH_OF_TWO)
IN_EACH_TYPE(SINCOS, sincos)

/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */
