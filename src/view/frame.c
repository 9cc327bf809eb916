/* The game's side of a frame. It knows no runner, so that a module links none. */
#include "base/fail.h"
#include "view/frame_state.h"

#include <stdlib.h>

#define MAX_SCREEN_PX 1000000u

_Static_assert(sizeof(sr_smoothing) <= SR_SMOOTHING_BYTES, "it lives in view memory");

sr_frame *sr_frame_create(void) {
    return calloc(1, sizeof(sr_frame));
}

void sr_frame_destroy(sr_frame *frame) {
    if (frame) {
        sr_writer_free(&frame->reply);
        sr_stamps_free(&frame->stamps);
        free(frame);
    }
}

void sr_frame_view(sr_frame *frame, float width, float height, sr_color background) {
    frame->viewport =
        sr_viewport_fit(width, height, (float)frame->screen.width, (float)frame->screen.height);
    frame->background = background;
}

void sr_frame_mouse(sr_frame *frame, sr_mouse_mode mode) {
    frame->mouse = (uint32_t)mode <= SR_MOUSE_CAPTURED ? mode : SR_MOUSE_SHOWN;
}

const sr_viewport *sr_frame_viewport(const sr_frame *frame) {
    return &frame->viewport;
}

const sr_screen *sr_frame_screen(const sr_frame *frame) {
    return &frame->screen;
}

float sr_frame_blend(const sr_frame *frame) {
    return frame->screen.blend;
}

float sr_frame_mix(const sr_frame *frame, sr_fx previous, sr_fx current) {
    double from = sr_fx_to_double(previous);
    double speed = sr_fx_to_double(current) - from;
    double value = from + speed * frame->screen.blend;
    return (float)(frame->smoothing ? value + sr_smoothing_next(frame->smoothing, value, speed)
                                    : value);
}

sr_point sr_frame_mix_vec(const sr_frame *frame, sr_vec previous, sr_vec current) {
    float x = sr_frame_mix(frame, previous.x, current.x);
    return (sr_point){x, sr_frame_mix(frame, previous.y, current.y)};
}

double sr_frame_seconds(const sr_frame *frame) {
    const sr_ctx *ctx = frame->scene.ctx;
    double ticks = fmax(0, (double)sr_ctx_tick(ctx) - 1 + frame->screen.blend);
    return ticks / sr_ctx_rate(ctx) + frame->screen.after_seconds;
}

const sr_ctx *sr_frame_ctx(const sr_frame *frame) {
    return frame->scene.ctx;
}

void *sr_frame_memory(sr_frame *frame) {
    return frame->scene.view_memory;
}

int sr_frame_player(const sr_frame *frame) {
    return frame->player;
}

bool sr_frame_is_ghost(const sr_frame *frame) {
    return frame->screen.ghost;
}

/* Two cues of one tick differ in place or value, if they differ at all. */
static uint32_t effect_seed(const sr_cue *cue) {
    const uint64_t parts[] = {(uint64_t)cue->kind, (uint64_t)cue->at.x, (uint64_t)cue->at.y,
                              (uint64_t)cue->value, cue->tick};
    uint64_t seed = 0;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        seed = (seed ^ parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
        seed ^= seed >> 32;
    }
    return (uint32_t)seed;
}

bool sr_frame_effect(const sr_frame *frame, int index, sr_effect *effect) {
    const sr_guest_view *scene = &frame->scene;
    if (index < 0 || (uint32_t)index >= scene->cue_count) {
        return false;
    }
    uint32_t from_oldest = scene->cue_count - 1 - (uint32_t)index;
    const sr_cue *cue = &scene->cues[(scene->first_cue + from_oldest) % SR_RECENT_CUES];
    double age = sr_frame_seconds(frame) - (double)cue->tick / sr_ctx_rate(scene->ctx);
    *effect = (sr_effect){
        .kind = cue->kind,
        .at = cue->at,
        .value = cue->value,
        .age = (float)fmax(age, 0),
        .seed = effect_seed(cue),
    };
    return true;
}

static uint32_t get_screen_side(sr_reader *in) {
    uint32_t side = sr_get_u32(in);
    if (side == 0) {
        return 1;
    }
    return side < MAX_SCREEN_PX ? side : MAX_SCREEN_PX;
}

/* What the host of a match adds to a request. Later hosts may send more, which is skipped. */
static void read_match(sr_frame *frame, sr_reader in) {
    const sr_game *game = frame->scene.game;
    frame->player = sr_get_u8(&in) - 1;
    uint32_t rolled_back_ticks = sr_get_u32(&in);
    frame->smoothing = NULL;
    if (frame->player >= 0 && game->players > 1) {
        uint8_t *view_end = (uint8_t *)frame->scene.view_memory + game->view_bytes;
        frame->smoothing = (sr_smoothing *)(view_end - SR_SMOOTHING_BYTES);
        sr_smoothing_begin(frame->smoothing, sr_frame_seconds(frame) * game->rate, game->rate,
                           rolled_back_ticks);
    }
}

static bool read_request(sr_bytes request, sr_frame *frame) {
    sr_screen *screen = &frame->screen;
    sr_reader in = sr_reader_over(request);
    screen->size = sizeof *screen;
    screen->width = get_screen_side(&in);
    screen->height = get_screen_side(&in);
    screen->blend = sr_list_unit(sr_get_f32(&in));
    float after_seconds = sr_get_f32(&in);
    screen->after_seconds = sr_list_number_ok(after_seconds) ? fmaxf(after_seconds, 0) : 0;
    screen->ghost = sr_get_u8(&in) != 0;
    read_match(frame, in);
    return !in.failed;
}

static void write_header(const sr_frame *frame, uint8_t *header) {
    sr_writer out = sr_writer_over(header, SR_LIST_HEADER_BYTES);
    sr_put_u32(&out, SR_LIST_MAGIC);
    sr_put_u16(&out, SR_PICTURE_VERSION);
    sr_put_u16(&out,
               (frame->cut ? SR_LIST_CUT : 0) | (uint32_t)frame->mouse << SR_LIST_MOUSE_SHIFT);
    sr_put_u32(&out, frame->screen.width);
    sr_put_u32(&out, frame->screen.height);
    sr_put_f32(&out, frame->viewport.width);
    sr_put_f32(&out, frame->viewport.height);
    sr_put_f32(&out, frame->viewport.scale);
    sr_put_f32(&out, frame->viewport.left_px);
    sr_put_f32(&out, frame->viewport.top_px);
    sr_put_u32(&out, frame->background);
}

static bool draw_scene(sr_frame *frame, sr_guest *guest, sr_bytes request, sr_error *error) {
    if (!sr_guest_get_view(guest, &frame->scene)) {
        return sr_fail(error, SR_ERROR_INVALID, "a run cannot be drawn before it has started");
    }
    if (!read_request(request, frame)) {
        return sr_fail(error, SR_ERROR_INVALID, "the request to draw is cut short");
    }
    frame->depth = 0;
    frame->cut = false;
    sr_stamps_begin(&frame->stamps);
    frame->mouse = SR_MOUSE_SHOWN;
    sr_frame_view(frame, (float)frame->screen.width, (float)frame->screen.height, 0x000000);

    sr_put_u8(&frame->reply, SR_OK);
    sr_put_space(&frame->reply, SR_LIST_HEADER_BYTES);
    if (frame->scene.game->draw) {
        frame->scene.game->draw(frame->scene.previous, frame->scene.current, frame);
    }
    sr_stamps_finish(&frame->stamps, &frame->reply, 1 + SR_LIST_HEADER_BYTES);
    if (frame->reply.failed) {
        return sr_fail_memory(error);
    }
    write_header(frame, frame->reply.data + 1);
    return true;
}

sr_bytes sr_frame_serve(sr_frame *frame, sr_guest *guest, sr_bytes request) {
    sr_error error;
    sr_writer_clear(&frame->reply);
    if (!draw_scene(frame, guest, request, &error)) {
        sr_writer_clear(&frame->reply);
        sr_reply_put_error(&frame->reply, &error);
    }
    return sr_writer_bytes(&frame->reply);
}
