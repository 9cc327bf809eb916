/* Searches for inputs that reach code which the other runs did not (steer=FILE, with the ids of the
 * blocks that they ran; work=N is the budget).
 *
 * A comparison that has only ever had one outcome is a target. For each, the route that brought its
 * operands closest is kept, and forked copies of the process try new legs from that route's end.
 * They run one after another, so the search is the same every time. */
#include "choices.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define TARGET_SLOTS 4096
#define MAX_FINDS 64
#define REPORTED_FINDS 6
#define FRESH_STARTS 2
#define TRIES_A_ROUND 16
#define MOST_IDLE_ROUNDS 12 /* on one target, without getting closer */
#define SHORT_LEG_TICKS 24
#define LONG_LEG_TICKS 600
#define FORK_WORK 100000
#define TRY_CPU_SECONDS 10

typedef struct route {
    uint64_t seed;
    bool varies_params;
    uint32_t leg_count, ticks;
    sr_probe_leg legs[SR_PROBE_MAX_LEGS];
} route;

typedef struct target {
    uint32_t id, outcomes, idle_rounds; /* a bit for each outcome; none in a free slot */
    double distance;
    int32_t hint;
    bool was_cut_short; /* it was still getting closer when the leg ended */
    route closest;
} target;

typedef struct find {
    route way;
    uint32_t new_blocks;
} find;

/* All the processes share it. */
typedef struct search {
    int64_t work_left;
    uint32_t next_dice;
    route present; /* with the tick that is running */
    target targets[TARGET_SLOTS];
    find finds[MAX_FINDS];
    size_t find_count;
    bool is_reached[]; /* by block */
} search;

static search *shared;
static const sr_probe_block *blocks;
static uint32_t new_blocks;
static bool is_last_tick;

static void on_new_block(const sr_probe_block *block) {
    new_blocks += !shared->is_reached[block - blocks];
    shared->is_reached[block - blocks] = true;
}

static void on_comparison(uint32_t id, double a, double b, bool outcome) {
    const int most_probes = 8;
    target *slot = NULL;
    for (uint32_t i = 0; i < (uint32_t)most_probes && !slot; i++) {
        slot = &shared->targets[((id * 2654435761u >> 16) + i) % TARGET_SLOTS];
        slot = slot->outcomes == 0 || slot->id == id ? slot : NULL;
    }
    if (!slot) {
        return;
    }
    bool is_closer = slot->outcomes == 0 || fabs(a - b) < slot->distance;
    slot->id = id;
    slot->outcomes |= 1u << outcome;
    if (is_closer && slot->outcomes != 3) {
        slot->distance = fabs(a - b);
        slot->hint = fabs(b) < INT32_MAX ? (int32_t)b : 0;
        slot->idle_rounds = 0;
        slot->was_cut_short = is_last_tick;
        slot->closest = shared->present;
    }
}

static bool leads_into(const route *start, const route *whole) {
    bool same = start->seed == whole->seed && start->leg_count <= whole->leg_count;
    for (uint32_t i = 0; same && i < start->leg_count; i++) {
        bool is_last = i + 1 == start->leg_count;
        same = start->legs[i].dice == whole->legs[i].dice &&
               (is_last ? start->legs[i].ticks <= whole->legs[i].ticks
                        : start->legs[i].ticks == whole->legs[i].ticks);
    }
    return same;
}

static void keep_present_route(uint32_t worth) {
    size_t index = 0;
    while (index < shared->find_count && !leads_into(&shared->finds[index].way, &shared->present)) {
        index++;
    }
    if (index < MAX_FINDS) {
        shared->finds[index].way = shared->present;
        shared->finds[index].new_blocks += worth;
        shared->find_count += index == shared->find_count;
    }
}

static void play_leg(sr_run *run, sr_probe_leg leg) {
    route *way = &shared->present;
    sr_probe_leg *so_far = &way->legs[way->leg_count++];
    *so_far = (sr_probe_leg){leg.dice, 0, leg.hint};
    while (so_far->ticks < leg.ticks && !sr_run_is_over(run) && shared->work_left > 0) {
        sr_probe_leg_next(run, leg, so_far->ticks++);
        way->ticks++;
        is_last_tick = so_far->ticks == leg.ticks;
        sr_run_step(run);
        shared->work_left -= (int64_t)sr_probe_take_work(run);
        if (new_blocks > 0) {
            keep_present_route(new_blocks);
            new_blocks = 0;
        }
    }
}

/* Returns true in the copy. A copy that crashes or hangs has found the route that matters most. */
static bool split(void) {
    shared->work_left -= FORK_WORK;
    pid_t child = fork();
    if (child == 0) {
        sr_probe_output_mute();
        setrlimit(RLIMIT_CPU, &(struct rlimit){TRY_CPU_SECONDS, TRY_CPU_SECONDS});
        return true;
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && status != 0) {
        keep_present_route(UINT16_MAX);
        shared->work_left = 0;
    }
    return false;
}

static void try_legs(const sr_game *game, const route *start, int32_t hint, uint32_t long_ticks) {
    if (!split()) {
        return;
    }
    shared->present = (route){.seed = start->seed, .varies_params = start->varies_params};
    sr_run *run = sr_probe_live_run(game, start->seed, start->varies_params);
    sr_probe_on_comparison = NULL;
    for (uint32_t i = 0; i < start->leg_count; i++) {
        play_leg(run, start->legs[i]);
    }
    sr_probe_on_comparison = on_comparison;
    route reached = shared->present;
    for (int i = 0; i < TRIES_A_ROUND && shared->work_left > 0 && !sr_run_is_over(run); i++) {
        /* A long leg takes each style in turn. */
        uint32_t dice = shared->next_dice++;
        shared->present = reached;
        if (split()) {
            play_leg(run, (sr_probe_leg){dice, i == 0 ? long_ticks : SHORT_LEG_TICKS, hint});
            _exit(0);
        }
    }
    shared->next_dice++;
    _exit(0);
}

static target *choose_target(void) {
    target *best = NULL;
    for (target *each = shared->targets; each < shared->targets + TARGET_SLOTS; each++) {
        bool is_open = (each->outcomes == 1 || each->outcomes == 2) &&
                       each->idle_rounds < MOST_IDLE_ROUNDS &&
                       each->closest.leg_count < SR_PROBE_MAX_LEGS;
        if (is_open && (!best || each->idle_rounds < best->idle_rounds ||
                        (each->idle_rounds == best->idle_rounds &&
                         each->closest.ticks < best->closest.ticks))) {
            best = each;
        }
    }
    return best;
}

/* The tick that came closest may also have spoilt the chance, so some rounds start before it. */
static void aim_at(const sr_game *game, target *aim) {
    route start = aim->closest;
    uint32_t round = aim->idle_rounds++;
    uint32_t back = round % 2 == 0 ? 0 : round < 8 ? 1 : round * 4;
    sr_probe_leg *last = &start.legs[start.leg_count - 1];
    last->ticks -= back < last->ticks ? back : last->ticks;
    bool needs_time = aim->was_cut_short && round < 2;
    try_legs(game, &start, aim->hint, LONG_LEG_TICKS + (needs_time ? 2 * start.ticks : 0));
}

static void read_reached(const char *path, size_t block_count) {
    FILE *file = fopen(path, "rb");
    for (uint32_t id; file && fread(&id, sizeof id, 1, file) == 1;) {
        for (size_t i = 0; i < block_count; i++) {
            shared->is_reached[i] |= blocks[i].id == id;
        }
    }
    if (file) {
        fclose(file);
    }
}

static void put_route(const route *way) {
    char text[64 + SR_PROBE_MAX_LEGS * 36];
    int length = snprintf(text, sizeof text, "seed=%llu %sroute=", (unsigned long long)way->seed,
                          way->varies_params ? "params=1 " : "");
    for (uint32_t i = 0; i < way->leg_count; i++) {
        length += snprintf(text + length, sizeof text - (size_t)length, "%u:%u:%d,",
                           way->legs[i].dice, way->legs[i].ticks, way->legs[i].hint);
    }
    sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_ROUTE, .bits = way->ticks, .text = text});
}

/* Later finds lie deeper, so they win a tie. */
static void put_best_routes(void) {
    for (int count = 0; count < REPORTED_FINDS; count++) {
        find *best = shared->finds;
        for (find *each = shared->finds; each < shared->finds + shared->find_count; each++) {
            best = each->new_blocks >= best->new_blocks ? each : best;
        }
        if (best->new_blocks > 0) {
            put_route(&best->way);
        }
        best->new_blocks = 0;
    }
}

static void steer(const sr_game *game) {
    size_t block_count;
    blocks = sr_probe_blocks(&block_count);
    shared = mmap(NULL, sizeof *shared + block_count, PROT_READ | PROT_WRITE,
                  MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return;
    }
    shared->work_left = sr_probe_number("work", 0);
    read_reached(sr_probe_setting("steer"), block_count);
    sr_probe_on_new_block = on_new_block;
    uint64_t seed = strtoull(sr_probe_setting("seed"), NULL, 10);
    for (uint64_t i = 0; i < FRESH_STARTS; i++) {
        try_legs(game, &(route){.seed = seed + i, .varies_params = i > 0}, 0, LONG_LEG_TICKS);
    }
    for (target *aim; shared->work_left > 0 && (aim = choose_target());) {
        aim_at(game, aim);
    }
    put_best_routes();
}

static void start(void) {
    sr_probe_instead = sr_probe_setting("steer") ? steer : NULL;
}

SR_PROBE_OBSERVER(.start = start)
