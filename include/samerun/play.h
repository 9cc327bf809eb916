/* Everything between a host's events and its picture: title, play, pause and result, the clock, the
 * controls, a ghost, and a viewer's seeking. It knows nothing of windows or pages.
 *
 *     sr_play *play = sr_play_create(&(sr_play_desc){.game = &game}, &error);
 *     sr_play_show_title(play, run);
 *     each press:  switch (sr_play_press(play, time_ns, "Space")) { … }
 *                  then hand the event to sr_play_controls(play)
 *     each frame:  sr_play_advance(play, now_ns);
 *                  sr_play_draw(play, width_px, height_px, &picture, &error);
 *
 * A play borrows its run, which must last until it is given another or is destroyed. Times are as
 * for sr_clock, and one that is earlier than the last is taken as the last. */
#ifndef SAMERUN_PLAY_H
#define SAMERUN_PLAY_H

#include <samerun/controls.h>
#include <samerun/match.h>

SR_BEGIN_DECLS

typedef struct sr_play sr_play;

typedef enum sr_play_state {
    SR_PLAY_TITLE = 0,
    SR_PLAY_PLAYING = 1,
    SR_PLAY_PAUSED = 2,
    /* A live run is over: finish it. For a moment the player sees how it ended, and a late press
     * does not start another. */
    SR_PLAY_ENDING = 3,
    SR_PLAY_OVER = 4
} sr_play_state;

/* Whether the picture blends towards the coming tick, run early with the inputs known so far. That
 * shows a press one tick sooner, and changes neither the replay nor the cues. */
typedef enum sr_run_ahead_mode {
    /* From 30 ticks a second. In a slower game a wrong guess would stay long enough to be seen. */
    SR_RUN_AHEAD_DEFAULT = 0,
    SR_RUN_AHEAD_ON = 1, /* at any rate, but only while snapshots are cheap, as by default */
    SR_RUN_AHEAD_OFF = 2
} sr_run_ahead_mode;

typedef struct sr_play_desc {
    uint32_t size;       /* sizeof(sr_play_desc), or 0 */
    const sr_game *game; /* must outlive the play */
    sr_run_ahead_mode run_ahead;

    /* For a host whose runs are in another process or frame. It gives NULL for each run, gets the
     * inputs here, and calls sr_play_end. */
    sr_controls_sink sink;
    void *user;
} sr_play_desc;

/* What is left for the host to do about a press. */
typedef enum sr_press {
    SR_PRESS_PASSES = 0, /* hand it to the controls */
    SR_PRESS_TAKEN = 1,  /* nothing: it has paused or resumed */
    SR_PRESS_STARTS = 2  /* call sr_play_start with a new run, then hand it to the controls */
} sr_press;

/* Draw lists, which last until the next sr_play_draw. */
typedef struct sr_play_picture {
    sr_bytes list;
    sr_bytes ghost; /* for the list's SR_SHAPE_GHOST; empty if there is none */
} sr_play_picture;

/* Starts at the title. Fails for a game whose inputs name an unknown control. */
SR_API sr_play *sr_play_create(const sr_play_desc *desc, sr_error *error);
SR_API void sr_play_destroy(sr_play *play);

/* ---- What is on show ---- */

/* Shows a live run that has not begun, behind the title. */
SR_API void sr_play_show_title(sr_play *play, sr_run *run);

/* Starts a live run. `ghost` is a replay to draw beside it, or empty; it is copied, and one that
 * does not open is left out. */
SR_API void sr_play_start(sr_play *play, sr_run *run, sr_bytes ghost, int64_t now_ns);

/* Steps a new live run with the inputs of a replay, which may be of an older build of the game, and
 * plays on from there with every input at rest. */
SR_API bool sr_play_take_over(sr_play *play, sr_run *run, sr_bytes replay, int64_t now_ns,
                              sr_error *error);

/* Shows a playback, paused. Its phases are only playing, paused and over. */
SR_API void sr_play_watch(sr_play *play, sr_run *playback, int64_t now_ns);

/* Shows an online match, and those that follow it in its room. The play advances it and feeds it
 * the controls; the host carries its messages. The lobby is the title, over `backdrop`, a live run
 * that has not begun. There SR_PRESS_STARTS asks for sr_match_set_ready. Nothing pauses a match. */
SR_API void sr_play_follow(sr_play *play, sr_match *match, sr_run *backdrop);

/* ---- Events ---- */

/* The controls that feed the live run while it plays. */
SR_API sr_controls *sr_play_controls(sr_play *play);

/* Call first for each press of a key, by its W3C code, and for "Pointer", "PadA" and "PadStart".
 * Space, Enter, Pointer and PadA start a run or resume it. Pause pauses and resumes, as do Escape
 * and PadStart unless the game has raw input. A playback takes no presses. */
SR_API sr_press sr_play_press(sr_play *play, int64_t time_ns, const char *control);

/* Each does nothing in a phase where it has no meaning. Pausing lets go of every control. A
 * playback that is over resumes from its start, with all its cues. */
SR_API void sr_play_pause(sr_play *play, int64_t now_ns);
SR_API void sr_play_resume(sr_play *play, int64_t now_ns);

/* Sets the speed of this run and of later ones; see sr_clock_set_speed. */
SR_API void sr_play_set_speed(sr_play *play, int64_t now_ns, uint32_t percent);

/* Says that a run which is elsewhere is over. */
SR_API void sr_play_end(sr_play *play, int64_t now_ns);

/* Sends a playback towards a tick, or to its end. Each sr_play_advance goes a short way, so call
 * that again while sr_play_is_seeking and the frame has time left. */
SR_API void sr_play_seek(sr_play *play, int64_t now_ns, uint32_t tick);

/* ---- Each frame ---- */

/* Runs the ticks that are due, and returns how many. A run that fails is over; see sr_run_error. */
SR_API uint32_t sr_play_advance(sr_play *play, int64_t now_ns);

/* Whether the picture may differ from the last one of the same size. */
SR_API bool sr_play_needs_drawing(const sr_play *play);

SR_API bool sr_play_draw(sr_play *play, uint32_t width_px, uint32_t height_px,
                         sr_play_picture *picture, sr_error *error);

/* ---- Looking ---- */

SR_API sr_play_state sr_play_phase(const sr_play *play);
SR_API sr_run *sr_play_run(const sr_play *play); /* the one on show */
SR_API uint32_t sr_play_speed(const sr_play *play);
SR_API bool sr_play_is_seeking(const sr_play *play);

/* The tick at which the run is, or to which it is seeking. */
SR_API uint32_t sr_play_tick(const sr_play *play);

SR_END_DECLS

#endif
