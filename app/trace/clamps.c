#include "trace/clamps.h"

#include "common/list.h"

#include <samerun/fx.h>

#include <stdlib.h>

enum {
    NUMBERED_LANES = 4,
    MAX_SAMPLES = 1 << 24
};

void clamp_log_hear(void *user, const sr_dev_event *event) {
    clamp_log *log = user;
    if (event->kind == SR_DEV_CLAMP && event->site.file) {
        log->full = log->full || log->heard_count == MAX_SAMPLES;
        if (!log->full) {
            LIST_ADD(log->heard, log->heard_count) = *event;
        }
    }
}

static clamp_sample sample_of_event(const sr_dev_event *event, uint32_t row) {
    sr_fx low = event->values[1];
    sr_fx high = event->values[2];
    sr_fx output = sr_fx_clamp(event->values[0], low, high);
    clamp_side side = output == low ? CLAMP_LOW : output == high ? CLAMP_HIGH : CLAMP_FREE;
    return (clamp_sample){row, side, sr_fx_to_double(event->values[0]), sr_fx_to_double(output)};
}

static clamp_track *track_of(clamp_log *log, const sr_dev_event *event, size_t lane) {
    for (size_t i = 0; i < log->track_count; i++) {
        clamp_track *track = &log->tracks[i];
        if (track->site.line == event->site.line && track->site.file == event->site.file &&
            track->lane == lane) {
            return track;
        }
    }
    LIST_ADD(log->tracks, log->track_count) =
        (clamp_track){.site = event->site, .function = event->function, .lane = lane};
    return &log->tracks[log->track_count - 1];
}

/* Returns false if the lane has its sample for this row already. */
static bool file_in(clamp_log *log, const sr_dev_event *event, size_t lane, clamp_sample sample) {
    clamp_track *track = track_of(log, event, lane);
    if (track->count > 0 && track->samples[track->count - 1].row == sample.row) {
        return false;
    }
    LIST_ADD(track->samples, track->count) = sample;
    log->full = log->full || ++log->sample_count > MAX_SAMPLES;
    return true;
}

void clamp_log_end_tick(clamp_log *log, uint32_t row, const double *traced, size_t traced_count) {
    for (size_t i = 0; i < log->heard_count; i++) {
        const sr_dev_event *event = &log->heard[i];
        clamp_sample sample = sample_of_event(event, row);
        for (size_t lane = 0; lane < NUMBERED_LANES && !file_in(log, event, lane, sample); lane++) {
        }
        for (size_t field = 0; field < traced_count; field++) {
            if (sample.output == traced[field]) {
                file_in(log, event, NUMBERED_LANES + field, sample);
            }
        }
    }
    log->heard_count = 0;
}

void clamp_log_free(clamp_log *log) {
    for (size_t i = 0; i < log->track_count; i++) {
        free(log->tracks[i].samples);
    }
    free(log->tracks);
    free(log->heard);
}

static int by_row(const void *row, const void *sample) {
    size_t wanted = *(const size_t *)row;
    size_t found = ((const clamp_sample *)sample)->row;
    return (wanted > found) - (wanted < found);
}

const clamp_sample *clamp_track_at(const clamp_track *track, size_t row) {
    return bsearch(&row, track->samples, track->count, sizeof *track->samples, by_row);
}
