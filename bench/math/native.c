/* Times each function beside glibc's doubles and libfixmath's Q16.16. */
#include "loops.h"
#include "timing.h"

#include <libfixmath/fix16.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    ROUNDS = 200,
    PEER_ROUNDS = 20
};

static fix16_t fix16_a[ARGUMENTS], fix16_b[ARGUMENTS];
static volatile fix16_t fix16_results[ARGUMENTS];

// clang-format off
#define PEER_FUNCTIONS(X) \
    X(mul, a, b) X(div, a, b) X(sqrt, a) X(sin, a) X(cos, a) X(tan, a) X(asin, a) X(acos, a) \
    X(atan2, a, b) X(exp, a) X(log, a)
// clang-format on
#define DEFINE_PEER(name, ...)                                                                     \
    TIMED_LOOP(peer_##name, fix16_t, fix16_a, fix16_b, fix16_results, fix16_##name(__VA_ARGS__))
#define LIST_PEER(name, ...) {#name, peer_##name},

PEER_FUNCTIONS(DEFINE_PEER)

typedef void (*loop)(size_t count);

static loop prepare_peer(const char *name) {
    static const struct {
        const char *name;
        loop run;
    } peers[] = {PEER_FUNCTIONS(LIST_PEER)};
    for (int i = 0; i < ARGUMENTS; i++) {
        fix16_a[i] = (fix16_t)(fx_a[i] >> 16);
        fix16_b[i] = (fix16_t)(fx_b[i] >> 16);
    }
    for (size_t i = 0; i < sizeof peers / sizeof *peers; i++) {
        if (strcmp(peers[i].name, name) == 0) {
            return peers[i].run;
        }
    }
    return NULL;
}

/* Lowers *best_ns to this round's time a call. It stays NaN without a loop. */
static void time_round(loop run, double *best_ns) {
    if (run) {
        double start = cpu_seconds();
        run(ARGUMENTS);
        *best_ns = fmin(*best_ns, (cpu_seconds() - start) * 1e9 / ARGUMENTS);
    }
}

static void print_cell(double number) {
    if (isnan(number)) {
        printf(" %10s", "-");
    } else {
        printf(" %10.2f", number);
    }
}

int main(void) {
    printf("ns a call, in the best round of %d arguments\n", ARGUMENTS);
    printf("%-10s %10s %10s %10s %10s %10s\n", "", "samerun", "double", "libfixmath", "/ double",
           "target");
    const workload *work;
    for (int index = 0; (work = prepare_workload(index)) != NULL; index++) {
        loop peer = prepare_peer(work->name);
        double fixed_ns = NAN;
        double floating_ns = NAN;
        double peer_ns = NAN;
        for (int round = 0; round < ROUNDS; round++) {
            time_round(work->fixed, &fixed_ns);
            time_round(work->floating, &floating_ns);
        }
        /* Apart, for its rounds are so long that the caches would go cold for the others. */
        for (int round = 0; round < PEER_ROUNDS; round++) {
            time_round(peer, &peer_ns);
        }
        printf("%-10s", work->name);
        print_cell(fixed_ns);
        print_cell(floating_ns);
        print_cell(peer_ns);
        print_cell(fixed_ns / floating_ns);
        if (work->most_ratio > 0) {
            print_cell(work->most_ratio);
            fputs(fixed_ns / floating_ns <= work->most_ratio ? "  met" : "  MISSED", stdout);
        }
        putchar('\n');
    }
    return 0;
}
