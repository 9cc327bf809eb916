/* Memory that was never set reads as zeros or, with vary=locals or scratch, as garbage. With
 * vary=padding the holes in the state do too, and vary=dead-elements zeroes the elements that are
 * not live, as a restore does. */
#include "choices.h"
#include "wrapped.h"

#include <string.h>

static bool dirties_padding, wipes;

static void start(void) {
    dirties_padding = sr_probe_setting_has("vary", "padding");
    wipes = sr_probe_setting_has("vary", "dead-elements");
}

static void fill_span(sr_probe_span span) {
    if (dirties_padding && span.kind == SR_PROBE_HOLE) {
        memset(sr_probe.state + span.offset, SR_PROBE_GARBAGE, span.size);
    } else if (wipes && span.kind == SR_PROBE_DEAD) {
        memset(sr_probe.state + span.offset, 0, span.size);
    }
}

static void enter(void) {
    if ((dirties_padding || wipes) && sr_probe.phase == SR_PROBE_STEP && sr_probe.game->schema) {
        sr_probe_each_span(fill_span);
    }
}

SR_PROBE_OBSERVER(.start = start, .enter = enter)

void sr_probe_declares(uintptr_t local, uint64_t size) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): instrumented code passes numbers */
    memset((void *)local, sr_probe_varies(SR_PROBE_LOCALS) ? sr_probe_garbage : 0, size);
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's names */
SR_PROBE_WRAP(void *, sr_arena_alloc, (sr_arena * arena, size_t count, size_t size)) {
    void *memory = __real_sr_arena_alloc(arena, count, size);
    size_t offset;
    if (memory && sr_probe_simulating() && !sr_probe_in_state(memory, &offset)) {
        memset(memory, sr_probe_varies(SR_PROBE_SCRATCH) ? sr_probe_garbage : 0, count * size);
    }
    return memory;
}
