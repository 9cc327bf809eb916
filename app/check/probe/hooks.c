/* Stands between the runner and the game's functions, and tells the observers. */
#include "probe.h"

#include <string.h>

#define PAINTED_BYTES 32768
#define SPACER_BYTES 512

#define TELL(function, ...)                                                                        \
    for (const sr_probe_observer *each = observers; each; each = each->next) {                     \
        if (each->function) {                                                                      \
            each->function(__VA_ARGS__);                                                           \
        }                                                                                          \
    }

typedef void (*game_function)(void *state, sr_ctx *ctx);

sr_probe_now sr_probe;
uint64_t sr_probe_work;

static sr_probe_observer *observers;
static const sr_pilot_desc *flying;
static int paint;            /* the byte with which the stack is filled, or -1 */
static int64_t skipped_tick; /* where the game would crash, so that a replay can reach that far */

void sr_probe_observe(sr_probe_observer *observer) {
    observer->next = observers;
    observers = observer;
}

bool sr_probe_on_stack(const void *address) {
    uintptr_t at = (uintptr_t)address;
    return at >= (uintptr_t)__builtin_frame_address(0) && at < (uintptr_t)sr_probe.stack_top;
}

__attribute__((noinline)) static void paint_stack(void) {
    char below[PAINTED_BYTES];
    memset(below, paint, sizeof below);
    __asm__ volatile("" : : "r"(below) : "memory");
}

/* The top of paint_stack's frame stays unpainted, so the game's frames must start below it. */
__attribute__((noinline)) static void call_lower(game_function function, void *state, sr_ctx *ctx) {
    char spacer[SPACER_BYTES];
    function(state, ctx);
    __asm__ volatile("" : : "r"(spacer) : "memory");
}

static void enter(sr_probe_phase phase, int32_t tick, const void *state) {
    sr_probe.phase = phase;
    sr_probe.tick = tick;
    sr_probe.state = (uint8_t *)state;
    TELL(enter, )
}

static void leave(void) {
    TELL(leave, )
    sr_probe.phase = SR_PROBE_OUTSIDE;
}

static void simulate(game_function function, void *state, sr_ctx *ctx) {
    if (paint >= 0) {
        paint_stack();
    }
    if (sr_probe.tick != skipped_tick) {
        call_lower(function, state, ctx);
    }
    leave();
}

static void hooked_init(void *state, sr_ctx *ctx) {
    sr_probe.ctx = ctx;
    enter(SR_PROBE_INIT, -1, state);
    simulate(sr_probe.game->init, state, ctx);
}

static void hooked_step(void *state, sr_ctx *ctx) {
    sr_probe.ctx = ctx;
    enter(SR_PROBE_STEP, (int32_t)sr_ctx_tick(ctx), state);
    simulate(sr_probe.game->step, state, ctx);
}

static void hooked_draw(const void *previous, const void *current, sr_frame *frame) {
    enter(SR_PROBE_DRAW, sr_probe.tick, current);
    sr_probe.game->draw(previous, current, frame);
    leave();
}

static void hooked_save(const void *state, sr_saver *saver) {
    enter(SR_PROBE_SAVE, sr_probe.tick, state);
    sr_probe.game->save(state, saver);
    leave();
}

static bool hooked_load(void *state, const sr_ctx *ctx, sr_bytes saved) {
    enter(SR_PROBE_LOAD, sr_probe.tick, state);
    bool loaded = sr_probe.game->load(state, ctx, saved);
    leave();
    return loaded;
}

static void digest_nothing(const void *state, sr_digest *digest) {
    (void)state;
    (void)digest;
}

static void destroy_nothing(void *state) {
    (void)state;
}

/* A memory game is built natively only for its lines, and runs once in a process. */
static void pass_for_heap_game(sr_game *game) {
    game->digest = digest_nothing;
    game->destroy = destroy_nothing;
    game->state_bytes += game->state_bytes == 0;
    memset(game->stats, 0, sizeof game->stats);
}

static void hooked_decide(const void *state, const sr_ctx *ctx, sr_pilot *pilot) {
    enter(SR_PROBE_OUTSIDE, sr_probe.tick, state);
    flying->decide(state, ctx, pilot);
    leave();
}

#if SR_DEV
static void pass_event(void *user, const sr_dev_event *event) {
    (void)user;
    TELL(event, event)
}
#endif

const sr_game *sr_probe_hook(const sr_game *game) {
    static sr_game hooked;
    sr_probe.game = game;
    sr_probe.tick = -1;
    if (game->door) {
        return game;
    }
    hooked = *game;
    if (!game->schema && !game->digest) {
        pass_for_heap_game(&hooked);
    }
    hooked.save = game->save ? hooked_save : NULL;
    hooked.load = game->load ? hooked_load : NULL;
    hooked.init = game->init ? hooked_init : NULL;
    hooked.step = game->step ? hooked_step : NULL;
    hooked.draw = game->draw ? hooked_draw : NULL;
    for (int i = 0; i < SR_MAX_PILOTS && game->pilots[i].name; i++) {
        if (sr_probe_setting_is("pilot", game->pilots[i].name)) {
            flying = &game->pilots[i];
            hooked.pilots[i].decide = hooked_decide;
        }
    }
    paint = sr_probe_setting_has("vary", "stack") ? SR_PROBE_GARBAGE : -1;
    skipped_tick = sr_probe_number("skip", INT64_MIN);
    TELL(start, )
#if SR_DEV
    if (sr_probe_setting("watch")) {
        sr_dev_set_sink(pass_event, NULL);
    }
#endif
    return &hooked;
}

void sr_probe_ticked(sr_run *run) {
    sr_probe.tick = (int32_t)sr_run_tick(run);
    TELL(ticked, run)
}

void sr_probe_finish(void) {
    TELL(finish, )
}

void sr_probe_allocated(const void *memory, size_t size) {
    TELL(allocated, memory, size)
}
