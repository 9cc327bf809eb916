#include "mover.h"

#include "test.h"

SR_STRUCT(mover, (i32, x), (i32, ticks));

static void step(void *state, sr_ctx *ctx) {
    mover *m = state;
    m->x += sr_ctx_held(ctx, 0);
    sr_ctx_set_score(ctx, m->x);
    if (++m->ticks % 100 == 1) {
        sr_ctx_cue(ctx, 0, sr_vec_make(0, 0), 0);
    }
    if (m->ticks == MOVER_TICKS) {
        sr_ctx_end(ctx);
    }
}

static void draw(const void *before, const void *now, sr_frame *frame) {
    float from = (float)((const mover *)before)->x;
    float to = (float)((const mover *)now)->x;
    sr_draw_ghost(frame);
    sr_draw_circle(frame, from + (to - from) * sr_frame_blend(frame), 10, 5, 0xffffff);
}

const sr_game mover_game = {
    .name = "mover",
    .rules = 1,
    .rate = 60,
    .schema = SR_SCHEMA_OF(mover),
    .inputs = {{.name = "go"}},
    .cues = {{.name = "beat"}},
    .step = step,
    .draw = draw,
};

static sr_run *new_run(const sr_game *game) {
    sr_run *run = sr_run_create(&(sr_run_desc){.game = game}, NULL);
    assert_non_null(run);
    return run;
}

rig rig_open(const sr_game *game, sr_run_ahead_mode run_ahead) {
    rig r = {sr_play_create(&(sr_play_desc){.game = game, .run_ahead = run_ahead}, NULL),
             new_run(game), 0};
    assert_non_null(r.play);
    sr_play_show_title(r.play, r.run);
    return r;
}

void rig_close(rig *r) {
    sr_play_destroy(r->play);
    sr_run_destroy(r->run);
}

sr_press rig_press(rig *r, const char *code) {
    sr_press press = sr_play_press(r->play, r->now_ns, code);
    if (press == SR_PRESS_STARTS) {
        sr_run_destroy(r->run);
        r->run = new_run(&mover_game);
        sr_play_start(r->play, r->run, (sr_bytes){0}, r->now_ns);
    }
    if (press != SR_PRESS_TAKEN) {
        sr_controls_key(sr_play_controls(r->play), r->now_ns, code, true);
    }
    return press;
}

void rig_wait(rig *r, int64_t ms) {
    for (; ms > 0; ms -= 10) {
        r->now_ns += 10 * MS;
        sr_play_advance(r->play, r->now_ns);
    }
}

float circle_x(sr_bytes list) {
    sr_picture picture;
    sr_shape shape;
    assert_true(sr_picture_open(&picture, list));
    do {
        assert_true(sr_picture_next(&picture, &shape));
    } while (shape.kind != SR_SHAPE_CIRCLE);
    return shape.at.x;
}

float rig_shown_x(rig *r) {
    sr_play_picture picture;
    assert_true(sr_play_draw(r->play, 400, 20, &picture, NULL));
    return circle_x(picture.list);
}

sr_run *mover_whole_run(void) {
    sr_run *run = new_run(&mover_game);
    sr_run_input(run, SR_NOW, 0, 1);
    while (sr_run_step(run)) {
    }
    assert_true(sr_run_finish(run, NULL).size > 0);
    return run;
}
