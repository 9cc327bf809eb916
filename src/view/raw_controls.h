/* The part of sr_controls that serves a game with raw input. */
#ifndef SR_VIEW_RAW_CONTROLS_H
#define SR_VIEW_RAW_CONTROLS_H

#include <samerun/controls.h>
#include <samerun/raw.h>

typedef struct sr_raw_controls {
    sr_controls_sink sink;
    void *user;
    bool held[SR_RAW_BUTTONS];
    int axes[SR_MAX_INPUTS];
    int32_t touch_ids[SR_RAW_POINTERS];
    float motion_left[2]; /* fractions of a unit that have not been sent yet */
    /* What the run has been told that each key types, without and with Shift. */
    uint32_t layout[2][SR_RAW_BUTTONS];
} sr_raw_controls;

/* Returns whether a button has that name. */
bool sr_raw_controls_press(sr_raw_controls *raw, int64_t time_ns, const char *name, bool down);
void sr_raw_controls_type(sr_raw_controls *raw, int64_t time_ns, const char *code,
                          uint32_t character);
void sr_raw_controls_motion(sr_raw_controls *raw, int64_t time_ns, sr_point distance);
void sr_raw_controls_pad(sr_raw_controls *raw, int64_t time_ns, uint32_t buttons,
                         const int sticks[4]);
/* `in_view` is NULL if the touch has no known place. */
void sr_raw_controls_touch(sr_raw_controls *raw, int64_t time_ns, const sr_touch *touch,
                           const sr_point *in_view);
void sr_raw_controls_release(sr_raw_controls *raw, int64_t time_ns);
void sr_raw_controls_resend(sr_raw_controls *raw, int64_t time_ns);

#endif
