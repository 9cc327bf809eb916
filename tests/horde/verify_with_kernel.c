/* Verifies the Horde replays that are named, and says which crowd code did it. Plain C, so that it
 * builds for any CPU. */
#include "sim/crowd_kernel.h"

#include <samerun/run.h>
#include <stdio.h>

extern const sr_game horde_game;

int main(int argc, char **argv) {
    static uint8_t replay[1 << 20];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (file == NULL) {
            perror(argv[i]);
            return 2;
        }
        const size_t size = fread(replay, 1, sizeof replay, file);
        fclose(file);
        sr_verdict verdict;
        if (!sr_run_verify(&horde_game, replay, size, &verdict)) {
            printf("%s: %s\n", argv[i], verdict.error.message);
            return 1;
        }
    }
    printf("%d verified with %s\n", argc - 1, sr_crowd_kernels()[0]->name);
    return 0;
}
