/* The choices that a compiler, a CPU or a library is free to make. Each goes the usual way, unless
 * vary=NAME,… asks for the other. With limit=N only the first N of those do, and the last reports
 * where it was made: so `check` can bisect for the one that changes a run. */
#ifndef APP_PROBE_SHIMS_CHOICES_H
#define APP_PROBE_SHIMS_CHOICES_H

#include "../probe.h"

typedef enum sr_probe_choice {
    SR_PROBE_ADDRESSES,
    SR_PROBE_HEAP,
    SR_PROBE_SCRATCH,
    SR_PROBE_LOCALS,
    SR_PROBE_TIES,
    SR_PROBE_HASH_ORDER,
    SR_PROBE_OPERANDS,
    SR_PROBE_FUSING,       /* within an expression */
    SR_PROBE_LOOSE_FUSING, /* across statements too, which is as gcc might */
    SR_PROBE_LIBRARY_FUSING,
    SR_PROBE_NAN_SIGN,
    SR_PROBE_ZERO_SIGN,
    SR_PROBE_CHOICE_COUNT
} sr_probe_choice;

extern bool sr_probe_asked[SR_PROBE_CHOICE_COUNT];

/* The byte that unset memory holds, where that is varied. */
extern int sr_probe_garbage;

bool sr_probe_count_choice(sr_probe_choice choice);

/* Whether this one goes the other way. */
static inline bool sr_probe_varies(sr_probe_choice choice) {
    return sr_probe_asked[choice] && sr_probe_count_choice(choice);
}

/* Whether the last choice that was met is the one at the limit. */
bool sr_probe_is_at_limit(void);

/* Reports, once, what made that choice matter. `last_block` goes on top of the stack, unless 0. */
void sr_probe_put_use(uintptr_t last_block);

/* ---- What instrumented code calls; app/check/ir/hooks.c declares the same ---- */

typedef struct sr_probe_block {
    uint32_t id;
    uint32_t phases; /* a bit for each in which it has run */
} sr_probe_block;

void sr_probe_ran(sr_probe_block *block);
void sr_probe_calls(char *site, uint32_t kind, uint32_t flags);
void sr_probe_compares(uint32_t id, int64_t a, int64_t b, uint32_t outcome);
void sr_probe_compares_floats(uint32_t id, double a, double b, uint32_t outcome);
void sr_probe_uses_addresses(uintptr_t a, uintptr_t b);
void sr_probe_declares(uintptr_t local, uint64_t size);
int sr_probe_reverses(void);

/* ---- watch.c ---- */

/* The author's blocks, which the linker has gathered. */
sr_probe_block *sr_probe_blocks(size_t *count);

/* An address in the last of them that ran. */
extern uintptr_t sr_probe_last_block;

/* For steer.c: told of what happens in `init` and `step`. */
extern void (*sr_probe_on_new_block)(const sr_probe_block *block);
extern void (*sr_probe_on_comparison)(uint32_t id, double a, double b, bool outcome);

/* ---- choices.c ---- */

/* The allocation whose address is the choice at the limit. */
void sr_probe_suspect(const void *memory, size_t size);

#endif
