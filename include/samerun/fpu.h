/* A guard against floating-point modes that a driver, an audio library or a plug-in left changed.
 * The runner puts it around `init` and every tick; use it around a simulation that you step
 * yourself. */
#ifndef SAMERUN_FPU_H
#define SAMERUN_FPU_H

#include <samerun/base.h>

SR_BEGIN_DECLS

typedef enum sr_fpu_fault {
    SR_FPU_ROUNDING = 1,          /* not to nearest */
    SR_FPU_PRECISION = 2,         /* x87 precision is not the platform's default */
    SR_FPU_FLUSH_TO_ZERO = 4,     /* tiny results become zero */
    SR_FPU_DENORMALS_ARE_ZERO = 8 /* tiny arguments count as zero */
} sr_fpu_fault;

/* The mode that a guard found. */
typedef struct sr_fpu_guard {
    uint32_t found[2];
} sr_fpu_guard;

/* Sets the default mode. Returns the sr_fpu_fault bits of the mode that it found. */
SR_API uint32_t sr_fpu_enter(sr_fpu_guard *guard);

/* Gives the outside code back the mode that it had. Returns the sr_fpu_fault bits of what the
 * guarded code itself left changed. */
SR_API uint32_t sr_fpu_leave(const sr_fpu_guard *guard);

SR_END_DECLS

#endif
