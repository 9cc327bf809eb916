#include "run/instance.h"

#include "run/ctx.h"
#include "run/describe.h"
#include "run/digest.h"
#include "run/fail.h"
#include "run/game.h"

#include <stdlib.h>

/* A cache line: more than any vector load asks for. */
#define BLOCK_ALIGN 64u
/* Holds any error, and any tick's cues, so that no tick allocates. */
#define REPLY_RESERVE 4096u

struct sr_instance {
    sr_game game;
    sr_layout layout;
    sr_digest *digest;
    sr_writer reply, setup;
    void *owned_memory;
    uint8_t *state, *previous, *view_memory;
    bool started, keeps_previous, has_previous;
    sr_ctx ctx;
    sr_pilot pilot;
    uint32_t first_cue, cue_count;
    sr_cue recent_cues[SR_RECENT_CUES];
};

static size_t block_bytes(size_t size) {
    return (size + BLOCK_ALIGN - 1) / BLOCK_ALIGN * BLOCK_ALIGN;
}

/* Of a game whose defaults are filled in. */
static size_t memory_bytes(const sr_game *game) {
    return BLOCK_ALIGN + 2 * block_bytes(game->state_bytes) + block_bytes(game->view_bytes) +
           game->scratch_bytes;
}

size_t sr_instance_bytes(const sr_game *game) {
    sr_game filled;
    return sr_game_copy(&filled, game, NULL) ? memory_bytes(&filled) : 0;
}

static bool check_functions(const sr_game *game, sr_error *error) {
    const char *problem = NULL;
    if (!game->step) {
        problem = "needs a .step";
    } else if (game->schema && (game->digest || game->destroy || game->save || game->load)) {
        problem = "has a schema, so it takes no .digest, .destroy, .save or .load";
    } else if (!game->schema && !game->digest) {
        problem = "needs a .schema or, if it has a heap, a .digest";
    } else if (!game->save != !game->load) {
        problem = "needs both .save and .load, or neither";
    }
    return !problem || sr_fail(error, SR_ERROR_BAD_GAME, "%s %s", game->name, problem);
}

static bool set_up(sr_instance *instance, const sr_game *given, uint8_t *memory, sr_error *error) {
    sr_game *game = &instance->game;
    if (!sr_game_copy(game, given, error) || !sr_game_check(game, &instance->layout, error) ||
        !check_functions(game, error)) {
        return false;
    }
    if (!memory) {
        memory = instance->owned_memory = calloc(1, memory_bytes(game));
    }
    instance->digest = sr_digest_create();
    if (!memory || !instance->digest || !sr_writer_reserve(&instance->reply, REPLY_RESERVE)) {
        return sr_fail_memory(error);
    }
    instance->state = memory + (BLOCK_ALIGN - (uintptr_t)memory % BLOCK_ALIGN);
    instance->previous = instance->state + block_bytes(game->state_bytes);
    instance->view_memory = instance->previous + block_bytes(game->state_bytes);
    instance->ctx.scratch =
        (sr_arena){.base = instance->view_memory + block_bytes(game->view_bytes),
                   .capacity = game->scratch_bytes};
    instance->ctx.rate = game->rate;
    instance->ctx.dt = sr_fx_div(1, game->rate);
    instance->ctx.cue_kinds = SR_LIST_LENGTH(game->cues);
    return true;
}

sr_instance *sr_instance_create(const sr_game *game, void *memory, sr_error *error) {
    sr_instance *instance = calloc(1, sizeof *instance);
    if (!instance) {
        (void)sr_fail_memory(error);
    } else if (!set_up(instance, game, memory, error)) {
        sr_instance_destroy(instance);
        instance = NULL;
    }
    return instance;
}

static void release_state(sr_instance *instance) {
    if (instance->started && instance->game.destroy) {
        instance->game.destroy(instance->state);
    }
}

void sr_instance_destroy(sr_instance *instance) {
    if (!instance) {
        return;
    }
    release_state(instance);
    sr_layout_free(&instance->layout);
    sr_digest_destroy(instance->digest);
    sr_writer_free(&instance->reply);
    sr_writer_free(&instance->setup);
    free(instance->owned_memory);
    free(instance);
}

static bool malformed(sr_error *error) {
    return sr_fail(error, SR_ERROR_INVALID, "the game got a malformed request");
}

static sr_cue *recent_cue(sr_instance *instance, uint32_t index) {
    return &instance->recent_cues[(instance->first_cue + index) % SR_RECENT_CUES];
}

static void put_outcome(sr_instance *instance) {
    sr_put_u64(&instance->reply, (uint64_t)instance->ctx.score);
    sr_put_u8(&instance->reply, instance->ctx.ended);
}

/* Runs `init` or `step` with empty scratch memory. */
static bool play(sr_instance *instance, void (*function)(void *, sr_ctx *), sr_error *error) {
    sr_ctx *ctx = &instance->ctx;
    ctx->scratch.used = 0;
    ctx->scratch.wanted = 0;
    ctx->cue_count = 0;
    if (function) {
        function(instance->state, ctx);
    }
    return ctx->scratch.wanted == 0 ||
           sr_fail(error, SR_ERROR_TRAP,
                   "the game wanted %llu bytes of scratch memory and has %u: raise .scratch_bytes",
                   (unsigned long long)ctx->scratch.wanted, instance->game.scratch_bytes);
}

static bool read_start(sr_instance *instance, sr_reader *in, sr_error *error) {
    sr_ctx *ctx = &instance->ctx;
    sr_header header;
    sr_game_header(&instance->game, &header);
    sr_inputs_init(&ctx->inputs, &header);
    ctx->seed = sr_get_u64(in);
    ctx->cheats = sr_get_u32(in);
    for (uint32_t i = 0; i < header.param_count; i++) {
        ctx->params[i] = (int64_t)sr_get_u64(in);
    }
    sr_bytes setup = sr_get_blob(in);
    sr_writer_clear(&instance->setup);
    sr_put_raw(&instance->setup, setup.data, setup.size);
    ctx->setup = sr_writer_bytes(&instance->setup);
    if (instance->setup.failed) {
        return sr_fail_memory(error);
    }
    return sr_reader_done(in) || malformed(error);
}

static bool serve_init(sr_instance *instance, sr_reader *in, sr_error *error) {
    if (instance->started) {
        release_state(instance);
        memset(instance->state, 0, instance->game.state_bytes);
        instance->started = false;
    }
    if (!read_start(instance, in, error)) {
        return false;
    }
    instance->ctx.tick = 0;
    instance->ctx.score = 0;
    instance->ctx.ended = false;
    instance->pilot =
        (sr_pilot){&instance->reply, sr_rng_stream(instance->ctx.seed, "samerun.pilot"), {0}};
    instance->cue_count = 0;
    instance->has_previous = false;
    instance->started = true;
    bool ok = play(instance, instance->game.init, error);
    put_outcome(instance);
    sr_put_u64(&instance->reply, (uintptr_t)instance->state);
    sr_put_u64(&instance->reply, (uintptr_t)instance->previous);
    return ok;
}

static void pass_on_cues(sr_instance *instance) {
    sr_put_u8(&instance->reply, instance->ctx.cue_count);
    for (uint32_t i = 0; i < instance->ctx.cue_count; i++) {
        const sr_cue *cue = &instance->ctx.cues[i];
        sr_put_u8(&instance->reply, (uint32_t)cue->kind);
        sr_put_u64(&instance->reply, (uint64_t)cue->at.x);
        sr_put_u64(&instance->reply, (uint64_t)cue->at.y);
        sr_put_u64(&instance->reply, (uint64_t)cue->value);
        *recent_cue(instance, instance->cue_count) = *cue;
        if (instance->cue_count < SR_RECENT_CUES) {
            instance->cue_count++;
        } else {
            instance->first_cue = (instance->first_cue + 1) % SR_RECENT_CUES;
        }
    }
}

static bool serve_step(sr_instance *instance, sr_reader *in, sr_error *error) {
    instance->keeps_previous |= sr_get_u8(in) != 0;
    sr_inputs_read(&instance->ctx.inputs, in);
    if (!sr_reader_done(in)) {
        return malformed(error);
    }
    instance->has_previous =
        instance->keeps_previous && instance->game.schema &&
        sr_layout_copy(&instance->layout, instance->state, instance->previous, NULL);
    bool ok = play(instance, instance->game.step, error);
    instance->ctx.tick++;
    put_outcome(instance);
    pass_on_cues(instance);
    return ok;
}

static bool serve_hash(sr_instance *instance, sr_error *error) {
    bool ok = true;
    if (instance->game.schema) {
        ok = sr_layout_hash(&instance->layout, instance->state, &instance->digest->hasher, error);
    } else {
        instance->game.digest(instance->state, instance->digest);
    }
    sr_put_u64(&instance->reply,
               sr_digest_finish(instance->digest, instance->ctx.score, instance->ctx.ended));
    return ok;
}

static bool check_saves(const sr_game *game, sr_error *error) {
    return game->schema || game->save ||
           sr_fail(error, SR_ERROR_UNSUPPORTED,
                   "%s has no snapshots: a game with a heap needs .save and .load for them",
                   game->name);
}

static bool serve_save(sr_instance *instance, sr_error *error) {
    if (instance->game.save) {
        instance->game.save(instance->state, &(sr_saver){&instance->reply});
        return true;
    }
    return check_saves(&instance->game, error) &&
           sr_layout_save(&instance->layout, instance->state, &instance->reply, error);
}

/* Into a root of its own, so that bytes which the game refuses cost nothing. A game with a heap has
 * no other use for `previous`. The root is loaded where it will stay, as it may point to itself. */
static bool load_heap(sr_instance *instance, sr_bytes saved) {
    const sr_game *game = &instance->game;
    uint8_t *fresh = instance->previous;
    memset(fresh, 0, game->state_bytes);
    bool ok = game->load(fresh, &instance->ctx, saved);
    if (ok) {
        instance->previous = instance->state;
        instance->state = fresh;
    }
    if (game->destroy) {
        game->destroy(instance->previous);
    }
    return ok;
}

static bool serve_load(sr_instance *instance, sr_reader *in, sr_error *error) {
    uint32_t tick = sr_get_u32(in);
    sr_bytes saved = sr_get_raw(in, in->left - SR_OUTCOME_BYTES);
    int64_t score = (int64_t)sr_get_u64(in);
    bool ended = sr_get_u8(in) != 0;
    if (in->failed) {
        return malformed(error);
    }
    if (!check_saves(&instance->game, error)) {
        return false;
    }
    if (instance->game.schema ? !sr_layout_load(&instance->layout, instance->state, saved)
                              : !load_heap(instance, saved)) {
        return sr_fail(error, SR_ERROR_DAMAGED,
                       "the snapshot holds no state of %s; if its state has changed shape, raise "
                       "its rules version",
                       instance->game.name);
    }
    instance->ctx.tick = tick;
    instance->ctx.score = score;
    instance->ctx.ended = ended;
    instance->has_previous = false;
    while (instance->cue_count > 0 && recent_cue(instance, instance->cue_count - 1)->tick >= tick) {
        instance->cue_count--;
    }
    sr_put_u64(&instance->reply, (uintptr_t)instance->state);
    return true;
}

typedef struct value_query {
    sr_writer *out;
    char path[SR_PATH_SIZE]; /* empty for every value */
} value_query;

static bool put_value(void *user, const sr_value *value) {
    value_query *query = user;
    bool wants_all = query->path[0] == '\0';
    if (!wants_all && strcmp(query->path, value->path) != 0) {
        return true;
    }
    sr_put_text(query->out, value->path);
    sr_put_u8(query->out, value->type);
    sr_put_u64(query->out, value->bits);
    return wants_all;
}

static bool serve_values(sr_instance *instance, sr_reader *in, sr_error *error) {
    const sr_game *game = &instance->game;
    value_query query = {.out = &instance->reply};
    sr_value value;
    sr_get_text(in, query.path, sizeof query.path);
    if (!sr_reader_done(in)) {
        return malformed(error);
    }
    if (!game->schema) {
        sr_digest_divert(instance->digest, put_value, &query);
        game->digest(instance->state, instance->digest);
        sr_digest_divert(instance->digest, NULL, NULL);
    } else if (query.path[0] == '\0') {
        sr_schema_visit(game->schema, instance->state, put_value, &query);
    } else if (sr_schema_find(game->schema, instance->state, query.path, &value)) {
        put_value(&query, &value);
    }
    return true;
}

#if SR_DEV
static bool serve_pilot(sr_instance *instance, sr_reader *in, sr_error *error) {
    uint8_t index = sr_get_u8(in);
    if (!sr_reader_done(in) || index >= SR_MAX_PILOTS || !instance->game.pilots[index].decide) {
        return malformed(error);
    }
    instance->game.pilots[index].decide(instance->state, &instance->ctx, &instance->pilot);
    return true;
}
#endif

static bool serve(sr_instance *instance, sr_op op, sr_reader *in, sr_error *error) {
    if (!instance->started && op != SR_OP_DESCRIBE && op != SR_OP_INIT) {
        return sr_fail(error, SR_ERROR_INVALID, "the game has not been started");
    }
    switch (op) {
    case SR_OP_DESCRIBE:
        sr_describe(&instance->game, &instance->reply);
        return true;
    case SR_OP_INIT:
        return serve_init(instance, in, error);
    case SR_OP_STEP:
        return serve_step(instance, in, error);
    case SR_OP_HASH:
        return serve_hash(instance, error);
    case SR_OP_SAVE:
        return serve_save(instance, error);
    case SR_OP_LOAD:
        return serve_load(instance, in, error);
    case SR_OP_VALUES:
        return serve_values(instance, in, error);
#if SR_DEV
    case SR_OP_PILOT:
        return serve_pilot(instance, in, error);
#endif
    default:
        return sr_fail(error, SR_ERROR_UNSUPPORTED, "this build of the game cannot do that");
    }
}

sr_bytes sr_instance_call(sr_instance *instance, sr_op op, sr_bytes request) {
    sr_writer *reply = &instance->reply;
    sr_reader in = sr_reader_over(request);
    sr_error error;
    sr_writer_clear(reply);
    sr_put_u8(reply, SR_OK);
    if (!serve(instance, op, &in, &error) || (reply->failed && !sr_fail_memory(&error))) {
        sr_reply_put_error(reply, &error);
    }
    return sr_writer_bytes(reply);
}

bool sr_instance_sight(sr_instance *instance, sr_sight *sight) {
    instance->keeps_previous = true;
    *sight = (sr_sight){.game = &instance->game,
                        .ctx = &instance->ctx,
                        .previous = instance->has_previous ? instance->previous : instance->state,
                        .current = instance->state,
                        .view_memory = instance->view_memory,
                        .cues = instance->recent_cues,
                        .first_cue = instance->first_cue,
                        .cue_count = instance->cue_count};
    return instance->started;
}
