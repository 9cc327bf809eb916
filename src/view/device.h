/* A simulated device. It plays a run as a host does, through the real clock and `draw`, at any
 * frame rate and on any screen, and as fast as the CPU allows. */
#ifndef SR_VIEW_DEVICE_H
#define SR_VIEW_DEVICE_H

#include <samerun/run.h>

typedef struct sr_device_event {
    int64_t time_ns; /* since the start */
    int channel;     /* the player, for a command */
    int value;
    uint8_t command_size; /* 0 for a button or an axis */
    uint8_t command[SR_MAX_COMMAND_BYTES];
} sr_device_event;

/* Zero means the default. */
typedef struct sr_device {
    uint32_t millihertz;     /* of its frames; default 60 Hz */
    uint32_t jitter_percent; /* each frame comes late by up to this much of a frame's length */
    uint32_t width, height;  /* of its screen; without one, nothing is drawn */
    uint32_t max_ticks;      /* default: until the run is over */

    /* In order of time. Each is delivered by the first frame that is not before it. */
    const sr_device_event *events;
    size_t event_count;

    /* Called after each frame. Returns false to stop. */
    bool (*after_frame)(void *user, sr_run *run);
    void *user;
} sr_device;

/* Plays a run, live or a playback, from its start. The device is never too slow, so it drops no
 * time. Returns false if the run or its drawing fails. */
bool sr_device_play(const sr_device *device, sr_run *run, sr_error *error);

#endif
