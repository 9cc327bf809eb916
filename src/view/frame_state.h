/* The inside of a frame. */
#ifndef SR_VIEW_FRAME_STATE_H
#define SR_VIEW_FRAME_STATE_H

#include "view/list.h"
#include "view/serve.h"
#include "view/smooth.h"
#include "view/stamps.h"

/* A request to draw: width and height as u32, blend and after_seconds as f32, and a ghost byte. In
 * a match there follow a byte of its player plus 1, and a u32 of the ticks rolled back so far. */
#define SR_DRAW_REQUEST_BYTES 22

struct sr_frame {
    sr_writer reply; /* a status byte, then the list */
    sr_guest_view scene;
    sr_screen screen;
    sr_viewport viewport;
    sr_color background;
    uint32_t depth; /* of pushes. Past SR_MAX_DRAW_DEPTH nothing is written */
    sr_mouse_mode mouse;
    bool cut;
    sr_stamps stamps;
    int player;              /* see sr_frame_player */
    sr_smoothing *smoothing; /* NULL outside a match */
};

/* Whether that many bytes may be written. The first that don't fit cut the list. */
static inline bool sr_frame_has_room(sr_frame *frame, size_t size) {
    if (frame->cut || frame->depth > SR_MAX_DRAW_DEPTH) {
        return false;
    }
    frame->cut = frame->reply.size + frame->stamps.aside.size + size > SR_MAX_DRAW_BYTES;
    return !frame->cut;
}

/* Writes all of a command but its tail of `tail_bytes`. Returns false if it is left out. */
static inline bool sr_frame_put_head(sr_frame *frame, const sr_list_command *head,
                                     size_t tail_bytes) {
    const sr_list_layout *layout = &sr_list_layouts[head->op];
    size_t size = 1 + 4 * (size_t)(layout->numbers + layout->words) + tail_bytes;
    if (!sr_list_numbers_ok(layout, head->numbers) || !sr_frame_has_room(frame, size)) {
        return false;
    }
    sr_put_u8(&frame->reply, (uint32_t)head->op);
    for (int i = 0; i < layout->numbers; i++) {
        sr_put_f32(&frame->reply, head->numbers[i]);
    }
    for (int i = 0; i < layout->words; i++) {
        sr_put_u32(&frame->reply, head->words[i]);
    }
    return true;
}

#endif
