/* Hears from instrumented code which blocks it runs, what it compares, and what it calls. */
#include "choices.h"

#include <dlfcn.h>
#include <string.h>

#define MIXER UINT64_C(0x9e3779b97f4a7c15)

uintptr_t sr_probe_last_block;
void (*sr_probe_on_new_block)(const sr_probe_block *block);
void (*sr_probe_on_comparison)(uint32_t id, double a, double b, bool outcome);

static bool is_watching;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */
extern sr_probe_block __start_sr_probe_blocks[] __attribute__((weak));
extern sr_probe_block __stop_sr_probe_blocks[] __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier) */

sr_probe_block *sr_probe_blocks(size_t *count) {
    *count = (size_t)(__stop_sr_probe_blocks - __start_sr_probe_blocks);
    return __start_sr_probe_blocks;
}

void sr_probe_ran(sr_probe_block *block) {
    uint32_t phase = 1u << sr_probe.phase;
    sr_probe_work += 2 * SR_PROBE_BLOCKS_A_WORK; /* it is not optimised, as a library's code is */
    sr_probe_last_block = (uintptr_t)__builtin_return_address(0) - 1;
    if (!(block->phases & phase)) {
        block->phases |= phase;
        if (sr_probe_on_new_block && sr_probe_simulating()) {
            sr_probe_on_new_block(block);
        }
    }
}

/* If garbage changes what is compared, unset memory was read, whether or not this garbage also
 * changes the outcome. */
static void decide(uint64_t a, uint64_t b) {
    uint64_t mixed = (sr_probe.decisions ^ a) * MIXER;
    sr_probe.decisions = ((mixed >> 29 ^ mixed) + b) * MIXER + 1;
}

void sr_probe_compares(uint32_t id, int64_t a, int64_t b, uint32_t outcome) {
    if (sr_probe_simulating()) {
        decide((uint64_t)a, (uint64_t)b);
        if (sr_probe_on_comparison) {
            sr_probe_on_comparison(id, (double)a, (double)b, outcome);
        }
    }
}

void sr_probe_compares_floats(uint32_t id, double a, double b, uint32_t outcome) {
    if (sr_probe_simulating()) {
        decide(sr_probe_unsigned(&a, sizeof a), sr_probe_unsigned(&b, sizeof b));
        if (sr_probe_on_comparison) {
            sr_probe_on_comparison(id, a, b, outcome);
        }
    }
}

/* A site is a byte that says whether it has been seen, the symbol, and its name in source. A
 * function that no shared library has is in another of the game's sources. */
void sr_probe_calls(char *site, uint32_t kind, uint32_t flags) {
    if (site[0] || !is_watching || !sr_probe_simulating()) {
        return;
    }
    site[0] = true;
    const char *symbol = site + 1;
    if (!(flags & SR_PROBE_CALL_IS_EXTERNAL) || dlsym(RTLD_NEXT, symbol)) {
        sr_probe_put_here((sr_probe_record){SR_PROBE_CALL, symbol, kind, flags,
                                            symbol + strlen(symbol) + 1, NULL});
    }
}

static void start(void) {
    is_watching = sr_probe_setting("watch");
}

static void finish(void) {
    size_t count;
    const sr_probe_block *blocks = sr_probe_blocks(&count);
    for (size_t i = 0; is_watching && i < count; i++) {
        if (blocks[i].phases != 0) {
            sr_probe_put(&(sr_probe_record){
                .tag = SR_PROBE_COVERED, .type = blocks[i].phases, .bits = blocks[i].id});
        }
    }
}

SR_PROBE_OBSERVER(.start = start, .finish = finish)
