/* The picture of a window or a texture, which is painted only when someone looks at it.
 *
 * A canvas is either pixels, or a list of render commands with the canvases that they read. One
 * that has more than one holder never changes its picture, so drawing takes a holder's pointer and
 * may replace it. A verifier never looks, and so paints only what a later frame builds on. What is
 * painted when depends on the program alone, so the heap is the same wherever the run is played. */
#ifndef SR_SDL2_CANVAS_H
#define SR_SDL2_CANVAS_H

#include "SDL_internal.h"

#include "render/SDL_sysrender.h"

#include <SDL.h>
#include <samerun/draw.h>

typedef struct sr_canvas sr_canvas;

/* A drawing command of SDL's software renderer, and the state under which it runs. */
typedef struct sr_stroke {
    SDL_RenderCommand command;
    SDL_Rect viewport;
    SDL_Rect clip; /* within the viewport */
    sr_canvas *texture;
    SDL_ScaleMode scale_mode;
} sr_stroke;

/* Transparent black. Returns NULL when out of memory, as the others return false. */
sr_canvas *sr_canvas_create(int width, int height, Uint32 format);

sr_canvas *sr_canvas_hold(sr_canvas *canvas);
void sr_canvas_release(sr_canvas *canvas);

SDL_Point sr_canvas_size(const sr_canvas *canvas);

bool sr_canvas_clear(sr_canvas **holder, SDL_Color color);
bool sr_canvas_add(sr_canvas **holder, const sr_stroke *stroke, sr_bytes vertices);
bool sr_canvas_update(sr_canvas **holder, const SDL_Rect *rect, const void *pixels, int pitch);

/* Paints it now. The surface belongs to the canvas. */
SDL_Surface *sr_canvas_paint(sr_canvas *canvas);

/* Call it for each frame that is presented. Paints what this one takes from earlier ones, which
 * would otherwise pile up, and be painted again for every picture. */
void sr_canvas_end_frame(sr_canvas *presented);

/* Names the frame's view and fills it. */
void sr_canvas_draw(sr_canvas *canvas, sr_frame *frame);

#endif
