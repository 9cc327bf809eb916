/* What playing and watching share: the window, the loaded game, its sound, and the frame loop. */
#ifndef APP_DESKTOP_STAGE_H
#define APP_DESKTOP_STAGE_H

#include "build/watch.h"
#include "desktop/devices.h"
#include "desktop/speaker.h"
#include "desktop/sprites.h"
#include "desktop/window.h"
#include "internal.h"
#include "loader/loader.h"

#include <jansson.h>
#include <samerun/play.h>

typedef struct stage {
    const char *path; /* of the game */
    json_t *call;     /* the options of `samerun play`, each a list of its values */
    window window;
    loaded_game *loaded;
    const sr_game *game;
    speaker *speaker;
    sprites sprites;
    sr_play *play;
    sr_match *match; /* that the play follows, or NULL */
    sr_bytes list;   /* on show */
    watch *watch;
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

/* Advances the play, and sounds the cues of its run. */
void stage_advance(stage *s, sr_run *run);

/* Paints the play, and its run's fields if they are asked for. */
void stage_paint(stage *s, sr_run *run);

/* Shows, hides or captures the mouse, as the picture of a live run asks. */
void stage_set_mouse(const stage *s);

pointer_space stage_pointer_space(const stage *s);

/* The window's title: the game's, then this. */
void stage_set_title(stage *s, const char *format, ...) SR_PRINTF(2);

/* The value of an option, or NULL. */
const char *stage_option(const stage *s, const char *name, size_t index);

/* Says what has happened: `details` as a line of JSON under --json, else the text. Takes it. */
void stage_report(const stage *s, json_t *details, const char *format, ...) SR_PRINTF(3);

#endif
