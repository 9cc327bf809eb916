#include "cave.h"
#include "players.h"

#define MAX_TICKS (90 * 60)
#define MAX_REACTION_TICKS 16
#define NS_PER_MS 1000000

sr_bytes play_cave(uint64_t seed, uint64_t number) {
    sr_rng dice = sr_rng_stream(number, "cave player");
    uint32_t reaction_ticks = 5 + (uint32_t)sr_rng_below(&dice, 7);
    sr_fx foresight_s = reaction_ticks * sr_rng_fx_range(&dice, SR_FX(0.045), SR_FX(0.06));
    sr_fx shakiness = sr_rng_fx_range(&dice, SR_FX(4), SR_FX(14));
    sr_fx aim_error = 0;
    bool plans[MAX_REACTION_TICKS] = {false};
    bool thrust = false;

    sr_run *run = start_run((sr_run_desc){.game = &cave_game, .seed = seed});
    do {
        const cave_state *s = sr_run_state(run);
        uint32_t now = sr_run_tick(run);
        if (sr_rng_below(&dice, 24) == 0) {
            aim_error = sr_rng_fx_range(&dice, -shakiness, shakiness);
        }
        sr_fx aim = cave_lane_at(&s->world, s->x + sr_fx_mul(cave_speed_at(s->x), foresight_s));
        plans[(now + reaction_ticks) % MAX_REACTION_TICKS] =
            sr_motion_step(s->y, 0, foresight_s).position > aim + aim_error;
        if (thrust != plans[now % MAX_REACTION_TICKS]) {
            thrust = !thrust;
            sr_run_input(run, SR_NOW, INPUT_THRUST, thrust);
        }
    } while (sr_run_step(run) && sr_run_tick(run) < MAX_TICKS);
    return take_replay(run);
}

sr_bytes play_cave_alike(uint64_t seed, uint64_t number) {
    sr_rng frames = sr_rng_stream(number, "frames");
    sr_run *run = start_run((sr_run_desc){
        .game = &cave_game, .seed = seed, .pilot = "expert", .pilot_per_frame = true});
    for (int64_t now_ns = 0; !sr_run_is_over(run) && sr_run_tick(run) < MAX_TICKS;) {
        now_ns += (int64_t)sr_rng_range(&frames, 10, 40) * NS_PER_MS;
        sr_run_advance(run, now_ns);
    }
    return take_replay(run);
}
