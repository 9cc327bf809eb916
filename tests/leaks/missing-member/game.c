/* A member was added to the struct, and not to its schema. The padding is no leak. */
#include <samerun/samerun.h>

typedef struct {
    uint8_t level;
    int32_t rage;
    int64_t damage;
} brute;

#ifdef MENDED
SR_SCHEMA(brute, (u8, level), (i32, rage), (i64, damage));
#else
SR_SCHEMA(brute, (u8, level), (i64, damage));
#endif
SR_STRUCT(fight, (brute, brutes, 2));

static void step(void *state, sr_ctx *ctx) {
    brute *b = &((fight *)state)->brutes[1];
    if (sr_ctx_tick(ctx) % 100 == 0) {
        brute fresh;
        fresh.level = (uint8_t)(b->level + 1);
        fresh.rage = 0;
        fresh.damage = b->damage;
        *b = fresh;
    }
    b->rage += b->level; /* LEAK: outside_schema brutes[1].rage */
    b->damage += b->rage / 50;
}

SR_GAME(game, .name = "missing-member", .schema = SR_SCHEMA_OF(fight), .step = step);
