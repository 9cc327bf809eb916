#include "game/guest.h"

#include "base/fail.h"
#include "game/ctx.h"
#include "game/describe.h"
#include "game/game.h"
#include "game/reports.h"
#include "state/digest.h"

#include <stdlib.h>

/* Holds any error, and any tick's cues, so that no tick allocates. */
#define REPLY_RESERVE 4096u

struct sr_guest {
    sr_game game;
    sr_layout layout;
    sr_digest *digest;
    sr_reports reports;
    sr_writer reply, setup;
    void *owned_memory;
    uint8_t *state, *previous, *view_memory;
    bool started, keeps_previous, has_previous, has_saved;
    sr_ctx ctx;
    sr_pilot pilot;
    uint32_t first_cue, cue_count;
    sr_cue recent_cues[SR_RECENT_CUES];
};

/* Of a game whose defaults are filled in. */
static size_t memory_bytes(const sr_game *game) {
    return SR_GUEST_BLOCK_ALIGN + 2 * sr_guest_block_bytes(game->state_bytes) +
           sr_guest_block_bytes(game->view_bytes) + game->scratch_bytes;
}

/* View memory is all of a module that outlasts both drawing and rollbacks. */
static bool copy_game(sr_game *game, const sr_game *given, sr_error *error) {
    if (!sr_game_copy(game, given, error)) {
        return false;
    }
    if (game->players > 1 && game->view_bytes <= SR_MAX_STATE_BYTES) {
        game->view_bytes = (uint32_t)sr_guest_block_bytes(game->view_bytes) + SR_SMOOTHING_BYTES;
    }
    return true;
}

size_t sr_guest_bytes(const sr_game *game) {
    sr_game filled;
    return copy_game(&filled, game, NULL) ? memory_bytes(&filled) : 0;
}

static bool check_functions(const sr_game *game, sr_error *error) {
    const char *problem = NULL;
    if (!game->step) {
        problem = "needs a .step";
    } else if (game->schema && (game->digest || game->destroy || game->save || game->load)) {
        problem = "has a schema, so it takes no .digest, .destroy, .save or .load";
    } else if (sr_game_is_memory(game) && (game->destroy || game->save || game->load)) {
        problem = "has no .digest, so it is a memory game, which takes no .destroy, .save or .load";
    } else if (!game->save != !game->load) {
        problem = "needs both .save and .load, or neither";
    }
    return !problem || sr_fail(error, SR_ERROR_BAD_GAME, "%s %s", game->name, problem);
}

static bool set_up(sr_guest *guest, const sr_game *given, uint8_t *memory, sr_error *error) {
    sr_game *game = &guest->game;
    if (!copy_game(game, given, error) || !sr_game_check(game, &guest->layout, error) ||
        !check_functions(game, error)) {
        return false;
    }
    if (!memory) {
        memory = guest->owned_memory = calloc(1, memory_bytes(game));
    }
    guest->digest = sr_digest_create();
    if (!memory || !guest->digest || !sr_writer_reserve(&guest->reply, REPLY_RESERVE)) {
        return sr_fail_memory(error);
    }
    guest->state = memory + (SR_GUEST_BLOCK_ALIGN - (uintptr_t)memory % SR_GUEST_BLOCK_ALIGN);
    guest->previous = guest->state + sr_guest_block_bytes(game->state_bytes);
    guest->view_memory = guest->previous + sr_guest_block_bytes(game->state_bytes);
    guest->ctx.scratch =
        (sr_arena){.base = guest->view_memory + sr_guest_block_bytes(game->view_bytes),
                   .capacity = game->scratch_bytes};
    guest->ctx.has_chance = game->chance;
    guest->ctx.reports = &guest->reports;
    guest->ctx.rate = game->rate;
    guest->ctx.dt = sr_fx_div(1, game->rate);
    guest->ctx.cue_kinds = SR_LIST_LENGTH(game->cues);
    return true;
}

sr_guest *sr_guest_create(const sr_game *game, void *memory, sr_error *error) {
    sr_guest *guest = calloc(1, sizeof *guest);
    if (!guest) {
        (void)sr_fail_memory(error);
    } else if (!set_up(guest, game, memory, error)) {
        sr_guest_destroy(guest);
        guest = NULL;
    }
    return guest;
}

static void release_state(sr_guest *guest) {
    if (guest->started && guest->game.destroy) {
        guest->game.destroy(guest->state);
    }
}

void sr_guest_destroy(sr_guest *guest) {
    if (!guest) {
        return;
    }
    release_state(guest);
    sr_layout_free(&guest->layout);
    sr_reports_free(&guest->reports);
    sr_digest_destroy(guest->digest);
    sr_writer_free(&guest->reply);
    sr_writer_free(&guest->setup);
    free(guest->owned_memory);
    free(guest);
}

static bool malformed(sr_error *error) {
    return sr_fail(error, SR_ERROR_INVALID, "the game got a malformed request");
}

static sr_cue *recent_cue(sr_guest *guest, uint32_t index) {
    return &guest->recent_cues[(guest->first_cue + index) % SR_RECENT_CUES];
}

static void put_outcome(sr_guest *guest) {
    sr_put_u64(&guest->reply, (uint64_t)guest->ctx.score);
    sr_put_u8(&guest->reply, guest->ctx.ended);
}

/* Runs `init` or `step` with empty scratch memory. */
static bool play(sr_guest *guest, void (*function)(void *, sr_ctx *), sr_error *error) {
    sr_ctx *ctx = &guest->ctx;
    ctx->scratch.used = 0;
    ctx->scratch.wanted = 0;
    ctx->cue_count = 0;
    ctx->sound_frames = 0;
    sr_reports_begin_tick(&guest->reports);
    if (function) {
        function(guest->state, ctx);
    }
    if (!sr_reports_end_tick(&guest->reports, ctx, error)) {
        return false;
    }
    return ctx->scratch.wanted == 0 ||
           sr_fail(error, SR_ERROR_TRAP,
                   "the game wanted %llu bytes of scratch memory and has %u: raise .scratch_bytes",
                   (unsigned long long)ctx->scratch.wanted, guest->game.scratch_bytes);
}

static bool read_start(sr_guest *guest, sr_reader *in, sr_error *error) {
    sr_ctx *ctx = &guest->ctx;
    sr_header header;
    sr_game_header(&guest->game, &header);
    sr_inputs_init(&ctx->inputs, &header);
    ctx->seed = sr_get_u64(in);
    ctx->cheats = sr_get_u32(in);
    for (uint32_t i = 0; i < header.param_count; i++) {
        ctx->params[i] = (int64_t)sr_get_u64(in);
    }
    sr_bytes setup = sr_get_blob(in);
    sr_writer_clear(&guest->setup);
    sr_put_raw(&guest->setup, setup.data, setup.size);
    ctx->setup = sr_writer_bytes(&guest->setup);
    if (guest->setup.failed) {
        return sr_fail_memory(error);
    }
    return sr_reader_done(in) || malformed(error);
}

/* Its globals can be set back only by making the instance anew, which a process cannot do. */
static bool start_memory_game(sr_guest *guest, sr_error *error) {
#ifdef __wasm__
    return guest->started ? sr_fail(error, SR_ERROR_INVALID,
                                    "%s is a memory game, so each run needs a fresh instance",
                                    guest->game.name)
                          : sr_reports_start(&guest->reports, &guest->game, error);
#else
    return sr_fail(error, SR_ERROR_BAD_GAME,
                   "%s has no .schema or .digest, so it is a memory game, which runs only as the "
                   ".wasm that `samerun build` makes",
                   guest->game.name);
#endif
}

static bool serve_init(sr_guest *guest, sr_reader *in, sr_error *error) {
    if (sr_game_is_memory(&guest->game) && !start_memory_game(guest, error)) {
        return false;
    }
    if (guest->started) {
        release_state(guest);
        memset(guest->state, 0, guest->game.state_bytes);
        guest->started = false;
    }
    if (!read_start(guest, in, error)) {
        return false;
    }
    guest->ctx.tick = 0;
    guest->ctx.score = 0;
    guest->ctx.ended = false;
    guest->ctx.shown = true;
    guest->pilot =
        (sr_pilot){.moves = &guest->reply, .rng = sr_rng_stream(guest->ctx.seed, "samerun.pilot")};
    guest->cue_count = 0;
    guest->has_previous = false;
    guest->started = true;
    bool ok = play(guest, guest->game.init, error);
    put_outcome(guest);
    sr_put_u64(&guest->reply, (uintptr_t)guest->state);
    sr_put_u64(&guest->reply, (uintptr_t)guest->previous);
    return ok;
}

static void pass_on_cues(sr_guest *guest) {
    sr_put_u8(&guest->reply, guest->ctx.cue_count);
    for (uint32_t i = 0; i < guest->ctx.cue_count; i++) {
        const sr_cue *cue = &guest->ctx.cues[i];
        sr_put_u8(&guest->reply, (uint32_t)cue->kind);
        sr_put_u64(&guest->reply, (uint64_t)cue->at.x);
        sr_put_u64(&guest->reply, (uint64_t)cue->at.y);
        sr_put_u64(&guest->reply, (uint64_t)cue->value);
        *recent_cue(guest, guest->cue_count) = *cue;
        if (guest->cue_count < SR_RECENT_CUES) {
            guest->cue_count++;
        } else {
            guest->first_cue = (guest->first_cue + 1) % SR_RECENT_CUES;
        }
    }
}

/* Room is made whether anyone listens or not, so that the game's heap is the same either way. */
static void pass_on_sound(sr_guest *guest) {
    const sr_ctx *ctx = &guest->ctx;
    size_t samples = 2 * (size_t)ctx->sound_frames;
    size_t size = sizeof ctx->sample_rate + samples * sizeof *ctx->sound;
    if (samples > 0 && sr_writer_reserve(&guest->reply, size) && ctx->heard) {
        sr_put_u32(&guest->reply, ctx->sample_rate);
        for (size_t i = 0; i < samples; i++) {
            sr_put_u16(&guest->reply, (uint16_t)ctx->sound[i]);
        }
    }
}

static bool serve_step(sr_guest *guest, sr_reader *in, sr_error *error) {
    uint8_t wishes = sr_get_u8(in);
    guest->keeps_previous |= (wishes & SR_STEP_KEEP_PREVIOUS) != 0;
    guest->ctx.shown = !(wishes & SR_STEP_HIDDEN);
    guest->ctx.heard = wishes & SR_STEP_HEARD;
    sr_inputs_read(&guest->ctx.inputs, in);
    if (!sr_reader_done(in)) {
        return malformed(error);
    }
    guest->has_previous = guest->keeps_previous && guest->game.schema &&
                          sr_layout_copy(&guest->layout, guest->state, guest->previous, NULL);
    bool ok = play(guest, guest->game.step, error);
    guest->ctx.tick++;
    put_outcome(guest);
    pass_on_cues(guest);
    pass_on_sound(guest);
    return ok;
}

/* Adds the values of a game without a schema to its digest. */
static void add_values(sr_guest *guest) {
    if (guest->game.digest) {
        guest->game.digest(guest->state, guest->digest);
    } else {
        sr_reports_digest(&guest->reports, guest->digest);
    }
}

static bool serve_hash(sr_guest *guest, sr_error *error) {
    bool ok = true;
    if (guest->game.schema) {
        ok = sr_layout_hash(&guest->layout, guest->state, &guest->digest->hasher, error);
    } else {
        add_values(guest);
    }
    sr_put_u64(&guest->reply, sr_digest_finish(guest->digest, guest->ctx.score, guest->ctx.ended));
    return ok;
}

static bool check_saves(const sr_game *game, sr_error *error) {
    return game->schema || game->save ||
           sr_fail(error, SR_ERROR_UNSUPPORTED,
                   "%s has no snapshots: a game with a heap needs .save and .load for them",
                   game->name);
}

static bool serve_save(sr_guest *guest, sr_error *error) {
    if (guest->game.save) {
        guest->game.save(guest->state, &(sr_saver){&guest->reply});
        if (!guest->has_saved) {
            guest->has_saved = true;
            sr_writer_reserve(&guest->reply,
                              sr_room_to_save(guest->reply.size) - guest->reply.size);
        }
        return true;
    }
    return check_saves(&guest->game, error) &&
           sr_layout_save(&guest->layout, guest->state, &guest->reply, error);
}

/* Into a root of its own, so that bytes which the game refuses cost nothing. A game with a heap has
 * no other use for `previous`. The root is loaded where it will stay, as it may point to itself. */
static bool load_heap(sr_guest *guest, sr_bytes saved) {
    const sr_game *game = &guest->game;
    uint8_t *fresh = guest->previous;
    memset(fresh, 0, game->state_bytes);
    bool ok = game->load(fresh, &guest->ctx, saved);
    if (ok) {
        guest->previous = guest->state;
        guest->state = fresh;
    }
    if (game->destroy) {
        game->destroy(guest->previous);
    }
    return ok;
}

static bool serve_load(sr_guest *guest, sr_reader *in, sr_error *error) {
    uint32_t tick = sr_get_u32(in);
    sr_bytes saved = sr_get_raw(in, in->left - SR_OUTCOME_BYTES);
    int64_t score = (int64_t)sr_get_u64(in);
    bool ended = sr_get_u8(in) != 0;
    if (in->failed) {
        return malformed(error);
    }
    if (!check_saves(&guest->game, error)) {
        return false;
    }
    if (guest->game.schema ? !sr_layout_load(&guest->layout, guest->state, saved)
                           : !load_heap(guest, saved)) {
        return sr_fail(error, SR_ERROR_DAMAGED,
                       "the snapshot holds no state of %s; if its state has changed shape, raise "
                       "its rules version",
                       guest->game.name);
    }
    guest->ctx.tick = tick;
    guest->ctx.score = score;
    guest->ctx.ended = ended;
    guest->has_previous = false;
    while (guest->cue_count > 0 && recent_cue(guest, guest->cue_count - 1)->tick >= tick) {
        guest->cue_count--;
    }
    sr_put_u64(&guest->reply, (uintptr_t)guest->state);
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

static void put_player_score(const sr_guest *guest, value_query *query) {
    unsigned player = (unsigned)query->path[strlen(SR_PLAYER_SCORE_PATH)] - '0';
    if (guest->game.player_score && player < guest->game.players) {
        int64_t score = guest->game.player_score(guest->state, (int)player);
        put_value(query,
                  &(sr_value){.path = query->path, .type = SR_TYPE_I64, .bits = (uint64_t)score});
    }
}

static bool serve_values(sr_guest *guest, sr_reader *in, sr_error *error) {
    const sr_game *game = &guest->game;
    value_query query = {.out = &guest->reply};
    sr_value value;
    sr_get_text(in, query.path, sizeof query.path);
    if (!sr_reader_done(in)) {
        return malformed(error);
    }
    if (strncmp(query.path, SR_PLAYER_SCORE_PATH, strlen(SR_PLAYER_SCORE_PATH)) == 0) {
        put_player_score(guest, &query);
    } else if (!game->schema) {
        sr_digest_divert(guest->digest, put_value, &query);
        add_values(guest);
        sr_digest_divert(guest->digest, NULL, NULL);
    } else if (query.path[0] == '\0') {
        sr_schema_visit(game->schema, guest->state, put_value, &query);
    } else if (sr_schema_find(game->schema, guest->state, query.path, &value)) {
        put_value(&query, &value);
    }
    return true;
}

#if SR_DEV
static bool serve_pilot(sr_guest *guest, sr_reader *in, sr_error *error) {
    uint8_t index = sr_get_u8(in);
    uint8_t player = in->left > 0 ? sr_get_u8(in) : 0;
    if (player != guest->pilot.player) { /* so that two of one pilot do not play alike */
        guest->pilot.player = player;
        guest->pilot.rng = sr_rng_keyed(&guest->pilot.rng, player);
    }
    if (!sr_reader_done(in) || index >= SR_MAX_PILOTS || !guest->game.pilots[index].decide) {
        return malformed(error);
    }
    guest->game.pilots[index].decide(guest->state, &guest->ctx, &guest->pilot);
    return true;
}
#endif

static bool serve(sr_guest *guest, sr_op op, sr_reader *in, sr_error *error) {
    if (!guest->started && op != SR_OP_DESCRIBE && op != SR_OP_INIT) {
        return sr_fail(error, SR_ERROR_INVALID, "the game has not been started");
    }
    switch (op) {
    case SR_OP_DESCRIBE:
        sr_describe(&guest->game, sr_get_u8(in) != SR_DESCRIBE_WITHOUT_ASSETS, &guest->reply);
        return true;
    case SR_OP_INIT:
        return serve_init(guest, in, error);
    case SR_OP_STEP:
        return serve_step(guest, in, error);
    case SR_OP_HASH:
        return serve_hash(guest, error);
    case SR_OP_SAVE:
        return serve_save(guest, error);
    case SR_OP_LOAD:
        return serve_load(guest, in, error);
    case SR_OP_VALUES:
        return serve_values(guest, in, error);
#if SR_DEV
    case SR_OP_PILOT:
        return serve_pilot(guest, in, error);
#endif
    default:
        return sr_fail(error, SR_ERROR_UNSUPPORTED, "this build of the game cannot do that");
    }
}

sr_bytes sr_guest_call(sr_guest *guest, sr_op op, sr_bytes request) {
    sr_writer *reply = &guest->reply;
    sr_reader in = sr_reader_over(request);
    sr_error error;
    sr_writer_clear(reply);
    sr_put_u8(reply, SR_OK);
    if (!serve(guest, op, &in, &error) || (reply->failed && !sr_fail_memory(&error))) {
        sr_reply_put_error(reply, &error);
    }
    return sr_writer_bytes(reply);
}

bool sr_guest_get_view(sr_guest *guest, sr_guest_view *view) {
    guest->keeps_previous = true;
    *view = (sr_guest_view){.game = &guest->game,
                            .ctx = &guest->ctx,
                            .previous = guest->has_previous ? guest->previous : guest->state,
                            .current = guest->state,
                            .view_memory = guest->view_memory,
                            .cues = guest->recent_cues,
                            .first_cue = guest->first_cue,
                            .cue_count = guest->cue_count};
    return guest->started;
}
