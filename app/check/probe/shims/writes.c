/* Notices that `draw` has changed the state, or that `init` or `step` has left something in a hole
 * of the schema. Without a schema, the first shows as a difference. A traced build then finds the
 * statement, and tells a member from padding. */
#include "../probe.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool watches_draw, watches_holes;
static bool is_changed;
static uint8_t *before;
static size_t changed_offset;

static void keep(sr_probe_span span) {
    memcpy(before + span.offset, sr_probe.state + span.offset, span.size);
}

static void compare(sr_probe_span span) {
    bool differs = memcmp(before + span.offset, sr_probe.state + span.offset, span.size) != 0;
    for (size_t at = span.offset; differs && !is_changed; at++) {
        changed_offset = at;
        is_changed = before[at] != sr_probe.state[at];
    }
}

static void look_in_hole(sr_probe_span span) {
    for (size_t i = 0; span.kind == SR_PROBE_HOLE && i < span.size; i++) {
        is_changed |= sr_probe.state[span.offset + i] != 0;
    }
}

static void start(void) {
    const sr_schema *schema = sr_probe.game->schema;
    watches_draw = sr_probe_setting("watch") && sr_probe_setting("fps") && schema;
    watches_holes = sr_probe_setting("watch") && !sr_probe_setting("fps") && schema;
    before = calloc(schema ? schema->size : 1, 1);
    if (!before) {
        abort();
    }
}

static void take_path(void *user, const sr_probe_leaf *leaf) {
    snprintf(user, SR_PATH_SIZE, "%s", leaf->schema->type == SR_TYPE_STRUCT ? "" : leaf->path);
}

static void report(sr_probe_tag tag, bool *watches) {
    if (is_changed) {
        char path[SR_PATH_SIZE] = "";
        sr_probe_each_leaf(changed_offset, 1, take_path, path);
        sr_probe_put(&(sr_probe_record){.tag = tag, .name = path, .bits = changed_offset});
        *watches = false;
    }
}

static bool is_watched_draw(void) {
    return watches_draw && sr_probe.phase == SR_PROBE_DRAW && !sr_probe.aside;
}

static void enter(void) {
    if (is_watched_draw()) {
        sr_probe_each_span(keep);
    }
}

static void leave(void) {
    if (is_watched_draw()) {
        sr_probe_each_span(compare);
        report(SR_PROBE_DRAW_WROTE, &watches_draw);
    } else if (watches_holes && sr_probe_simulating()) {
        sr_probe_each_span(look_in_hole);
        report(SR_PROBE_HOLE_CHANGED, &watches_holes);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .leave = leave)
