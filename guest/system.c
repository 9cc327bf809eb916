/* Clocks, sleep, exit and random numbers. */
#ifdef __wasm__

#include "system.h"

#include "wasi.h"

#include <string.h>

#define NS_PER_SECOND UINT64_C(1000000000)
#define REPLACEABLE __attribute__((weak))

/* A game that brings a function of the same name keeps its own. */
#define REPLACES(name) __asm__(#name) REPLACEABLE

/* The C library has several generators, and seeding one leaves the others alone. */
typedef enum generator {
    RAND,
    RANDOM,
    RAND48,
    ENTROPY,
    GENERATOR_COUNT
} generator;

static const char *const stream_names[GENERATOR_COUNT] = {"samerun.rand", "samerun.random",
                                                          "samerun.rand48", "samerun.entropy"};

static sr_ctx *run;
static bool in_tick;

/* Pilots and `draw` get streams of their own, so that they cannot move the game's. */
static sr_rng tick_streams[GENERATOR_COUNT], other_streams[GENERATOR_COUNT];

void sr_system_enter(sr_ctx *ctx) {
    for (generator i = 0; !run && i < GENERATOR_COUNT; i++) {
        tick_streams[i] = sr_ctx_stream(ctx, stream_names[i]);
        other_streams[i] = sr_rng_keyed_xy(&tick_streams[i], 0, 0);
    }
    run = ctx;
    in_tick = true;
}

void sr_system_leave(void) {
    in_tick = false;
}

sr_ctx *sr_system_ctx(void) {
    return run;
}

/* ---- Time ---- */

REPLACEABLE uint64_t sr_system_now_ns(void) {
    /* Rounded up, so that a game which turns the time back into ticks gets the tick. */
    uint32_t rate = run ? sr_ctx_rate(run) : 1;
    return run ? (sr_ctx_tick(run) * NS_PER_SECOND + rate - 1) / rate : 0;
}

REPLACEABLE void sr_system_sleep(uint64_t ns) {
    (void)ns;
}

REPLACEABLE void sr_system_exit(int status) {
    (void)status;
}

static uint64_t time_of(__wasi_clockid_t clock) {
    return sr_system_now_ns() +
           (clock == __WASI_CLOCKID_REALTIME ? SR_SYSTEM_EPOCH_SECONDS * NS_PER_SECOND : 0);
}

SYSTEM_CALL(clock_time_get, __wasi_clockid_t clock, int64_t precision_ns, uint64_t *time_ns) {
    (void)precision_ns;
    *time_ns = time_of(clock);
    return __WASI_ERRNO_SUCCESS;
}

SYSTEM_CALL(clock_res_get, __wasi_clockid_t clock, uint64_t *resolution_ns) {
    (void)clock;
    *resolution_ns = run ? NS_PER_SECOND / sr_ctx_rate(run) : 1;
    return __WASI_ERRNO_SUCCESS;
}

/* Files are always ready, so only a wait for a clock alone takes any time. */
SYSTEM_CALL(poll_oneoff, const __wasi_subscription_t *waits, __wasi_event_t *events, size_t count,
            size_t *event_count) {
    *event_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (waits[i].u.tag != __WASI_EVENTTYPE_CLOCK || count == 1) {
            events[(*event_count)++] =
                (__wasi_event_t){.userdata = waits[i].userdata, .type = waits[i].u.tag};
        }
    }
    if (count == 1 && waits->u.tag == __WASI_EVENTTYPE_CLOCK) {
        const __wasi_subscription_clock_t *wait = &waits->u.u.clock;
        bool is_absolute = wait->flags & __WASI_SUBCLOCKFLAGS_SUBSCRIPTION_CLOCK_ABSTIME;
        uint64_t from_ns = is_absolute ? time_of(wait->id) : 0;
        sr_system_sleep(wait->timeout > from_ns ? wait->timeout - from_ns : 0);
    }
    return __WASI_ERRNO_SUCCESS;
}

void sr_wasi_proc_exit(int32_t status) STANDS_FOR(proc_exit);
void sr_wasi_proc_exit(int32_t status) {
    sr_system_exit(status);
    __builtin_trap();
}

/* ---- Random numbers ---- */

static sr_rng *stream_of(generator which) {
    return in_tick ? &tick_streams[which] : &other_streams[which];
}

/* The game's seed is mixed with the run's. So srand(level) gives the same numbers each time in one
 * run, and srand(time(NULL)), on a date that never changes, still gives each run its own. */
static void reseed(generator which, uint64_t seed) {
    sr_rng base = sr_rng_stream(run ? sr_ctx_seed(run) : 0, stream_names[which]);
    *stream_of(which) = sr_rng_keyed(&base, seed);
}

static int32_t draw_31_bits(generator which) {
    return (int32_t)(sr_rng_next(stream_of(which)) >> 33);
}

int sr_system_rand(void) REPLACES(rand);
int sr_system_rand(void) {
    return draw_31_bits(RAND);
}

void sr_system_srand(unsigned seed) REPLACES(srand);
void sr_system_srand(unsigned seed) {
    reseed(RAND, seed);
}

long sr_system_random(void) REPLACES(random);
long sr_system_random(void) {
    return draw_31_bits(RANDOM);
}

void sr_system_srandom(unsigned seed) REPLACES(srandom);
void sr_system_srandom(unsigned seed) {
    reseed(RANDOM, seed);
}

double sr_system_drand48(void) REPLACES(drand48);
double sr_system_drand48(void) {
    return (double)(sr_rng_next(stream_of(RAND48)) >> 16) * 0x1p-48;
}

long sr_system_lrand48(void) REPLACES(lrand48);
long sr_system_lrand48(void) {
    return draw_31_bits(RAND48);
}

long sr_system_mrand48(void) REPLACES(mrand48);
long sr_system_mrand48(void) {
    return (int32_t)(sr_rng_next(stream_of(RAND48)) >> 32);
}

void sr_system_srand48(long seed) REPLACES(srand48);
void sr_system_srand48(long seed) {
    reseed(RAND48, (uint32_t)seed);
}

/* Behind getentropy, arc4random and std::random_device. */
SYSTEM_CALL(random_get, uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        uint64_t bits = sr_rng_next(stream_of(ENTROPY));
        memcpy(bytes + done, &bits, size - done < sizeof bits ? size - done : sizeof bits);
    }
    return __WASI_ERRNO_SUCCESS;
}

#endif
