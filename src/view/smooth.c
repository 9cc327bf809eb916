#include "view/smooth.h"

#include <math.h>

#define HALF_LIFE_SECONDS 0.04

void sr_smoothing_begin(sr_smoothing *smoothing, double ticks, uint32_t rate,
                        uint32_t rolled_back_ticks) {
    double elapsed = fabs(ticks - smoothing->ticks);
    smoothing->elapsed_ticks = (float)elapsed;
    smoothing->decay = (float)exp2(-elapsed / rate / HALF_LIFE_SECONDS);
    smoothing->ticks = ticks;
    smoothing->depth_ticks = rolled_back_ticks - smoothing->rolled_back_ticks;
    smoothing->rolled_back_ticks = rolled_back_ticks;
    smoothing->last_count = smoothing->count;
    smoothing->count = 0;
}

float sr_smoothing_next(sr_smoothing *smoothing, double value, double speed) {
    if (smoothing->count == SR_SMOOTHED_VALUES) {
        return 0;
    }
    bool is_known = smoothing->count < smoothing->last_count;
    sr_smoothed *last = &smoothing->values[smoothing->count++];
    double offset = is_known ? last->offset : 0;
    if (is_known && smoothing->depth_ticks > 0) {
        double jump = last->value + (double)last->speed * smoothing->elapsed_ticks - value;
        /* Further than it could have gone, it is another thing, or one that was put elsewhere. */
        double reach = 2 * (fabs(speed) + fabsf(last->speed)) * smoothing->depth_ticks;
        offset = fabs(jump) <= reach ? offset + jump : 0;
    }
    *last = (sr_smoothed){value, (float)speed, (float)offset * smoothing->decay};
    return last->offset;
}
