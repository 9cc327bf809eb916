/* Prints the hashes of ten ticks of a game that has one input, no parameters, and has been through
 * the wasm2c of wabt 1.0.32. It needs nothing of Samerun, so it is easy to build for any CPU. */
#if __has_include("game.h")
#include "game.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    INIT_BYTES = 13,
    STEP_BYTES = 6
};

static Z_game_instance_t game;

static uint8_t *at(uint32_t address) {
    return Z_gameZ_memory(&game)->data + address;
}

/* Sends a request of zeros, and returns the answer. */
static const uint8_t *ask(uint32_t (*function)(Z_game_instance_t *, uint32_t), uint32_t size) {
    memset(at(Z_gameZ_sr_request(&game, size)), 0, size);
    uint32_t reply;
    memcpy(&reply, at(function(&game, size)), sizeof reply);
    if (*at(reply) != 0) {
        abort();
    }
    return at(reply + 1);
}

int main(void) {
    wasm_rt_init();
    Z_game_init_module();
    Z_game_instantiate(&game);
    ask(Z_gameZ_sr_init, INIT_BYTES);
    for (int tick = 0; tick < 10; tick++) {
        ask(Z_gameZ_sr_step, STEP_BYTES);
        uint64_t hash;
        memcpy(&hash, ask(Z_gameZ_sr_hash, 0), sizeof hash);
        printf("%016" PRIx64 "\n", hash);
    }
    return 0;
}
#endif
