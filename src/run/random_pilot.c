#include "run/random_pilot.h"

#include "game/door.h"
#include "game/game.h"
#include "input/raw.h"
#include "run/run.h"

/* For raw input without a list of keys for touch screens. Escape leads out of most games. */
#define USUAL_KEYS "ArrowLeft ArrowRight ArrowUp ArrowDown Space Enter ControlLeft KeyZ KeyX"
#define SHORTEST_HOLD_MS 100
#define LONGEST_HOLD_MS 700

/* A number that stays the same for a while, with a rhythm of its own for each channel. */
static uint64_t held_number(const sr_run *run, uint32_t channel) {
    const sr_header *header = sr_run_header(run);
    sr_rng stream = sr_rng_stream(header->seed, "samerun.random-pilot");
    sr_rng own = sr_rng_keyed(&stream, channel);
    uint64_t hold_ms = (uint64_t)sr_rng_range(&own, SHORTEST_HOLD_MS, LONGEST_HOLD_MS);
    sr_rng now = sr_rng_keyed(&own, sr_run_tick(run) * UINT64_C(1000) / header->rate / hold_ms);
    return sr_rng_next(&now);
}

/* Each key's present level is sent only at a change, as a replay would hold every event. */
static void press_keys(sr_run *run, int64_t time_ns, const char *keys, bool held[SR_RAW_BUTTONS]) {
    for (; *keys; keys += strspn(keys, " ")) {
        char name[SR_NAME_SIZE] = "";
        size_t length = strcspn(keys, " :");
        memcpy(name, keys, length < sizeof name ? length : 0);
        keys += strcspn(keys, " ");
        uint32_t key = strcmp(name, "Escape") == 0 ? 0 : sr_raw_find(name);
        bool down = held_number(run, key) % 3 == 0;
        if (key != 0 && down != held[key]) {
            held[key] = down;
            sr_run_input(run, time_ns, SR_RAW_EVENTS, sr_raw_press(key, down));
        }
    }
}

void sr_random_pilot_move(sr_random_pilot *pilot, sr_run *run, int64_t time_ns) {
    const sr_game *game = sr_run_game(run);
    if (sr_game_is_raw(game)) {
        const char *keys = game->inputs[0].controls;
        press_keys(run, time_ns, keys && *keys ? keys : USUAL_KEYS, pilot->held);
        return;
    }
    for (int player = 0; player < (int)game->players; player++) {
        bool is_own = !run->seat.is_shared || player == run->seat.player;
        for (int input = 0; is_own && input < (int)SR_LIST_LENGTH(game->inputs); input++) {
            int channel = SR_PLAYER(player, input);
            int32_t steps = game->inputs[input].steps;
            uint64_t number = held_number(run, (uint32_t)channel);
            sr_run_input(run, time_ns, channel,
                         steps ? (int)(number % (2 * (uint64_t)steps + 1)) - steps
                               : number % 3 == 0);
        }
    }
}
