/* The ball, the hawk and the cannon, each a small tree of sprites. */
#include "draw.h"

#include <string.h>

#define BARREL_ANGLE (-1.0f)
#define BARREL_REACH 88.0f /* from its pivot to the ball in its mouth */
#define HAWK_DIVING 0.5f
#define HAWK_GLIDING 0.15f
#define HAWK_CLIMBING (-0.5f)
#define SINK_DEPTH 175.0f
#define TRAIL_DOTS 9

static const sr_point centre = {0.5f, 0.5f};
static const sr_point ball_size = {44, 44};

#if SR_DEV
/* The x-ray cheat shows the plan, and the chain that places the ball. */
static void draw_x_ray(const lob_shot *shot, const sr_node *ball) {
    char chain[512];
    sr_node_describe(ball, chain, sizeof chain);
    float y = 130;
    sr_draw_text(shot->frame, 16, y, 15, SR_ALIGN_LEFT, INK, "crash point ×%.2f",
                 sr_fx_to_double(shot->state->plan.crash_point));
    for (const char *line = chain; *line != '\0';) {
        int length = (int)strcspn(line, "\n");
        y += 20;
        sr_draw_text(shot->frame, 16, y, 15, SR_ALIGN_LEFT, INK, "%.*s", length, line);
        line += length + (line[length] == '\n');
    }
}
#endif

/* Dots on the arc that the ball has just flown. */
static void draw_trail(const lob_shot *shot) {
    const lob_state *s = shot->state;
    sr_node ball = sr_camera_node(shot->camera, "trail", shot->ball);
    float gravity = in_phase(shot, PHASE_CRUISE) ? 0 : real(LOB_GRAVITY);
    float falling = in_phase(shot, PHASE_CRUISE) ? 0 : real(s->y.velocity);
    sr_node_enter(shot->frame, &ball);
    for (int dot = 1; dot <= TRAIL_DOTS && (float)dot * 0.022f < shot->phase_age; dot++) {
        float ago = (float)dot * 0.022f;
        float left = 1 - (float)dot / (TRAIL_DOTS + 1);
        sr_draw_circle(shot->frame, -real(s->x.velocity) * ago, (gravity * ago / 2 - falling) * ago,
                       15 * left, sr_color_alpha(CREAM, 0.5f * left));
    }
    sr_draw_pop(shot->frame);
}

static void draw_balloons(const lob_shot *shot, const sr_node *ball) {
    sr_node bunch = sr_node_sprite("balloons.png", ball, (sr_point){100, 130}, (sr_point){0.5f, 1});
    float grown = ease(0, 1, 0.35f, SR_EASE_BACK, shot->phase_age);
    bunch.position.y = 2 - LOB_BALL_RADIUS;
    bunch.scale = (sr_point){grown, grown};
    bunch.rotation =
        ease(-0.7f, 0, 2, SR_EASE_SPRING, shot->phase_age) + 0.06f * sinf(shot->seconds * 2);
    sr_node_draw(shot->frame, &bunch);
}

static void draw_ball(const lob_shot *shot) {
    const lob_state *s = shot->state;
    sr_node place = sr_camera_node(shot->camera, "ball", shot->ball);

    /* The ball squashes against its foot but spins about its middle, so one node wraps another. */
    sr_node foot = sr_node_make("foot", &place, (sr_point){0, LOB_BALL_RADIUS});
    sr_node middle = sr_node_make("middle", &foot, (sr_point){0, -LOB_BALL_RADIUS});
    if (s->bounces > 0 && s->phase.state <= PHASE_ASCENT) {
        float squash = ease(0.3f, 0, 0.5f, SR_EASE_SPRING, shot->phase_age);
        foot.scale = (sr_point){1 + squash, 1 - squash};
    }
    lob_kite kite;
    if (in_phase(shot, PHASE_SUNK) && shot->phase_age > 0) {
        kite = lob_kite_at(&s->plan.pits[s->bounces]);
        foot.mask = kite.points;
        foot.mask_count = KITE_POINTS;
        middle.position.y += ease(0, SINK_DEPTH, 0.9f, SR_EASE_OUT, shot->phase_age);
    }
    if (in_phase(shot, PHASE_PAID)) {
        draw_balloons(shot, &place);
    }
    bool lost = in_phase(shot, PHASE_FALL) || in_phase(shot, PHASE_SUNK);
    bool afraid = lost || in_phase(shot, PHASE_CRUISE);
    sr_node skin = sr_node_sprite("ball.png", &middle, ball_size, centre);
    sr_node face = sr_node_sprite(afraid ? "fright.png" : "face.png", &middle, ball_size, centre);
    skin.rotation = real(shot->ball.x - lob_muzzle.x) / 70;
    face.rotation = in_phase(shot, PHASE_FALL) ? shot->phase_age * 14 : 0;
    sr_node_draw(shot->frame, &skin);
    sr_node_draw(shot->frame, &face);
#if SR_DEV
    if (s->x_ray) {
        draw_x_ray(shot, &skin);
    }
#endif
}

static void draw_hawk(const lob_shot *shot) {
    sr_node ball = sr_camera_node(shot->camera, "ball", shot->ball);
    sr_node hawk = sr_node_sprite("hawk.png", &ball, (sr_point){130, 56}, (sr_point){0.8f, 0.75f});
    hawk.position = shot->hawk;
    hawk.rotation = in_phase(shot, PHASE_SUNK) ? HAWK_CLIMBING : HAWK_GLIDING;
    if (in_phase(shot, PHASE_FALL)) {
        hawk.rotation = ease(HAWK_DIVING, HAWK_CLIMBING, 0.4f, SR_EASE_OUT, shot->phase_age);
    } else if (in_phase(shot, PHASE_SUNK)) {
        hawk.position.y -= ease(0, shot->view.y, 1.5f, SR_EASE_LINEAR, shot->phase_age);
    } else if (in_phase(shot, PHASE_PAID)) {
        hawk.position.x -= ease(0, 2 * shot->view.x, 2, SR_EASE_IN, shot->phase_age);
    }
    sr_node wing = sr_node_sprite("wing.png", &hawk, (sr_point){84, 80}, (sr_point){0.66f, 0.96f});
    wing.position = (sr_point){-40, -19};
    wing.scale.y = 0.2f + 0.8f * sinf(shot->seconds * 15);
    sr_node_draw(shot->frame, &hawk);
    sr_node_draw(shot->frame, &wing);
}

static void draw_cannon(const lob_shot *shot) {
    const lob_state *s = shot->state;
    sr_node muzzle = sr_camera_node(shot->camera, "muzzle", lob_muzzle);
    sr_point pivot = {-BARREL_REACH * cosf(BARREL_ANGLE), -BARREL_REACH * sinf(BARREL_ANGLE)};
    sr_node cannon = sr_node_make("cannon", &muzzle, pivot);
    sr_node barrel =
        sr_node_sprite("barrel.png", &cannon, (sr_point){110, 60}, (sr_point){0.3f, 0.5f});
    sr_node wheel = sr_node_sprite("wheel.png", &cannon, (sr_point){60, 60}, centre);
    bool fired = in_phase(shot, PHASE_HOP) && s->bounces == 0;
    float recoil = fired ? ease(1, 0, 0.9f, SR_EASE_SPRING, shot->phase_age) : 0;
    cannon.position.x -= 14 * recoil;
    barrel.rotation = BARREL_ANGLE;
    barrel.scale = (sr_point){1 - 0.25f * recoil, 1 + 0.15f * recoil};
    wheel.position.y = 3;
    wheel.rotation = -0.5f * recoil;
    sr_node_draw(shot->frame, &barrel);
    sr_node_draw(shot->frame, &wheel);
}

void lob_draw_actors(const lob_shot *shot) {
    if (shot->state->phase.state > PHASE_READY && shot->state->phase.state < PHASE_SUNK) {
        draw_trail(shot);
    }
    draw_ball(shot);
    draw_cannon(shot);
    if (shot->state->bounces == LOB_PADS) {
        draw_hawk(shot);
    }
}
