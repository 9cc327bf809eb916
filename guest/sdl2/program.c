/* The descriptor around an SDL2 program: a memory game whose `step` lets the program run on. */
#include "drivers.h"
#include "fibers.h"
#include "game/ctx.h"
#include "pack.h"
#include "printed.h"
#include "system.h"
#include "wasi.h"

#include <samerun/program.h>

#include <stdio.h>
#include <stdlib.h>

#define DEFAULT_RATE 60
#define NOTICE_SECONDS 5
#define NOTICE_LINES 20 /* of that size fit the view's height */

/* The program's `main`, whichever arguments it takes. */
int call_main(void) __asm__("__main_void");

static sr_game game;
const sr_game *const sr_module_game = &game;

static bool begun, ended;
static char notice[SR_MAX_TEXT_BYTES + 1];
static uint64_t notice_until_ns;

uint32_t sr_sdl_rate(void) {
    return game.rate;
}

uint64_t sr_sdl_tick_ns(uint64_t tick) {
    return (tick * SR_NS_PER_SECOND + game.rate - 1) / game.rate;
}

void sr_sdl_await_first_tick(void) {
    if (!begun && sr_fiber_id() != 0) {
        sr_fibers_stop();
        sr_fiber_poll();
    }
}

void sr_sdl_notify(const char *text) {
    fprintf(stderr, "%s\n", text);
    snprintf(notice, sizeof notice, "%s", text);
    notice_until_ns = sr_fiber_now_ns() + NOTICE_SECONDS * SR_NS_PER_SECOND;
}

/* ---- What the program calls ---- */

void sr_program_set_score(int64_t score) {
    sr_ctx_set_score(sr_system_ctx(), score);
}

void sr_program_end(void) {
    ended = true;
}

void sr_program_report(const char *name, int64_t value) {
    sr_ctx_report(sr_system_ctx(), name, value);
}

uint64_t sr_program_seed(void) {
    return sr_ctx_seed(sr_system_ctx());
}

int sr_program_is_shown(void) {
    return sr_system_ctx()->shown;
}

int sr_program_is_heard(void) {
    return sr_system_ctx()->heard;
}

void sr_system_exit(int status) {
    if (status != 0) {
        sr_bytes cause = sr_printed_last_line();
        char text[sizeof notice];
        snprintf(text, sizeof text, "The program exited with status %d. %.*s", status,
                 (int)cause.size, (const char *)cause.data);
        sr_sdl_notify(text);
        if (*sr_system_missing_path()) {
            fprintf(stderr,
                    "The last file that it did not find is /%s. If it needs that, add it to "
                    "\"files\" in samerun.json.\n",
                    sr_system_missing_path());
        }
    }
    ended = true;
    sr_fibers_stop();
    sr_fiber_wait(NULL, SR_NEVER);
}

SYSTEM_CALL(args_sizes_get, size_t *count, size_t *bytes) {
    const sr_pack *pack = sr_pack_get();
    *count = (size_t)pack->argc;
    *bytes = 0;
    for (int i = 0; i < pack->argc; i++) {
        *bytes += strlen(pack->argv[i]) + 1;
    }
    return __WASI_ERRNO_SUCCESS;
}

SYSTEM_CALL(args_get, char **argv, char *texts) {
    const sr_pack *pack = sr_pack_get();
    for (int i = 0; i < pack->argc; i++) {
        argv[i] = texts;
        texts = stpcpy(texts, pack->argv[i]) + 1;
    }
    return __WASI_ERRNO_SUCCESS;
}

/* ---- The descriptor ---- */

static void run_main(void *unused) {
    (void)unused;
    exit(call_main());
}

/* Before the program's own constructors, which may look for its settings, or start a thread that
 * would take the first fiber's stack. */
__attribute__((constructor(101))) static void prepare(void) {
    sr_sdl_make_home();
    if (!sr_fiber_start(run_main, NULL, 0)) {
        abort();
    }
}

/* Loading takes no game time, so it is done here, up to where the program first looks for input. */
static void init(void *state, sr_ctx *ctx) {
    (void)state;
    for (int i = 0; i < SR_MAX_STATS && game.stats[i]; i++) {
        sr_ctx_report(ctx, game.stats[i], 0);
    }
    sr_fibers_run(0, sr_sdl_tick_ns(1));
}

static void step(void *state, sr_ctx *ctx) {
    (void)state;
    uint64_t from_ns = sr_sdl_tick_ns(sr_ctx_tick(ctx));
    uint64_t until_ns = sr_sdl_tick_ns(sr_ctx_tick(ctx) + 1);
    begun = true;
    sr_sdl_take_inputs(sr_ctx_inputs(ctx));
    if (!ended) {
        sr_fibers_run(from_ns, until_ns);
    }
    sr_sdl_send_sound(ctx, from_ns, until_ns);
    if (!ended && sr_fibers_are_deadlocked()) {
        sr_sdl_notify("The program has stopped: each of its threads waits for another.");
        ended = true;
    }
    if (ended) {
        sr_ctx_end(ctx);
    }
}

static void draw(const void *previous, const void *current, sr_frame *frame) {
    (void)previous;
    (void)current;
    SDL_Point view = sr_sdl_draw_window(frame);
    sr_sdl_draw_cursor(frame);
    if (sr_fiber_now_ns() < notice_until_ns) {
        float line = (float)view.y / NOTICE_LINES;
        float size = SDL_min(line * 0.7f, (float)view.x / (0.6f * (float)(strlen(notice) + 2)));
        sr_draw_rect(frame, 0, (float)view.y - line, (float)view.x, line, 0x20000000);
        sr_draw_text(frame, (float)view.x / 2, (float)view.y - line / 2, size, SR_ALIGN_CENTER,
                     0xffffff, "%s", notice);
    }
}

static const char *extra_text(const char *name) {
    const sr_asset *extra = sr_pack_find(sr_pack_get()->extras, name);
    return extra ? (const char *)extra->data : NULL;
}

void sr_module_prepare(void) {
    const sr_pack *pack = sr_pack_get();
    game = (sr_game){.size = sizeof game,
                     .name = pack->name,
                     .title = extra_text("title"),
                     .help = extra_text("help"),
                     .rules = pack->rules,
                     .rate = pack->rate ? pack->rate : DEFAULT_RATE,
                     .inputs = {SR_RAW_INPUTS(extra_text("keys"))},
                     .init = init,
                     .step = step,
                     .draw = draw};
    const char *stats = extra_text("stats");
    char *names = stats && *stats ? strdup(stats) : NULL;
    for (int i = 0; names && i < SR_MAX_STATS; i++) {
        game.stats[i] = strsep(&names, " ");
    }
    sr_sdl_prepare_joystick();
}
