/* Fills scratch memory with zeros or, with garbage=scratch, with garbage; and with garbage=padding
 * the holes in the state. With wipe=1, zeroes the elements that are not live, as a restore does. */
#include "../probe.h"
#include "wrapped.h"

#include <string.h>

static bool dirties_scratch, dirties_padding, wipes;

static void start(void) {
    dirties_scratch = sr_probe_setting_is("garbage", "scratch");
    dirties_padding = sr_probe_setting_is("garbage", "padding");
    wipes = sr_probe_setting("wipe");
}

static void fill_span(sr_probe_span span) {
    if (dirties_padding && span.kind == SR_PROBE_HOLE) {
        sr_probe_fill(sr_probe.state + span.offset, SR_PROBE_GARBAGE, span.size);
    } else if (wipes && span.kind == SR_PROBE_DEAD) {
        sr_probe_fill(sr_probe.state + span.offset, 0, span.size);
    }
}

static void enter(void) {
    if ((dirties_padding || wipes) && sr_probe.phase == SR_PROBE_STEP && sr_probe.game->schema) {
        sr_probe_each_span(fill_span);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter)

void sr_probe_fill(void *memory, int byte, size_t size) {
    bool was_aside = sr_probe.aside;
    sr_probe.aside = true; /* so that a trace does not take this for the game's store */
    memset(memory, byte, size);
    sr_probe.aside = was_aside;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(void *, sr_arena_alloc, (sr_arena * arena, size_t count, size_t size)) {
    void *memory = __real_sr_arena_alloc(arena, count, size);
    size_t offset;
    if (memory && sr_probe_simulating() && !sr_probe_in_state(memory, &offset)) {
        sr_probe_fill(memory, dirties_scratch ? SR_PROBE_GARBAGE : 0, count * size);
    }
    return memory;
}
