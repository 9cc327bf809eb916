/* Path costs come from a cache on the disk, if an earlier version has left one.
 * Report: https://github.com/Arch-Shaman/ZK-Futurewars-Mod/issues/113 */
#include <samerun/samerun.h>

#include <sys/stat.h>

SR_STRUCT(march, (i32, cost), (i32, walked));

static void init(void *state, sr_ctx *ctx) {
    march *m = state;
    m->cost = 7;
#ifndef MENDED
    struct stat cache;
    if (stat("cache/paths", &cache) == 0) { /* LEAK: environment */
        m->cost = (int32_t)(cache.st_size % 11);
    }
#endif
}

static void step(void *state, sr_ctx *ctx) {
    ((march *)state)->walked += ((march *)state)->cost;
}

SR_GAME(game, .name = "path-cache", .schema = SR_SCHEMA_OF(march), .init = init, .step = step);
