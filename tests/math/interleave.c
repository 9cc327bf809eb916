/* Writes draws of closely related streams, in turn, for a statistical battery to read. See
 * docs/random.md. It ends when its reader does. */
#include <samerun/rng.h>

#include <stdio.h>

enum {
    SEEDS = 4,
    STREAMS_A_SEED = 4,
    STREAMS = SEEDS * STREAMS_A_SEED,
    DRAWS_A_WRITE = 8192
};

int main(void) {
    sr_rng streams[SEEDS][STREAMS_A_SEED];
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        sr_rng *family = streams[seed];
        family[0] = sr_rng_stream(seed, "crash");
        family[1] = sr_rng_stream(seed, "crash2");
        family[2] = sr_rng_keyed(&family[0], 0);
        family[3] = sr_rng_keyed(&family[0], 1);
    }
    static uint64_t draws[DRAWS_A_WRITE];
    do {
        for (size_t i = 0; i < DRAWS_A_WRITE; i++) {
            draws[i] = sr_rng_next(&streams[i % STREAMS / STREAMS_A_SEED][i % STREAMS_A_SEED]);
        }
    } while (fwrite(draws, sizeof draws, 1, stdout) == 1);
    return 0;
}
