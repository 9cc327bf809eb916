#include "view/frame_host.h"

#include "base/sized.h"
#include "run/run.h"
#include "view/frame_state.h"

/* A door's answer lasts only until the run's next tick, so the frame keeps a copy. */
static bool draw_through_door(sr_frame *frame, struct sr_run *run, sr_bytes request, sr_bytes *list,
                              sr_error *error) {
    sr_bytes answer;
    if (!sr_run_call(run, SR_OP_DRAW, request, &answer, error)) {
        return false;
    }
    sr_picture picture;
    if (answer.size > SR_MAX_DRAW_BYTES || !sr_picture_open(&picture, answer)) {
        return sr_fail(error, SR_ERROR_BAD_GAME,
                       "the game's picture is not a draw list of version %d; build the game again",
                       SR_PICTURE_VERSION);
    }
    sr_writer_clear(&frame->reply);
    sr_put_raw(&frame->reply, answer.data, answer.size);
    *list = sr_writer_bytes(&frame->reply);
    return !frame->reply.failed || sr_fail_memory(error);
}

sr_bytes sr_frame_draw_instance(sr_frame *frame, struct sr_run *run, const sr_screen *screen,
                                sr_error *error) {
    uint8_t space[SR_DRAW_REQUEST_BYTES];
    sr_writer request = sr_writer_over(space, sizeof space);
    sr_put_u32(&request, screen->width);
    sr_put_u32(&request, screen->height);
    sr_put_f32(&request, screen->blend);
    sr_put_f32(&request, screen->after_seconds);
    sr_put_u8(&request, screen->ghost);
    if (run->seat.is_shared) {
        sr_put_u8(&request, (uint32_t)(run->seat.player + 1));
        sr_put_u32(&request, run->seat.rolled_back_ticks);
    }

    sr_bytes list;
    bool drawn;
    sr_guest *guest = sr_run_local_guest(run);
    if (guest) {
        list = sr_frame_serve(frame, guest, sr_writer_bytes(&request));
        drawn = sr_reply_open(&list, error);
    } else {
        drawn = draw_through_door(frame, run, sr_writer_bytes(&request), &list, error);
    }
    return drawn ? list : (sr_bytes){NULL, 0};
}

sr_bytes sr_frame_draw(sr_frame *frame, struct sr_run *run, const sr_screen *screen,
                       sr_error *error) {
    sr_screen own;
    if (!sr_sized_copy(&own, sizeof own, sizeof own, screen, error)) {
        return (sr_bytes){NULL, 0};
    }
    sr_run_fall_back(run);
    return sr_frame_draw_instance(frame, run, &own, error);
}
