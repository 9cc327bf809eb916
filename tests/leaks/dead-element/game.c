/* A new spark inherits the age of the one that last had its slot. */
#include <samerun/samerun.h>

SR_STRUCT(spark, (i32, x), (i32, age));
SR_STRUCT(fire, (u8, spark_count), (spark, sparks, 8, spark_count));

static void step(void *state, sr_ctx *ctx) {
    fire *f = state;
    if (sr_ctx_tick(ctx) % 10 == 0) {
        f->sparks[f->spark_count++].x = 40;
#ifdef MENDED
        f->sparks[f->spark_count - 1].age = 0;
#endif
    }
    for (int i = 0; i < f->spark_count; i++) {
        f->sparks[i].age++; /* LEAK: dead_element sparks[2].age */
    }
    if (f->spark_count == 4) {
        f->spark_count = 2;
    }
}

SR_GAME(game, .name = "dead-element", .step = step, .schema = SR_SCHEMA_OF(fire));
