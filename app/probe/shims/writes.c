/* Notices that `draw` has changed the state, or that `init` or `step` has left something in a hole
 * of the schema. A traced build then finds the statement, and tells a member from padding. */
#include "../probe.h"

#include <stdlib.h>
#include <string.h>

#define FNV_PRIME UINT64_C(0x100000001b3)

static bool watches_draw, watches_holes;
static bool is_changed;
static uint8_t *before;
static sr_run *watched_run;
static uint64_t hash_before;

static void keep(sr_probe_span span) {
    memcpy(before + span.offset, sr_probe.state + span.offset, span.size);
}

static void compare(sr_probe_span span) {
    is_changed |= memcmp(before + span.offset, sr_probe.state + span.offset, span.size) != 0;
}

static void look_in_hole(sr_probe_span span) {
    for (size_t i = 0; span.kind == SR_PROBE_HOLE && i < span.size; i++) {
        is_changed |= sr_probe.state[span.offset + i] != 0;
    }
}

/* Without a schema, only the named values count: the root struct may hold things for drawing. */
static bool hash_value(void *user, const sr_value *value) {
    uint64_t *hash = user;
    *hash = (*hash ^ value->bits) * FNV_PRIME;
    return true;
}

static uint64_t hash_values(void) {
    uint64_t hash = 0;
    sr_run_values(watched_run, hash_value, &hash);
    return hash;
}

static void start(void) {
    const sr_schema *schema = sr_probe.game->schema;
    watches_draw = sr_probe_setting("watch") && sr_probe_setting("fps");
    watches_holes = sr_probe_setting("watch") && !watches_draw && schema;
    before = calloc(schema ? schema->size : 1, 1);
    if (!before) {
        abort();
    }
}

static void report(sr_probe_tag tag, bool *watches) {
    if (is_changed) {
        sr_probe_put(&(sr_probe_record){.tag = tag});
        *watches = false;
    }
}

static bool is_watched_draw(void) {
    return watches_draw && sr_probe.phase == SR_PROBE_DRAW && sr_probe.game->schema &&
           !sr_probe.aside;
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

static void ticked(sr_run *run) {
    watched_run = run;
    if (watches_draw && !sr_probe.game->schema) {
        hash_before = hash_values();
    }
}

static void drawn(void) {
    if (watches_draw && !sr_probe.game->schema) {
        is_changed = hash_values() != hash_before;
        report(SR_PROBE_DRAW_WROTE, &watches_draw);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter, .leave = leave, .ticked = ticked, .drawn = drawn)
