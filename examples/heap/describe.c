/* All that a game with a heap writes in place of a schema. */
#include "pegs.h"

#include <string.h>

/* Adds every value that outlives a tick, and no pointer or capacity. */
static void digest(const void *state, sr_digest *out) {
    const pegs *game = state;
    sr_digest_i32(out, "balls_left", game->balls_left);
    sr_digest_i32(out, "ticks_waited", game->ticks_waited);
    sr_digest_i32(out, "next_id", game->space->next_id);
    sr_digest_i32(out, "count", game->space->count);
    for (int32_t i = 0; i < game->space->count; i++) {
        const body *each = &game->space->bodies[i];
        sr_digest_push(out, "bodies", i);
        sr_digest_i32(out, "id", each->id);
        sr_digest_i32(out, "touched", each->touched);
        sr_digest_f32(out, "x", each->x);
        sr_digest_f32(out, "y", each->y);
        sr_digest_f32(out, "vx", each->vx);
        sr_digest_f32(out, "vy", each->vy);
        sr_digest_pop(out);
    }
}

static void destroy(void *state) {
    world_destroy(((pegs *)state)->space);
}

/* `save` and `load` are optional: they make seeking quick, and rollback possible. These two write
 * the machine's own byte order, which all little-endian CPUs and wasm share. */
typedef struct saved_head {
    int32_t balls_left, ticks_waited, next_id;
} saved_head;

static void save(const void *state, sr_saver *saver) {
    const pegs *game = state;
    saved_head head = {game->balls_left, game->ticks_waited, game->space->next_id};
    sr_saver_write(saver, &head, sizeof head);
    sr_saver_write(saver, game->space->bodies, (size_t)game->space->count * sizeof(body));
}

static bool load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    (void)ctx;
    saved_head head;
    if (saved.size < sizeof head || (saved.size - sizeof head) % sizeof(body) != 0) {
        return false;
    }
    memcpy(&head, saved.data, sizeof head);
    pegs *game = state;
    *game = (pegs){world_create(WIDTH, GRAVITY), head.balls_left, head.ticks_waited};
    for (size_t at = sizeof head; at < saved.size; at += sizeof(body)) {
        memcpy(world_add(game->space, (body){0}), saved.data + at, sizeof(body));
    }
    game->space->next_id = head.next_id;
    return true;
}

SR_GAME(pegs_game, .name = "pegs", .title = "Pegs", .help = "Tap to shoot. Five balls.",
        .state_bytes = sizeof(pegs), .inputs = {{.name = "shoot"}}, .init = pegs_init,
        .step = pegs_step, .draw = pegs_draw, .digest = digest, .destroy = destroy, .save = save,
        .load = load);
