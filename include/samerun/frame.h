/* A frame: what a game's `draw` can know, and how a host gets a picture of a run.
 *
 *     static void draw(const void *previous, const void *current, sr_frame *frame) {
 *         const flap *was = previous, *now = current;
 *         sr_frame_view(frame, 320, 240, 0x102030);
 *         sr_draw_circle(frame, 60, sr_frame_mix(frame, was->y, now->y), 8, 0xffcc00);
 *     }
 */
#ifndef SAMERUN_FRAME_H
#define SAMERUN_FRAME_H

#include <samerun/game.h>
#include <samerun/viewport.h>

SR_BEGIN_DECLS

/* 0xRRGGBB. The top byte is transparency, so that such a literal is opaque; see sr_color_alpha. */
typedef uint32_t sr_color;

/* What a host asks a picture for. */
typedef struct sr_screen {
    uint32_t size;          /* sizeof(sr_screen); 0 is taken as its size in release 1.0 */
    uint32_t width, height; /* in pixels */
    float blend;            /* see sr_clock_blend; 1 shows the present state */
    float after_seconds;    /* since the run was over, so that its last effects play out */
    bool ghost;             /* for another run's sr_draw_ghost */
} sr_screen;

/* A cue of the recent past. Draw its particles as a function of `age`, and they need no memory and
 * follow every pause and change of speed. */
typedef struct sr_effect {
    int32_t kind; /* index in sr_game.cues */
    sr_vec at;
    int64_t value;
    float age;     /* in seconds of game time */
    uint32_t seed; /* the same in every frame; for sr_draw_noise */
} sr_effect;

typedef enum sr_mouse_mode {
    SR_MOUSE_SHOWN = 0,
    SR_MOUSE_HIDDEN = 1,  /* the game draws its own cursor, or needs none */
    SR_MOUSE_CAPTURED = 2 /* from the next click on, raw input gets its motion and no position */
} sr_mouse_mode;

/* ---- For `draw` ---- */

/* Names the view: (0, 0) to (width, height) is then fitted to the screen, cleared to `background`
 * and clipped. Without this call the view is the screen in pixels, on black. */
SR_API void sr_frame_view(sr_frame *frame, float width, float height, sr_color background);

/* What hosts do with the mouse while this picture is on show in a run that is being played. */
SR_API void sr_frame_mouse(sr_frame *frame, sr_mouse_mode mode);

/* Loops a WAV or Ogg Vorbis file of sr_game.assets for as long as each frame asks for it, at a
 * `volume` from 0 to 1. It counts as started at `start_tick`, and so follows pauses and seeks. */
SR_API void sr_frame_music(sr_frame *frame, const char *asset, uint32_t start_tick, float volume);

/* Where the view lies on the screen; a pixel is 1 / scale units. */
SR_API const sr_viewport *sr_frame_viewport(const sr_frame *frame);
SR_API const sr_screen *sr_frame_screen(const sr_frame *frame);

/* How far the picture is from the previous state to the current one, from 0 to 1. */
SR_API float sr_frame_blend(const sr_frame *frame);

/* A value or a position of the two states, blended. In a match they also smooth corrections: what a
 * rollback has moved glides to its new place, if `draw` blends things in a steady order. */
SR_API float sr_frame_mix(const sr_frame *frame, sr_fx previous, sr_fx current);
SR_API sr_point sr_frame_mix_vec(const sr_frame *frame, sr_vec previous, sr_vec current);

/* The game time that the picture shows. It goes on after the run's end. */
SR_API double sr_frame_seconds(const sr_frame *frame);

/* The run's score, parameters, seed and last inputs. */
SR_API const sr_ctx *sr_frame_ctx(const sr_frame *frame);

/* sr_game.view_bytes that start as zeros and last between frames. They are no part of the run, and
 * are not rewound by a seek. */
SR_API void *sr_frame_memory(sr_frame *frame);

/* The player whose screen this is in a match; -1 for a spectator, and outside matches. */
SR_API int sr_frame_player(const sr_frame *frame);

/* Whether this run is being drawn as a ghost: see sr_draw_ghost. */
SR_API bool sr_frame_is_ghost(const sr_frame *frame);

/* The last 512 cues, the newest at index 0. Returns false past the oldest:
 *     for (int i = 0; sr_frame_effect(frame, i, &effect) && effect.age < 1; i++) */
SR_API bool sr_frame_effect(const sr_frame *frame, int index, sr_effect *effect);

/* ---- For hosts ---- */

struct sr_run;

/* Returns NULL when out of memory. One frame serves any runs, one at a time. */
SR_API sr_frame *sr_frame_create(void);
SR_API void sr_frame_destroy(sr_frame *frame);

/* Draws a run and returns its draw list (see picture.h), which lasts until the frame's next use. A
 * game without `draw` gives an empty picture. The size is 0 on failure. */
SR_API sr_bytes sr_frame_draw(sr_frame *frame, struct sr_run *run, const sr_screen *screen,
                              sr_error *error);

SR_END_DECLS

#endif
