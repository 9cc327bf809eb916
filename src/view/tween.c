#include <samerun/tween.h>

#include "view/finite.h"

#define BACK_PULL 1.7       /* gives an overshoot of 10% */
#define SPRING_RADIANS 17.3 /* two and three quarter swings */

static double eased(sr_ease ease, double t) {
    double left = 1 - t;
    switch (ease) {
    case SR_EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    case SR_EASE_IN:
        return t * t;
    case SR_EASE_OUT:
        return 1 - left * left;
    case SR_EASE_BACK:
        return 1 - left * left * (1 - (BACK_PULL + 1) * t);
    case SR_EASE_SPRING:
        return 1 - left * left * left * cos(SPRING_RADIANS * t);
    default:
        return t;
    }
}

bool sr_tween_is_done(sr_tween tween, double now_seconds) {
    double age = now_seconds - tween.start_seconds;
    return age >= 0 && age >= sr_finite(tween.seconds);
}

float sr_tween_value(sr_tween tween, double now_seconds) {
    double from = sr_finite(tween.from);
    double to = sr_finite(tween.to);
    double age = now_seconds - tween.start_seconds;
    if (sr_tween_is_done(tween, now_seconds)) {
        return (float)to;
    }
    if (!(age > 0)) {
        return (float)from;
    }
    return sr_finite(from + (to - from) * eased(tween.ease, age / tween.seconds));
}

void sr_tween_steer(sr_tween *tween, float to, double now_seconds) {
    bool rewound = now_seconds < tween->start_seconds;
    if (rewound || to != tween->to) {
        tween->from = rewound ? to : sr_tween_value(*tween, now_seconds);
        tween->to = to;
        tween->start_seconds = now_seconds;
    }
}
