/* A module's answer to SR_OP_DRAW. */
#ifndef SR_VIEW_SERVE_H
#define SR_VIEW_SERVE_H

#include "game/guest.h"

#include <samerun/frame.h>

/* Draws the guest as the request asks. Returns the whole reply, with its status byte, which
 * lasts until the frame's next use. */
sr_bytes sr_frame_serve(sr_frame *frame, sr_guest *guest, sr_bytes request);

#endif
