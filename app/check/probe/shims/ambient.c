/* Stands in for the clock, the C library's random numbers and the environment.
 *
 * The answers depend only on the tick and on the calls so far in it. Such a leak then shows in the
 * one probe that changes them (vary=clock, rand or environment), and confuses no other. */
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
static bool has_variables;
static int64_t clock_calls;
static uint64_t rand_calls;

/* Before the game's own constructors, which may ask the time. glibc passes them main's arguments.
 */
__attribute__((constructor(101))) static void choose_answers(int argc, char **argv) {
    (void)argc;
    sr_probe_settings_take(argv);
    present_clock = sr_probe_setting_has("vary", "clock") ? &other_clock : &usual_clock;
    rand_seed = sr_probe_setting_has("vary", "rand");
    has_variables = sr_probe_setting_has("vary", "environment");
    setenv("TZ", has_variables ? "<+14>-14" : "UTC0", true);
    if (sr_probe_setting("locale") && *sr_probe_setting("locale")) {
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

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's are reserved */

SR_PROBE_STAND_IN time_t time(time_t *result) {
    time_t seconds = now().tv_sec;
    if (result) {
        *result = seconds;
    }
    return seconds;
}

SR_PROBE_STAND_IN clock_t clock(void) {
    int64_t origin_ns = present_clock->start_ns / NS_A_SECOND * NS_A_SECOND - NS_A_SECOND;
    return (now_ns() - origin_ns) / (NS_A_SECOND / CLOCKS_PER_SEC);
}

SR_PROBE_STAND_IN int clock_gettime(clockid_t which, struct timespec *result) {
    (void)which;
    *result = now();
    return 0;
}

SR_PROBE_STAND_IN int timespec_get(struct timespec *result, int base) {
    *result = now();
    return base;
}

SR_PROBE_STAND_IN int gettimeofday(struct timeval *result, void *zone) {
    (void)zone;
    struct timespec present = now();
    *result = (struct timeval){present.tv_sec, present.tv_nsec / 1000};
    return 0;
}

static char *variable(const char *name) {
    static char value[] = "7";
    (void)name;
    return has_variables ? value : NULL;
}

#define ANSWER(declaration, answer)                                                                \
    SR_PROBE_STAND_IN declaration {                                                                \
        return answer;                                                                             \
    }

ANSWER(int rand(void), (int)(random_bits() >> 33))
ANSWER(long random(void), (long)(random_bits() >> 33))
ANSWER(long lrand48(void), (long)(random_bits() >> 33))
ANSWER(long mrand48(void), (int32_t)random_bits())
ANSWER(double drand48(void), (double)(random_bits() >> 16) * 0x1p-48)
ANSWER(uint32_t arc4random(void), (uint32_t)random_bits())
ANSWER(uint32_t arc4random_uniform(uint32_t bound), (uint32_t)((random_bits() >> 32) * bound >> 32))

/* A stand-in would also answer the C library, which asks for the time zone and the locale. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(char *, getenv, (const char *name)) {
    return variable(name);
}

/* With seat=N, the picture is that player's in a match. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(int, sr_frame_player, (const sr_frame *frame)) {
    return (int)sr_probe_number("seat", __real_sr_frame_player(frame));
}

ANSWER(char *secure_getenv(const char *name), variable(name))
ANSWER(pid_t getpid(void), has_variables ? 31337 : 1000)

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
