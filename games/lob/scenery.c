/* The sky, and the layers behind the hills. Night falls as the multiplier climbs. */
#include "draw.h"

enum {
    STARS = 70,
    STAR_SEED = 7
};
enum {
    DAY_SKY = 0x2f8fe8,
    DAY_HAZE = 0xe2f3f5,
    DUSK_SKY = 0x5648c8,
    DUSK_HAZE = 0xffa866,
    NIGHT_SKY = 0x070a30,
    NIGHT_HAZE = 0x6a4cc0,
    NIGHT_SHADE = 0x14105c
};

/* A layer that stands on the horizon. The nearer it is, the faster it sinks as the camera climbs.
 */
typedef struct backdrop {
    sr_parallax layer;
    float bottom;   /* from the horizon, while the camera rests */
    sr_color floor; /* the colour of its bottom edge, which goes on below */
} backdrop;

static const sr_parallax_art mountain_tiles[] = {{"mountains.png", .size = {960, 360}}};
static const sr_parallax_art wood_tiles[] = {{"woods1.png", .size = {480, 300}},
                                             {"woods2.png", .size = {480, 300}}};
static const sr_parallax_art cloud_tiles[] = {{"clouds.png", .size = {1100, 320}}};

/* The volcano is narrower than its tiles, and stands on them; the castle is stitched in. */
static const backdrop mountains = {
    {mountain_tiles, 1, {"volcano.png", .size = {420, 360}}, SR_FX(620), SR_FX(0.1)},
    200,
    0x98aec0};
static const backdrop woods = {
    {wood_tiles, 2, {"castle.png", .size = {480, 300}}, SR_FX(200), SR_FX(0.35)}, 185, 0x4f9a88};

/* 0 until the cruise, 1 at dusk, about ×10, and 2 at night, about ×30. */
static float lateness(const lob_shot *shot) {
    const lob_state *s = shot->state;
    return s->cruised ? logf(real(s->multiplier) / real(s->plan.prizes[LOB_PADS - 1])) / 1.2f : 0;
}

static sr_color by_hour(sr_color day, sr_color dusk, sr_color night, float late) {
    return late < 1 ? sr_color_mix(day, dusk, late) : sr_color_mix(dusk, night, late - 1);
}

/* How far the hills have sunk in the view since the camera left its rest. */
static float climb(const lob_shot *shot) {
    return sr_camera_to_view(shot->camera, sr_vec_make(0, 0)).y - shot->horizon;
}

static void draw_orb(sr_frame *frame, float x, float y, float radius, sr_color color) {
    sr_draw_radial(frame, x, y, 4 * radius, sr_color_alpha(color, 0.6f), sr_color_alpha(color, 0));
    sr_draw_circle(frame, x, y, radius, color);
}

static void draw_sky(const lob_shot *shot, float late) {
    sr_frame *frame = shot->frame;
    sr_color haze = by_hour(DAY_HAZE, DUSK_HAZE, NIGHT_HAZE, late);
    float skyline = shot->horizon + climb(shot) * 0.2f;
    sr_draw_rect(frame, 0, 0, shot->view.x, shot->view.y, haze);
    sr_draw_gradient(frame, 0, 0, shot->view.x, skyline,
                     by_hour(DAY_SKY, DUSK_SKY, NIGHT_SKY, late), haze);
    for (int i = 0; late > 0.7f && i < STARS; i++) {
        float twinkle = 0.7f + 0.3f * sinf(shot->seconds * 3 + (float)i);
        float depth = sr_draw_noise(STAR_SEED, 2 * i);
        sr_draw_circle(frame, sr_draw_noise(STAR_SEED, 2 * i + 1) * shot->view.x, depth * skyline,
                       2 - depth, sr_color_alpha(CREAM, fminf(late - 0.7f, 1) * twinkle));
    }
    float sun_y = skyline - 200 + late * 150;
    float moon_y = ease(shot->view.y + 200, skyline * 0.3f, 1.6f, SR_EASE_OUT, late - 1.7f);
    draw_orb(frame, shot->view.x * 0.8f, sun_y, 36, sr_color_mix(CREAM, 0xffe070, late));
    draw_orb(frame, shot->view.x * 0.84f, moon_y, 26, 0xffffff);
}

static void draw_backdrop(const lob_shot *shot, const backdrop *back, const sr_camera *camera) {
    float sunk = climb(shot) * (real(back->layer.speed) + 0.2f);
    float bottom = shot->horizon + back->bottom * camera->scene.scale.y + sunk;
    sr_draw_rect(shot->frame, 0, bottom - 2, shot->view.x, shot->view.y, back->floor);
    sr_parallax_draw(shot->frame, &back->layer, camera, bottom);
}

static void draw_clouds(const lob_shot *shot, sr_fx speed, float bottom, float alpha) {
    sr_fx wind = sr_fx_from_double(-14 * shot->seconds);
    const sr_parallax clouds = {cloud_tiles, 1, .anchor = wind, .speed = speed};
    sr_draw_push(shot->frame);
    sr_draw_alpha(shot->frame, alpha);
    sr_parallax_draw(shot->frame, &clouds, shot->camera, bottom);
    sr_draw_pop(shot->frame);
}

void lob_draw_scenery(const lob_shot *shot) {
    float late = lateness(shot);
    float daylight = 1 - 0.35f * fminf(late, 2);
    draw_sky(shot, late);
    draw_clouds(shot, SR_FX(0.05), shot->horizon - 20 + climb(shot) * 0.2f, 0.45f * daylight);

    /* Things as far away as mountains keep their height when the camera pulls back. */
    sr_camera distant = *shot->camera;
    distant.scene =
        sr_zoom_scene((sr_scene){shot->view, {1, 1}}, SR_ZOOM_X_ONLY, shot->camera->scene.scale.x);
    draw_backdrop(shot, &mountains, &distant);
    draw_backdrop(shot, &woods, shot->camera);
    float cruise_height = sr_camera_to_view(shot->camera, sr_vec_make(0, SR_FX(-640))).y;
    draw_clouds(shot, SR_FX_ONE, cruise_height, 0.92f * daylight);
}

void lob_draw_nightfall(const lob_shot *shot) {
    float darkness = ease(0, 0.62f, 2.2f, SR_EASE_IN, lateness(shot));
    if (darkness > 0) {
        sr_draw_gradient(shot->frame, 0, 0, shot->view.x, shot->view.y,
                         sr_color_alpha(NIGHT_SHADE, 0), sr_color_alpha(NIGHT_SHADE, darkness));
    }
}
