/* Verifies a replay on the game that is linked in, and prints what it came to. */
#include <samerun/samerun.h>

#include <stdio.h>
#include <stdlib.h>

extern const sr_game GAME;

int main(int argc, char **argv) {
    static uint8_t replay[1 << 20];
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        return EXIT_FAILURE;
    }
    size_t size = fread(replay, 1, sizeof replay, file);
    fclose(file);
    sr_verdict verdict;
    if (!sr_run_verify(&GAME, replay, size, &verdict)) {
        fprintf(stderr, "%s\n", verdict.error.message);
        return EXIT_FAILURE;
    }
    printf("{\"score\": %ld, \"ticks\": %u, \"digest\": \"%08x%08x\"}\n",
           (long)verdict.result.score, verdict.ticks, (unsigned)(verdict.digest >> 32),
           (unsigned)verdict.digest);
    return EXIT_SUCCESS;
}
