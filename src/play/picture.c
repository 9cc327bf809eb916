/* Which moment of the run is drawn. */
#include "base/fail.h"
#include "play/play.h"
#include "run/ahead.h"
#include "view/frame_host.h"

/* The last effects have played out by then, and the picture is left as it is. */
#define MAX_AFTER_SECONDS 10

bool sr_play_needs_drawing(const sr_play *play) {
    return play->stale || play->phase == SR_PLAY_PLAYING ||
           (play->phase >= SR_PLAY_ENDING && play->after_seconds < MAX_AFTER_SECONDS);
}

/* A play that runs ahead, but could not in this frame, shows the present: blending towards it would
 * take the picture a tick back. */
static float blend_of(const sr_play *play, sr_run *run) {
    bool moves = play->phase == SR_PLAY_PLAYING && !sr_play_is_seeking(play);
    bool blends = sr_run_is_ahead(run) || (moves && !sr_play_wants_run_ahead(play));
    return blends ? sr_clock_blend(sr_run_clock(run)) : 1;
}

bool sr_play_draw(sr_play *play, uint32_t width_px, uint32_t height_px, sr_play_picture *picture,
                  sr_error *error) {
    *picture = (sr_play_picture){0};
    sr_run *run = sr_play_run(play);
    if (!run) {
        return sr_fail(error, SR_ERROR_INVALID, "the play has no run to draw");
    }
    sr_screen screen = {.size = sizeof screen,
                        .width = width_px,
                        .height = height_px,
                        .blend = blend_of(play, run),
                        .after_seconds = (float)play->after_seconds};
    play->stale = false;
    picture->list = sr_frame_draw_instance(play->frame, run, &screen, error);
    if (picture->list.size == 0) {
        return false;
    }
    uint32_t shown_tick = sr_run_tick(run) + sr_run_is_ahead(run);
    picture->ghost =
        sr_ghost_draw(&play->ghost, play->desc.game, picture->list, shown_tick, screen);
    return true;
}
