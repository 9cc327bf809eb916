/* Recurses as deep as its parameter says, in frames of several shapes, and scores the depth. */
#include <samerun/samerun.h>

enum {
    SHAPE,
    DEPTH
};

SR_STRUCT(nothing, (i32, unused));

/* Reading these keeps a compiler from making a loop of the calls, or knowing a value. */
static volatile int one = 1;
static volatile double half = 0.5;

static int small(int depth) {
    return depth == 0 ? 0 : small(depth - 1) * one + 1;
}

/* Values that live across the call, so that an engine has to keep each in the frame. */
#define EIGHT(make, p)                                                                             \
    make(p##0) make(p##1) make(p##2) make(p##3) make(p##4) make(p##5) make(p##6) make(p##7)
#define MANY(make) EIGHT(make, a) EIGHT(make, b) EIGHT(make, c) EIGHT(make, d) EIGHT(make, e)
#define DECLARE(name) double name = half;
#define USE(name) sum = sum * (name) + 1;

static int large(int depth) {
    MANY(DECLARE)
    int below = depth == 0 ? -1 : large(depth - 1);
    double sum = below;
    MANY(USE)
    return below + (sum != 0);
}

static int through_pointer(int depth);
static int (*volatile pointer)(int) = through_pointer;

/* A large function that is not recursive, which an optimiser may inline into one that is. */
__attribute__((noinline)) static int leaf(void) {
    MANY(DECLARE)
    double sum = one;
    MANY(USE)
    return sum != 0;
}

static int through_pointer(int depth) {
    return depth == 0 ? 0 : pointer(depth - 1) + leaf();
}

static void step(void *state, sr_ctx *ctx) {
    int depth = (int)sr_ctx_param(ctx, DEPTH);
    int64_t shape = sr_ctx_param(ctx, SHAPE);
    sr_ctx_set_score(ctx, shape == 0 ? small(depth) : shape == 1 ? large(depth) : pointer(depth));
    if (sr_ctx_tick(ctx) == 2) {
        sr_ctx_end(ctx);
    }
}

SR_GAME(game, .name = "depth", .schema = SR_SCHEMA_OF(nothing), .step = step,
        .params = {{"shape", .max = 2}, {"depth", .max = 1000000}});
