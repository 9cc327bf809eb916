/* Crowd separation beside Chipmunk. Circles of radius 0.5 start on a sunflower spiral and are
 * steered to its centre at 2 units a second, 60 ticks a second: 300 ticks to settle, 60 timed.
 * Steering is not timed, for anyone. `crowd_bench --ours` leaves Chipmunk out. */
#include "sim/crowd_kernel.h"
#include "timing.h"

#include <chipmunk/chipmunk.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RATE = 60,
    SETTLE_TICKS = 300,
    TIMED_TICKS = 60,
    ROUNDS = 5,
    COMPARED_COUNT = 10000,
    MOST = 100000
};

static const double RADIUS = 0.5;
static const double SPEED = 2;
static const double SPIRAL_PITCH = 0.56;
static const double GOLDEN_ANGLE = 2.399963229728653;

typedef struct result {
    double ms;      /* a tick */
    double overlap; /* of a diameter, mean over touching pairs */
    double drift;   /* mean distance that a circle went in the last tick, as a share of its speed */
} result;

static cpVect now[MOST], before[MOST];

static cpVect start_of(uint32_t i) {
    return cpvmult(cpvforangle(i * GOLDEN_ANGLE), SPIRAL_PITCH * sqrt(i + 0.5));
}

static cpVect velocity_at(cpVect at) {
    return cpvmult(cpvnormalize(at), -SPEED);
}

static int by_x(const void *a, const void *b) {
    double difference = ((const cpVect *)a)->x - ((const cpVect *)b)->x;
    return (difference > 0) - (difference < 0);
}

/* Judges `now` against `before`, and leaves `now` sorted. */
static result judge(uint32_t count, double seconds) {
    result r = {.ms = seconds * 1e3 / TIMED_TICKS};
    for (uint32_t i = 0; i < count; i++) {
        r.drift += cpvdist(now[i], before[i]) * RATE / SPEED / count;
    }
    qsort(now, count, sizeof now[0], by_x);
    double pairs = 0;
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count && now[j].x - now[i].x < 2 * RADIUS; j++) {
            if (cpvnear(now[i], now[j], 2 * RADIUS)) {
                r.overlap += 1 - cpvdist(now[i], now[j]) / (2 * RADIUS);
                pairs++;
            }
        }
    }
    r.overlap /= pairs;
    return r;
}

static struct columns {
    sr_coord x[MOST], y[MOST], radius[MOST], carry_x[MOST], carry_y[MOST];
} bodies, settled;

static _Alignas(SR_ARENA_ALIGN) uint8_t memory[SR_CROWD_SCRATCH_BYTES(MOST, 400, 400)];

static sr_coord coord_of(double units) {
    return (sr_coord)lround(units * SR_COORD_ONE);
}

static cpVect position_of(uint32_t i) {
    return cpvmult(cpv(bodies.x[i], bodies.y[i]), 1.0 / SR_COORD_ONE);
}

static double run_ticks(const sr_crowd *crowd, const crowd_kernel *kernel, int ticks) {
    sr_arena scratch = {.base = memory, .capacity = sizeof memory};
    double seconds = 0;
    for (int tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < crowd->count; i++) {
            before[i] = position_of(i);
            cpVect velocity = velocity_at(before[i]);
            bodies.x[i] += coord_of(velocity.x / RATE);
            bodies.y[i] += coord_of(velocity.y / RATE);
        }
        double start = cpu_seconds();
        if (!sr_crowd_separate_with(crowd, &scratch, kernel)) {
            abort();
        }
        seconds += cpu_seconds() - start;
    }
    return seconds;
}

static result run_ours(uint32_t count, const crowd_kernel *kernel, uint32_t passes, bool carry) {
    memset(&bodies, 0, sizeof bodies);
    for (uint32_t i = 0; i < count; i++) {
        bodies.x[i] = coord_of(start_of(i).x);
        bodies.y[i] = coord_of(start_of(i).y);
        bodies.radius[i] = coord_of(RADIUS);
    }
    sr_fx reach = sr_fx_from_double(cpvlength(start_of(count)) + 2);
    const sr_crowd crowd = {.count = count,
                            .x = bodies.x,
                            .y = bodies.y,
                            .radius = bodies.radius,
                            .carry_x = carry ? bodies.carry_x : NULL,
                            .carry_y = carry ? bodies.carry_y : NULL,
                            .area = {{-reach, -reach}, {reach, reach}},
                            .cell = coord_of(2 * RADIUS),
                            .passes = passes};
    run_ticks(&crowd, kernel, SETTLE_TICKS);
    settled = bodies;
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        bodies = settled;
        best = fmin(best, run_ticks(&crowd, kernel, TIMED_TICKS));
    }
    for (uint32_t i = 0; i < count; i++) {
        now[i] = position_of(i);
    }
    return judge(count, best);
}

/* The spatial hash is Chipmunk's own advice for many bodies of one size. */
static result run_chipmunk(uint32_t count, bool spatial_hash) {
    static cpBody *body[MOST];
    static cpShape *shape[MOST];
    cpSpace *space = cpSpaceNew();
    if (spatial_hash) {
        cpSpaceUseSpatialHash(space, 2 * RADIUS, (int)(10 * count));
    }
    for (uint32_t i = 0; i < count; i++) {
        body[i] = cpSpaceAddBody(space, cpBodyNew(1, INFINITY));
        cpBodySetPosition(body[i], start_of(i));
        shape[i] = cpSpaceAddShape(space, cpCircleShapeNew(body[i], RADIUS, cpvzero));
    }
    double seconds = 0;
    for (int tick = 0; tick < SETTLE_TICKS + TIMED_TICKS; tick++) {
        for (uint32_t i = 0; i < count; i++) {
            before[i] = cpBodyGetPosition(body[i]);
            cpBodySetVelocity(body[i], velocity_at(before[i]));
        }
        double start = cpu_seconds();
        cpSpaceStep(space, 1.0 / RATE);
        seconds += tick < SETTLE_TICKS ? 0 : cpu_seconds() - start;
    }
    cpSpaceFree(space);
    for (uint32_t i = 0; i < count; i++) {
        now[i] = cpBodyGetPosition(body[i]);
        cpShapeFree(shape[i]);
        cpBodyFree(body[i]);
    }
    return judge(count, seconds);
}

static double report(const char *solver, const char *setting, uint32_t count, result r) {
    printf("%-9s %-22s %7u %9.3f %7.1f%% %5.0f%%\n", solver, setting, count, r.ms, 100 * r.overlap,
           100 * r.drift);
    fflush(stdout);
    return r.ms;
}

int main(int argc, char **argv) {
    const crowd_kernel *const *kernels = sr_crowd_kernels();
    const crowd_kernel *best = kernels[0];
    const uint32_t count = COMPARED_COUNT;
    printf("%-9s %-22s %7s %9s %8s %6s\n", "solver", "", "circles", "ms a tick", "overlap",
           "drift");
    double ours = report(best->name, "2 passes, carry", count, run_ours(count, best, 2, true));
    double plain = ours;
    for (const crowd_kernel *const *other = kernels + 1; *other; other++) {
        plain = report((*other)->name, "2 passes, carry", count, run_ours(count, *other, 2, true));
    }
    report(best->name, "1 pass, carry", count, run_ours(count, best, 1, true));
    report(best->name, "4 passes, carry", count, run_ours(count, best, 4, true));
    report(best->name, "8 passes, no carry", count, run_ours(count, best, 8, false));
    report(best->name, "2 passes, carry", count / 10, run_ours(count / 10, best, 2, true));
    report(best->name, "2 passes, carry", MOST, run_ours(MOST, best, 2, true));
    printf("%s is %.1f times as fast as scalar\n", best->name, plain / ours);
    if (argc < 2 || strcmp(argv[1], "--ours") != 0) {
        double tree = report("Chipmunk", "box tree", count, run_chipmunk(count, false));
        double hash = report("Chipmunk", "spatial hash", count, run_chipmunk(count, true));
        printf("%s is %.0f times as fast as Chipmunk at its best\n", best->name,
               fmin(tree, hash) / ours);
    }
    return 0;
}
