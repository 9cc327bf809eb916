/* Frames the shot, and draws it from back to front. */
#include "draw.h"

#define SCENE_WIDTH 600.0f /* at least */
#define SCENE_HEIGHT 540.0f
#define WIDEST_ASPECT 2.6f
#define TALLEST_ASPECT 0.45f

#define FLOOR_Y 275.0f /* the lowest that a scene of SCENE_HEIGHT looks */
#define FIRST_ZOOM 0.9f
#define ZOOM_A_BOUNCE 0.03f
#define HOP_AIM 0.25f /* so high in the view that a hop hardly lifts the camera off its rest */
#define SKY_AIM 0.52f
#define REFRAME_SECONDS 1.0f

#define DRIFT_SECONDS 0.3f /* a ball that was cashed out coasts as far as it would fly in this */
#define BALLOON_SPEED 70.0f

/* Nothing that is seen changes the odds, so the scene may fill any screen. */
static sr_scene scene_for(const sr_screen *screen) {
    float aspect = (float)screen->width / (float)screen->height;
    aspect = fmaxf(TALLEST_ASPECT, fminf(aspect, WIDEST_ASPECT));
    sr_scene scene = {{SCENE_WIDTH, fmaxf(SCENE_HEIGHT, SCENE_WIDTH / aspect)}, {1, 1}};
    return sr_zoom_scene(scene, SR_ZOOM_WIDER_SCENE, SCENE_WIDTH / scene.size.y / aspect);
}

/* The run ends when the round is decided, and the balloons carry the ball off afterwards. */
static sr_vec carried_off(const lob_state *s, float age) {
    float coasted = real(s->x.velocity) * DRIFT_SECONDS * (1 - expf(-age / DRIFT_SECONDS));
    float risen = ease(0, 70, 0.6f, SR_EASE_OUT, age) + BALLOON_SPEED * fmaxf(age, 0);
    sr_vec way = {sr_fx_from_double(fmaxf(coasted, 0)), sr_fx_from_double(-risen)};
    sr_vec ball = sr_vec_add(lob_ball(s), way);
    sr_surface below = sr_terrain_surface(&lob_hills, s->plan.pits, s->plan.pit_count, ball.x);
    return sr_vec_make(ball.x, sr_fx_min(ball.y, below.y - SR_FX(LOB_BALL_RADIUS)));
}

/* A value that glides to wherever it is sent. A tween that is still all zeros starts there. */
static float glide(sr_tween *tween, float to, float seconds) {
    if (tween->seconds == 0) {
        *tween = (sr_tween){to, to, REFRAME_SECONDS, SR_EASE_SMOOTH, 0};
    }
    sr_tween_steer(tween, to, seconds);
    return sr_tween_value(*tween, seconds);
}

static void aim_camera(lob_view *view, lob_shot *shot, sr_scene scene) {
    const lob_state *s = shot->state;
    bool close_up = in_phase(shot, PHASE_CRUISE) || (s->cruised && in_phase(shot, PHASE_PAID));
    bool aloft = close_up || in_phase(shot, PHASE_ASCENT) || in_phase(shot, PHASE_PAID);
    float zoom = close_up ? 1 : FIRST_ZOOM - ZOOM_A_BOUNCE * (float)s->bounces;
    zoom = glide(&view->zoom, zoom, shot->seconds);
    float aim = glide(&view->aim, aloft ? SKY_AIM : HOP_AIM, shot->seconds);

    /* A tall screen gives a quarter of its spare height to the ground. */
    float floor_y = FLOOR_Y + (scene.size.y - SCENE_HEIGHT) / 4;
    const sr_camera_desc follow = {
        .scene = sr_zoom_scene(scene, SR_ZOOM_UNIFORM, zoom),
        .aim = {0.2f + (aim - HOP_AIM) / 2, aim},
        .lag_seconds = {0.16f, 0.12f},
        .max_lag = {scene.size.x * 0.25f, scene.size.y * 0.12f},
        .limits = {{0, SR_FX_MIN}, {0, sr_fx_from_double(floor_y)}},
    };
    sr_camera_follow(&view->camera, &follow, shot->ball, sr_frame_seconds(shot->frame));
    shot->camera = &view->camera;
    shot->horizon = scene.size.y - floor_y * follow.scene.scale.y;
}

void lob_draw(const void *previous, const void *current, sr_frame *frame) {
    const lob_state *was = previous;
    const lob_state *now = current;
    sr_scene scene = scene_for(sr_frame_screen(frame));
    lob_shot shot = {
        .frame = frame,
        .state = now,
        .view = scene.size,
        .seconds = (float)sr_frame_seconds(frame),
        .ball = sr_camera_blend(lob_ball(was), lob_ball(now), sr_frame_blend(frame)),
        .hawk = sr_frame_mix_vec(frame, was->hawk, now->hawk),
    };
    shot.phase_age = shot.seconds - (float)(now->phase.since_tick + 1) / LOB_RATE;
    if (in_phase(&shot, PHASE_PAID) && shot.phase_age > 0) {
        shot.ball = carried_off(now, shot.phase_age);
    }
    sr_frame_view(frame, scene.size.x, scene.size.y, INK);
    aim_camera(sr_frame_memory(frame), &shot, scene);

    lob_draw_scenery(&shot);
    lob_draw_course(&shot);
    lob_draw_nightfall(&shot);
    lob_draw_effects(&shot);
    lob_draw_actors(&shot);
    /* Before the first tick the host shows its title over the picture. */
    if (sr_ctx_tick(sr_frame_ctx(frame)) > 0) {
        lob_draw_hud(&shot);
    }
}
