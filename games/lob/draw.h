/* What the drawing files share. Floats are welcome here: nothing flows back into the run. */
#ifndef LOB_DRAW_H
#define LOB_DRAW_H

#include "kite.h"
#include "lob.h"

#include <math.h>

enum {
    INK = 0x2c1c30,
    CREAM = 0xfff6e6,
    GOLD = 0xffc933,
    RED = 0xf0524f,
    GREEN = 0x4cd08a
};

#define TURN 6.2831853f

/* One moment of the round, between two ticks. */
typedef struct lob_shot {
    sr_frame *frame;
    const lob_state *state;
    const sr_camera *camera;
    sr_point view;   /* its size */
    float seconds;   /* of game time */
    float phase_age; /* in seconds; it goes on after the round's end */
    sr_vec ball;
    sr_point hawk; /* from the ball */
    float horizon; /* where the hills' picture starts in the view while the camera rests */
} lob_shot;

/* From back to front. */
void lob_draw_scenery(const lob_shot *shot);
void lob_draw_course(const lob_shot *shot);
void lob_draw_nightfall(const lob_shot *shot);
void lob_draw_effects(const lob_shot *shot);
void lob_draw_actors(const lob_shot *shot);
void lob_draw_hud(const lob_shot *shot);

/* A pit's kite, in the space of a node at the middle of its rim. */
lob_kite lob_kite_at(const sr_pit *pit);

static inline float real(sr_fx value) {
    return (float)sr_fx_to_double(value);
}

static inline float ease(float from, float to, float seconds, sr_ease shape, float age) {
    return sr_tween_value((sr_tween){from, to, seconds, shape, 0}, age);
}

static inline bool in_phase(const lob_shot *shot, int phase) {
    return shot->state->phase.state == phase;
}

#endif
