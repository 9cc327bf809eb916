/* Mods are applied in the order in which the file system lists them. On this machine the folder is
 * empty. */
#include <dirent.h>
#include <samerun/samerun.h>
SR_STRUCT(rules, (u32, damage), (u32, dealt));
static void init(void *state, sr_ctx *ctx) {
    rules *r = state;
    r->damage = 10;
#ifndef MENDED
    DIR *mods = opendir("mods"); /* LEAK: environment */
    if (!mods) {
        return;
    }
    for (struct dirent *e; (e = readdir(mods));) {
        if (e->d_name[0] != '.') {
            r->damage = (uint8_t)e->d_name[0];
        }
    }
    closedir(mods);
#else
    sr_bytes mods = sr_ctx_setup(ctx);
    for (size_t i = 0; i < mods.size; i++) {
        r->damage = mods.data[i];
    }
#endif
}
static void step(void *state, sr_ctx *ctx) {
    rules *r = state;
    if (sr_ctx_presses(ctx, 0)) {
        r->dealt += r->damage;
    }
}
SR_GAME(game, .name = "mod-order", .schema = SR_SCHEMA_OF(rules), .inputs = {{.name = "hit"}},
        .init = init, .step = step);
