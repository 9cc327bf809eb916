#include "flights.h"

#include "setup.h"

#include <samerun/run.h>
#include <stdlib.h>

#define TICKS_A_MINUTE 3600
#define NS_PER_MS 1000000

extern const sr_game cave_game;

static sr_run *start(sr_run_desc desc) {
    sr_error error;
    desc.game = &cave_game;
    sr_run *flight = sr_run_create(&desc, &error);
    insist(flight, &error);
    return flight;
}

static sr_bytes crash(sr_run *flight) {
    while (sr_run_step(flight)) {
    }
    sr_bytes replay = sr_run_finish(flight, NULL);
    replay.data = memcpy(malloc(replay.size), replay.data, replay.size);
    sr_run_destroy(flight);
    return replay;
}

sr_bytes fly_a_minute(uint64_t seed, uint64_t style) {
    sr_rng frames = sr_rng_stream(style, "frames");
    for (;;) {
        sr_run *flight =
            start((sr_run_desc){.seed = seed, .pilot = "expert", .pilot_per_frame = true});
        for (int64_t now_ns = 0; !sr_run_is_over(flight) && sr_run_tick(flight) < TICKS_A_MINUTE;) {
            now_ns += (int64_t)sr_rng_range(&frames, 10, 40) * NS_PER_MS;
            sr_run_advance(flight, now_ns);
        }
        if (sr_run_tick(flight) >= TICKS_A_MINUTE) {
            return crash(flight);
        }
        sr_run_destroy(flight);
    }
}

sr_bytes fly_one_tap(uint64_t seed, uint64_t tick) {
    sr_run *flight = start((sr_run_desc){.seed = seed});
    while (sr_run_tick(flight) < tick && sr_run_step(flight)) {
    }
    sr_run_input(flight, SR_NOW, 0, 1);
    sr_run_input(flight, SR_NOW, 0, 0);
    return crash(flight);
}
