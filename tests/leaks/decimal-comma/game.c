/* A level's gravity is read with strtod, which in Germany stops at the point. */
#include <samerun/samerun.h>

#include <stdlib.h>

SR_STRUCT(moon, (sr_fx, gravity));

static void step(void *state, sr_ctx *ctx) {
    moon *m = state;
#ifdef MENDED
    sr_fx_parse("1.625", &m->gravity);
#else
    m->gravity = sr_fx_from_double(strtod("1.625", NULL)); /* LEAK: environment gravity */
#endif
}

SR_GAME(game, .name = "decimal-comma", .schema = SR_SCHEMA_OF(moon), .step = step);
