#include "choices.h"
#include "wrapped.h"

bool sr_probe_asked[SR_PROBE_CHOICE_COUNT];
int sr_probe_garbage;
bool sr_probe_fuses_libraries; /* read by instrumented code */

static uint64_t limit;
static uintptr_t suspect_start, suspect_size;

/* After the constructor that takes the settings, and before the game's own. */
__attribute__((constructor(102))) static void read_settings(void) {
    static const char *const names[SR_PROBE_CHOICE_COUNT] = {
        "addresses", "heap",   "scratch",      "locals",         "ties", "hash-order",
        "operands",  "fusing", "loose-fusing", "library-fusing", "nan",  "zero"};
    for (int i = 0; i < SR_PROBE_CHOICE_COUNT; i++) {
        sr_probe_asked[i] = sr_probe_setting_has("vary", names[i]);
    }
    sr_probe_fuses_libraries = sr_probe_asked[SR_PROBE_LIBRARY_FUSING];
    sr_probe_garbage =
        sr_probe_setting_has("vary", "other-garbage") ? SR_PROBE_OTHER_GARBAGE : SR_PROBE_GARBAGE;
    limit = (uint64_t)sr_probe_number("limit", INT64_MAX);
}

bool sr_probe_count_choice(sr_probe_choice choice) {
    static bool is_reporting; /* taking a stack may allocate */
    if (is_reporting || (choice != SR_PROBE_ADDRESSES && !sr_probe_simulating())) {
        return false;
    }
    if (++sr_probe.choices == limit) {
        is_reporting = true;
        sr_probe_put_here((sr_probe_record){.tag = SR_PROBE_CHOICE});
        is_reporting = false;
    }
    return sr_probe.choices <= limit;
}

bool sr_probe_is_at_limit(void) {
    return sr_probe.choices == limit;
}

void sr_probe_put_use(uintptr_t last_block) {
    if (sr_probe_first_time(SR_PROBE_CHOICE_USE)) {
        sr_probe_stack stack;
        sr_probe_stack_take(&stack);
        stack.addresses[0] = last_block ? last_block : stack.addresses[0];
        sr_probe_put(&(sr_probe_record){.tag = SR_PROBE_CHOICE_USE, .stack = &stack});
    }
}

int sr_probe_reverses(void) {
    return sr_probe_varies(SR_PROBE_OPERANDS);
}

void sr_probe_suspect(const void *memory, size_t size) {
    suspect_start = (uintptr_t)memory;
    suspect_size = size + 1; /* with the address just past its end */
}

/* Two addresses in one block are in the same order wherever it lies. */
void sr_probe_uses_addresses(uintptr_t a, uintptr_t b) {
    if ((a - suspect_start < suspect_size) != (b - suspect_start < suspect_size) &&
        sr_probe_simulating()) {
        sr_probe_put_use(0);
    }
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */

/* A memory game's values matter only in its .wasm. */
#define REPORT(function, type)                                                                     \
    SR_PROBE_WRAP(void, function, (sr_ctx * ctx, const char *name, type value)) {                  \
        if (sr_probe.game->schema || sr_probe.game->digest) {                                      \
            __real_##function(ctx, name, value);                                                   \
        }                                                                                          \
    }

REPORT(sr_ctx_report, int64_t)
REPORT(sr_ctx_report_fx, sr_fx)
REPORT(sr_ctx_report_f64, double)

/* NOLINTEND(bugprone-reserved-identifier) */
