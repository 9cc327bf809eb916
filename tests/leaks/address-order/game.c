/* Of two bodies that collide, the one at the lower address gives way. This game has a heap. */
#include <samerun/samerun.h>

#include <stdlib.h>

typedef struct body {
    int32_t id, x;
} body;

typedef struct pair {
    body *left, *right;
} pair;

static void init(void *state, sr_ctx *ctx) {
    pair *p = state;
    p->left = calloc(1, sizeof(body));
    p->right = calloc(1, sizeof(body));
    *p->right = (body){1, 50};
}

static void step(void *state, sr_ctx *ctx) {
    pair *p = state;
    p->left->x++;
    if (p->left->x >= p->right->x) {
#ifdef MENDED
        body *yielding = p->left->id < p->right->id ? p->left : p->right;
#else
        body *yielding =
            (uintptr_t)p->left < (uintptr_t)p->right ? p->left : p->right; /* LEAK: address left */
#endif
        yielding->x -= 20;
    }
}

static void digest(const void *state, sr_digest *values) {
    const pair *p = state;
    sr_digest_i32(values, "left", p->left->x);
    sr_digest_i32(values, "right", p->right->x);
}

static void destroy(void *state) {
    free(((pair *)state)->left);
    free(((pair *)state)->right);
}

SR_GAME(game, .name = "address-order", .state_bytes = sizeof(pair), .init = init, .step = step,
        .digest = digest, .destroy = destroy);
