#include "players.h"

#include "server/tally.h"
#include "snake.h"
#include "test.h"

#include <stdlib.h>

#define SNAKE_TICKS 1000

sr_run *start_run(sr_run_desc desc) {
    sr_run *run = sr_run_create(&desc, NULL);
    assert_non_null(run);
    return run;
}

sr_bytes take_replay(sr_run *run) {
    sr_bytes replay = sr_run_finish(run, NULL);
    assert_non_null(replay.data);
    replay.data = memcpy(malloc(replay.size), replay.data, replay.size);
    sr_run_destroy(run);
    return replay;
}

enum {
    LEFT,
    RIGHT,
    UP,
    DOWN
};

static int way_to_apple(const snake *s, bool across_first) {
    if (s->x != s->ax && (across_first || s->y == s->ay)) {
        return s->ax < s->x ? LEFT : RIGHT;
    }
    return s->ay < s->y ? UP : DOWN;
}

static sr_bytes steer_snake(uint64_t seed, uint64_t number, bool freely) {
    sr_rng dice = sr_rng_stream(number, "snake player");
    sr_run *run = start_run((sr_run_desc){.game = &snake_game, .seed = seed});
    bool by_stairs = freely && sr_rng_below(&dice, 4) == 0;
    bool across_first = true;
    int heading = RIGHT;
    int eaten = -1;
    do {
        const snake *s = sr_run_state(run);
        if (freely && (s->eaten != eaten || (by_stairs && sr_rng_below(&dice, 4) == 0))) {
            across_first = sr_rng_below(&dice, 2);
        }
        eaten = s->eaten;
        int way = way_to_apple(s, across_first);
        if (way != heading && sr_rng_below(&dice, 10) != 0) {
            heading = way;
            sr_run_input(run, SR_NOW, way, 1);
            sr_run_input(run, SR_NOW, way, 0);
        }
    } while (sr_run_step(run) && sr_run_tick(run) < SNAKE_TICKS);
    return take_replay(run);
}

sr_bytes play_snake(uint64_t seed, uint64_t number) {
    return steer_snake(seed, number, false);
}

sr_bytes play_snake_freely(uint64_t seed, uint64_t number) {
    return steer_snake(seed, number, true);
}

sr_bytes play_rhythm(uint64_t seed, uint64_t number) {
    sr_rng dice = sr_rng_stream(number, "drummer");
    sr_fx spread_ticks = sr_rng_fx_range(&dice, SR_FX(0.72), SR_FX(2.1));
    static tally_run song;
    song = (tally_run){.header = {.seed = seed}};
    tally_improvise(&song, 150, seed);
    for (uint32_t i = 0; i < song.press_count; i++) {
        /* The sum of three is near enough to a normal distribution, of deviation 1. */
        sr_fx error = 0;
        for (int j = 0; j < 3; j++) {
            error += sr_rng_fx_range(&dice, -spread_ticks, spread_ticks);
        }
        song.presses[i] =
            (uint32_t)sr_fx_to_int(sr_fx_round(error + 2 * SR_FX_ONE * song.presses[i]));
    }
    song.ticks = song.presses[song.press_count - 1] + 60;
    return tally_record(&song);
}
