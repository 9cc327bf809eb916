/* What playing and watching share: the window, the loaded game, its sound, and the frame loop. */
#ifndef APP_DESKTOP_STAGE_H
#define APP_DESKTOP_STAGE_H

#include "desktop/speaker.h"
#include "desktop/sprites.h"
#include "desktop/window.h"
#include "loader/loader.h"
#include "loader/watch.h"
#include "run/fail.h"
#include "run/wire.h"

#include <jansson.h>

typedef struct stage {
    const char *path; /* of the game */
    json_t *call;     /* the options of `samerun play`, each a list of its values */
    window window;
    loaded_game *loaded;
    const sr_game *game;
    speaker *speaker;
    sprites sprites;
    sr_frame *frame;
    sr_writer ghost_list;
    sr_bytes list; /* on show */
    watch *watch;
    int64_t over_since_ns; /* 0 while the run on show goes on */
    double tick_ms;
    int first_field;
    bool muted, shows_keys, shows_fields, shows_diagnostics;
    char notice[SR_MESSAGE_SIZE]; /* stays up until the next build */
} stage;

/* Playing or watching. A function that returns false has filled `error`, and ends the program. */
typedef struct activity {
    void *self;
    const char *keys; /* what F1 shows */
    bool (*handle)(void *self, const SDL_Event *event, sr_error *error);
    /* Advances, and paints with stage_paint. */
    bool (*frame)(void *self, sr_error *error);
    /* The game has been built again: let go of it, call stage_reload, and take it up again. */
    bool (*reload)(void *self, sr_error *error);
} activity;

/* `s` starts as zeros but for `path` and `call`; close it either way. */
bool stage_open(stage *s, sr_error *error);
void stage_close(stage *s);

bool stage_reload(stage *s, sr_error *error);

/* Opens the window, which a wrong call therefore never sees. */
bool stage_show(stage *s, sr_error *error);

/* Until the window is closed. */
bool stage_loop(stage *s, const activity *doing, sr_error *error);

/* Runs the ticks that are due and sounds their cues. */
void stage_advance(stage *s, sr_run *run);

/* Paints a run, whose `ghost` may be NULL. One that `stands` is shown as its last tick left it. */
void stage_paint(stage *s, sr_run *run, sr_run *ghost, bool stands);

/* Seconds since the run on show was over. */
double stage_seconds_over(const stage *s);

/* The window's title: the game's, then this. */
void stage_set_title(stage *s, const char *format, ...) SR_PRINTF(2);

/* The value of an option, or NULL. */
const char *stage_option(const stage *s, const char *name, size_t index);

/* Says what has happened: `details` as a line of JSON under --json, else the text. Takes it. */
void stage_report(const stage *s, json_t *details, const char *format, ...) SR_PRINTF(3);

#endif
