/* The host's side of a frame: asks a run for its picture, wherever the game's code is. */
#ifndef SR_VIEW_FRAME_HOST_H
#define SR_VIEW_FRAME_HOST_H

#include <samerun/frame.h>

/* As sr_frame_draw, but of the instance as it stands, which may be a tick ahead of its run. */
sr_bytes sr_frame_draw_instance(sr_frame *frame, struct sr_run *run, const sr_screen *screen,
                                sr_error *error);

#endif
