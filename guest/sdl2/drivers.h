/* What Samerun's SDL2 drivers and the descriptor around the program (program.c) ask of each other.
 */
#ifndef SR_SDL2_DRIVERS_H
#define SR_SDL2_DRIVERS_H

#include "canvas.h"

#include <samerun/raw.h>

/* ---- program.c ---- */

uint32_t sr_sdl_rate(void);

/* When a tick begins, on the fibers' clock. */
uint64_t sr_sdl_tick_ns(uint64_t tick);

/* For whatever reads input: waits for the first tick, if the run has not begun. */
void sr_sdl_await_first_tick(void);

/* Shows a line of text over the picture for a while. */
void sr_sdl_notify(const char *text);

/* ---- video.c ---- */

/* Shows the canvas from now on, and holds the program to one frame a tick. */
void sr_sdl_present(sr_canvas *canvas, bool vsync);

/* Returns the size of the view. */
SDL_Point sr_sdl_draw_window(sr_frame *frame);

/* ---- events.c ---- */

/* Keeps a tick's events until the program asks for them. */
void sr_sdl_take_inputs(const sr_inputs *inputs);

/* Hands SDL what has been kept. */
void sr_sdl_pump_events(SDL_Window *window);

/* ---- mouse.c ---- */

void sr_sdl_init_mouse(void);
void sr_sdl_draw_cursor(sr_frame *frame);

/* ---- joystick.c ---- */

void sr_sdl_prepare_joystick(void);
void sr_sdl_queue_pad_event(const sr_raw_event *event);

/* ---- audio.c ---- */

/* Gives the run the sound that played between two times. */
void sr_sdl_send_sound(sr_ctx *ctx, uint64_t from_ns, uint64_t until_ns);

/* Whether the caller is filling a buffer for a device that no host listens to. */
bool sr_sdl_fills_unheard_buffer(void);

/* ---- mixer.c ---- */

/* False where SDL2_mixer's samples can reach neither a speaker nor the program. */
bool sr_sdl_mix_is_needed(void);

/* ---- posix.c ---- */

void sr_sdl_make_home(void);

/* ---- A queue of raw events. All zeros is an empty one; when it is full, the oldest gives way.
 * ---- */

#define SR_SDL_QUEUE_EVENTS 1024

typedef struct sr_sdl_queue {
    uint32_t added, taken;
    sr_raw_event events[SR_SDL_QUEUE_EVENTS];
} sr_sdl_queue;

void sr_sdl_queue_add(sr_sdl_queue *queue, const sr_raw_event *event);
bool sr_sdl_queue_take(sr_sdl_queue *queue, sr_raw_event *event);

#endif
