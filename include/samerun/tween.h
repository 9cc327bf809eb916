/* Tweens on game time. A tween is a function of sr_frame_seconds or of an effect's age, and reads
 * no clock, so it stops with a pause and keeps pace with the game's timers at any speed. */
#ifndef SAMERUN_TWEEN_H
#define SAMERUN_TWEEN_H

#include <samerun/base.h>

SR_BEGIN_DECLS

typedef enum sr_ease {
    SR_EASE_LINEAR = 0,
    SR_EASE_SMOOTH = 1, /* smoothstep: starts and ends at rest */
    SR_EASE_IN = 2,     /* starts at rest, as a fall does */
    SR_EASE_OUT = 3,    /* ends at rest */
    SR_EASE_BACK = 4,   /* overshoots by a tenth and comes back */
    SR_EASE_SPRING = 5  /* swings about the end, less each time */
} sr_ease;

typedef struct sr_tween {
    float from, to;
    float seconds; /* with 0 it jumps */
    sr_ease ease;
    double start_seconds; /* leave it 0 to pass an age for `now_seconds` */
} sr_tween;

/* Exactly `from` until the start, and exactly `to` from the end on. */
SR_API float sr_tween_value(sr_tween tween, double now_seconds);

/* Whether the tween has reached its end. */
SR_API bool sr_tween_is_done(sr_tween tween, double now_seconds);

/* Heads for `to` from wherever the tween is now, without a jump. It changes nothing if the tween
 * already ends there, so it can be called every frame. After a seek to before the start, the tween
 * is at `to` at once. */
SR_API void sr_tween_steer(sr_tween *tween, float to, double now_seconds);

SR_END_DECLS

#endif
