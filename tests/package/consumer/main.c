#include <samerun/samerun.h>

#include <inttypes.h>
#include <stdio.h>

extern const sr_game pegs_game, note_game;

int main(void) {
    sr_run *run = sr_run_create(&(sr_run_desc){.game = &pegs_game, .seed = 1}, NULL);
    if (!run) {
        return 1;
    }
    while (sr_run_step(run)) {
    }
    printf("pegs: score %" PRId64 ", digest %016" PRIx64 "\n", sr_run_score(run),
           sr_run_digest(run));
    sr_run_destroy(run);
    for (const sr_asset *asset = note_game.assets; asset->name; asset++) {
        printf("%s: %.*s\n", asset->name, (int)asset->size, (const char *)asset->data);
    }
    return 0;
}
