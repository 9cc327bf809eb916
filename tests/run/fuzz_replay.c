#include "toy.h"

#include <stdlib.h>

enum {
    MAX_TICKS = 5000
};

static void play(const uint8_t *bytes, size_t size) {
    sr_player *player = sr_player_create(bytes, size, NULL);
    if (!player) {
        return;
    }
    uint32_t claimed = sr_player_claim(player)->ticks;
    uint32_t ticks = 0;
    while (ticks < MAX_TICKS && sr_player_next(player)) {
        ticks++;
    }
    if (claimed < MAX_TICKS) {
        sr_verdict verdict;
        bool verified = sr_run_verify(&toy_game, bytes, size, &verdict);
        if (ticks != claimed || (verified && sr_player_claim(player)->truncated)) {
            abort();
        }
    }
    sr_player_destroy(player);
}

/* Once as it is, and once with right checksums, to get past them. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = (uint8_t *)copy_of((sr_bytes){data, size}).data;
    play(data, size);
    mend_checksums(bytes, size);
    play(bytes, size);
    free(bytes);
    return 0;
}
