/* Reports a game that changes the FPU's mode. With vary=fpu, plays the driver that leaves it
 * changed between ticks. */
#include "../probe.h"
#include "wrapped.h"

#include <samerun/fpu.h>

#include <fenv.h>

#define MXCSR_FLUSH_TO_ZERO 0x8040u
#define X87_PRECISION 0x0300u
#define FPCR_FLUSH_TO_ZERO (1u << 24)

static bool is_watching, is_hostile, has_reported;
static sr_probe_stack last_change;

static uint32_t present_faults(void) {
    sr_fpu_guard guard;
    uint32_t faults = sr_fpu_enter(&guard);
    sr_fpu_leave(&guard);
    return faults;
}

static void note_change(void) {
    static bool is_noting; /* the guard itself may set the mode */
    if (!is_watching || has_reported || is_noting || sr_probe.phase == SR_PROBE_OUTSIDE) {
        return;
    }
    is_noting = true;
    uint32_t faults = present_faults();
    if (faults != 0) {
        sr_probe_stack_take(&last_change);
    }
    if (faults != 0 && sr_probe_simulating() && sr_probe_first_time(SR_PROBE_FPU_USED)) {
        sr_probe_put(
            &(sr_probe_record){.tag = SR_PROBE_FPU_USED, .bits = faults, .stack = &last_change});
    }
    is_noting = false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker's names */

SR_PROBE_WRAP(int, fesetround, (int mode)) {
    int result = __real_fesetround(mode);
    note_change();
    return result;
}

SR_PROBE_WRAP(int, fesetenv, (const fenv_t *environment)) {
    int result = __real_fesetenv(environment);
    note_change();
    return result;
}

/* NOLINTEND(bugprone-reserved-identifier) */

#ifdef __SSE__
/* The game is compiled to call this in place of the instruction behind _mm_setcsr. */
void sr_probe_set_mxcsr(unsigned value) {
    __builtin_ia32_ldmxcsr(value);
    note_change();
}
#endif

static void start(void) {
    is_watching = sr_probe_setting("watch");
    is_hostile = sr_probe_setting_has("vary", "fpu");
}

static void leave(void) {
    uint32_t faults = is_watching && !has_reported ? present_faults() : 0;
    if (faults == 0) {
        return;
    }
    has_reported = true;
    if (last_change.depth == 0) {
        /* Changed by inline assembly: all that is known is the function. */
        const sr_game *game = sr_probe.game;
        uintptr_t functions[] = {0,
                                 (uintptr_t)game->init,
                                 (uintptr_t)game->step,
                                 (uintptr_t)game->draw,
                                 (uintptr_t)game->save,
                                 (uintptr_t)game->load};
        last_change = (sr_probe_stack){.depth = 1, .addresses = {functions[sr_probe.phase]}};
    }
    sr_probe_put(
        &(sr_probe_record){.tag = SR_PROBE_FPU_LEFT, .bits = faults, .stack = &last_change});
}

static void ticked(sr_run *run) {
    (void)run;
    if (!is_hostile) {
        return;
    }
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    __real_fesetround(modes[sr_probe.tick % 3]);
#if defined(__SSE__)
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | MXCSR_FLUSH_TO_ZERO);
    uint16_t control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    control &= (uint16_t)~X87_PRECISION;
    __asm__ volatile("fldcw %0" : : "m"(control));
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | FPCR_FLUSH_TO_ZERO));
#endif
}

SR_PROBE_OBSERVER(.start = start, .leave = leave, .ticked = ticked)
