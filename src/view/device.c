#include "view/device.h"

#include "base/fail.h"
#include "input/events.h"
#include "run/run.h"

#include <samerun/frame.h>

#define DEFAULT_MILLIHERTZ 60000u
#define NS_PER_SECOND INT64_C(1000000000)
#define NS_PER_KILOSECOND (1000 * NS_PER_SECOND)

/* When frame `number` is due, rounded up, so that a frame as long as a tick always ends one. */
static int64_t frame_due_ns(int64_t number, int64_t millihertz) {
    int64_t rest = number % millihertz * NS_PER_KILOSECOND;
    return number / millihertz * NS_PER_KILOSECOND + (rest + millihertz - 1) / millihertz;
}

static bool deliver(const sr_device *device, sr_run *run, size_t *next, int64_t now_ns,
                    sr_error *error) {
    for (; *next < device->event_count && device->events[*next].time_ns <= now_ns; ++*next) {
        const sr_device_event *event = &device->events[*next];
        bool queued = event->command_size > 0
                          ? sr_run_command(run, event->time_ns, event->channel, event->command,
                                           event->command_size)
                          : sr_run_input(run, event->time_ns, event->channel, event->value);
        if (!queued) {
            return sr_fail(error, SR_ERROR_INVALID,
                           "the event at %.3f ms is for no input of the game, or more than %d "
                           "events are waiting for their tick",
                           (double)event->time_ns / 1e6, SR_MAX_EVENTS);
        }
    }
    return true;
}

static bool play_frames(const sr_device *device, sr_run *run, sr_frame *frame, sr_error *error) {
    int64_t millihertz = device->millihertz ? device->millihertz : DEFAULT_MILLIHERTZ;
    int64_t max_late_ns = NS_PER_KILOSECOND / millihertz * device->jitter_percent / 100;
    int64_t rate = run->header.rate;
    int64_t max_ticks = device->max_ticks ? device->max_ticks : SR_MAX_TICKS;
    int64_t last_ns = (max_ticks * NS_PER_SECOND + rate - 1) / rate;
    sr_rng jitter = sr_rng_stream(run->header.seed, "samerun.jitter");
    size_t next_event = 0;
    int64_t now_ns = 0;

    for (int64_t number = 1;; number++) {
        if (!deliver(device, run, &next_event, now_ns, error)) {
            return false;
        }
        sr_run_advance(run, now_ns);
        sr_screen screen = {.width = device->width,
                            .height = device->height,
                            .blend = sr_clock_blend(run->timeline.clock)};
        if (!sr_run_check_not_failed(run, error) ||
            (frame && sr_frame_draw(frame, run, &screen, error).size == 0)) {
            return false;
        }
        bool goes_on = !device->after_frame || device->after_frame(device->user, run);
        if (!goes_on || sr_run_is_over(run) || now_ns == last_ns) {
            return sr_run_check_not_failed(run, error);
        }
        int64_t next_ns = frame_due_ns(number, millihertz);
        if (max_late_ns > 0) {
            next_ns += (int64_t)(sr_rng_next(&jitter) % (uint64_t)max_late_ns);
        }
        next_ns = next_ns < last_ns ? next_ns : last_ns;
        now_ns = next_ns > now_ns ? next_ns : now_ns;
    }
}

bool sr_device_play(const sr_device *device, sr_run *run, sr_error *error) {
    sr_frame *frame = NULL;
    if (device->width > 0 && device->height > 0) {
        frame = sr_frame_create();
        if (!frame) {
            return sr_fail_memory(error);
        }
    }
    run->timeline.clock->catch_up_ticks = SR_MAX_TICKS;
    bool ok = play_frames(device, run, frame, error);
    sr_frame_destroy(frame);
    return ok;
}
