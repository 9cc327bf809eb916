/* The inside of a frame. */
#ifndef SR_VIEW_FRAME_STATE_H
#define SR_VIEW_FRAME_STATE_H

#include "view/list.h"
#include "view/serve.h"

/* A request to draw: width and height as u32, blend and after_seconds as f32, and a ghost byte. */
#define SR_DRAW_REQUEST_BYTES 17

struct sr_frame {
    sr_writer reply; /* a status byte, then the list */
    sr_sight scene;
    sr_screen screen;
    sr_viewport viewport;
    sr_color background;
    uint32_t depth; /* of pushes. Past SR_MAX_DRAW_DEPTH nothing is written */
    bool cut;
};

#endif
