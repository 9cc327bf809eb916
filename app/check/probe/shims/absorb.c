/* Finds a float that is so large that what is added to it each tick rounds away.
 *
 * Such a value stands still, but creeps one place a tick when results are rounded up or down. One
 * that is at rest, clamped or worked out afresh does not. Forked copies of the process try it. */
#include "../probe.h"

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Where floats are closer than this, what rounds away is an eased or damped motion coming to rest.
 */
#define LARGE_SPACING (1.0 / 64)
#define MAX_SUSPECTS 128
#define TRIAL_TICKS 6
#define MIN_GAP_TICKS 8

typedef struct suspect {
    char path[SR_PATH_SIZE];
    sr_value value;
    double spacing;
} suspect;

static bool is_watching;
static int32_t next_look;
static int forced_rounding = FE_TONEAREST;
static suspect suspects[MAX_SUSPECTS];
static size_t suspect_count;

static bool collect(void *user, const sr_value *value) {
    (void)user;
    double number = sr_value_to_double(value);
    if ((value->type != SR_TYPE_F32 && value->type != SR_TYPE_F64) || !isnormal(number)) {
        return true;
    }
    double spacing = ldexp(value->type == SR_TYPE_F32 ? FLT_EPSILON : DBL_EPSILON, ilogb(number));
    if (spacing >= LARGE_SPACING) {
        suspect *added = &suspects[suspect_count++];
        snprintf(added->path, sizeof added->path, "%s", value->path);
        added->value = *value;
        added->spacing = spacing;
    }
    return suspect_count < MAX_SUSPECTS;
}

/* Counts for each suspect the ticks in which it moved one to a few places the way of the rounding,
 * or with FE_TONEAREST those in which it stood still. */
static void count_ticks(sr_run *run, uint8_t counts[MAX_SUSPECTS]) {
    const double most_places = 16;
    for (int tick = 0; tick < TRIAL_TICKS && sr_run_step(run); tick++) {
        for (size_t i = 0; i < suspect_count; i++) {
            sr_value was = suspects[i].value;
            if (!sr_run_value(run, suspects[i].path, &suspects[i].value)) {
                continue;
            }
            double moved = sr_value_to_double(&suspects[i].value) - sr_value_to_double(&was);
            double places = (forced_rounding == FE_UPWARD ? moved : -moved) / suspects[i].spacing;
            bool counts_now =
                forced_rounding == FE_TONEAREST ? moved == 0 : places > 0 && places <= most_places;
            counts[i] = (uint8_t)(counts[i] + counts_now);
        }
    }
}

static void try_rounding(sr_run *run, int rounding, uint8_t counts[MAX_SUSPECTS]) {
    int ends[2];
    if (pipe(ends) != 0) {
        return;
    }
    pid_t child = fork();
    if (child == 0) {
        sr_probe_output_mute();
        forced_rounding = rounding;
        count_ticks(run, counts);
        _exit(write(ends[1], counts, MAX_SUSPECTS) < 0);
    }
    close(ends[1]);
    if (child > 0) {
        ssize_t received = read(ends[0], counts, MAX_SUSPECTS);
        (void)received; /* a copy that crashed leaves the counts at 0 */
        waitpid(child, NULL, 0);
    }
    close(ends[0]);
}

static void try_suspects(sr_run *run) {
    uint8_t still[MAX_SUSPECTS] = {0};
    uint8_t up[MAX_SUSPECTS] = {0};
    uint8_t down[MAX_SUSPECTS] = {0};
    try_rounding(run, FE_TONEAREST, still);
    try_rounding(run, FE_UPWARD, up);
    try_rounding(run, FE_DOWNWARD, down);
    for (size_t i = 0; i < suspect_count && is_watching; i++) {
        if (still[i] == TRIAL_TICKS && (up[i] == TRIAL_TICKS || down[i] == TRIAL_TICKS)) {
            char spacing[32];
            snprintf(spacing, sizeof spacing, "%g", suspects[i].spacing);
            sr_probe_put(&(sr_probe_record){SR_PROBE_ABSORBED, suspects[i].path,
                                            suspects[i].value.type, suspects[i].value.bits, spacing,
                                            NULL});
            is_watching = false;
        }
    }
}

static void ticked(sr_run *run) {
    if (!is_watching || sr_probe.tick < next_look) {
        return;
    }
    next_look = sr_probe.tick + MIN_GAP_TICKS + sr_probe.tick / 16;
    suspect_count = 0;
    sr_run_values(run, collect, NULL);
    if (suspect_count > 0) {
        try_suspects(run);
    }
}

static void start(void) {
    is_watching = sr_probe_setting("watch") && !sr_probe_setting("fps");
}

/* Inside the runner's guard, which sets the mode right again afterwards. */
static void enter(void) {
    if (forced_rounding != FE_TONEAREST) {
        fesetround(forced_rounding);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .ticked = ticked)
