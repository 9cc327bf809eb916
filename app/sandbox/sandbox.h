/* Runs a wasm module that nobody vouches for: only ever in a child process, under limits on CPU,
 * wall time and memory and a seccomp allowlist. Safe to call from several threads at once. */
#ifndef APP_SANDBOX_SANDBOX_H
#define APP_SANDBOX_SANDBOX_H

#include "internal.h"

#include <samerun/referee.h>

typedef struct sandbox_module sandbox_module;

/* Zero means the default. */
typedef struct sandbox_limits {
    uint32_t cpu_seconds;
    uint32_t wall_seconds;
    uint32_t memory_mib;
    /* If this is more than cpu_seconds, a run may take up to this while its ticks keep coming. */
    uint32_t most_cpu_seconds;
} sandbox_limits;

/* Validates the module, compiles it or finds it in the cache, and has it describe itself. Fails
 * with SR_ERROR_BAD_GAME or SR_ERROR_TRAP where the module is at fault (imports, a lying schema),
 * and with SR_ERROR_SYSTEM or SR_ERROR_NO_MEMORY where the host is. */
sandbox_module *sandbox_open(sr_bytes wasm, sr_error *error);
void sandbox_close(sandbox_module *module);

/* For reading only: its game has no door, and may lack its assets. It lasts until sandbox_close. */
const sr_description *sandbox_description(const sandbox_module *module);

/* Verifies one replay in a child of its own, as sr_run_verify_scores does. A module that traps or
 * passes a limit gives SR_ERROR_TRAP. SR_ERROR_SYSTEM and SR_ERROR_NO_MEMORY are faults of the
 * host, which a module cannot bring about: try again. `limits` and `scores` may be NULL. */
bool sandbox_verify(sandbox_module *module, sr_bytes replay, const sandbox_limits *limits,
                    sr_verdict *verdict, int64_t scores[SR_MAX_PLAYERS]);

/* Answers a referee's question in the same way, as sr_referee_judge does, and puts the replay in
 * `replay`. A failure is the ruling's error. */
void sandbox_judge(sandbox_module *module, sr_bytes question, const sandbox_limits *limits,
                   sr_ruling *ruling, sr_writer *replay);

typedef struct sandbox_trial {
    uint32_t ticks; /* the most to play */
    uint32_t cpu_seconds;
    bool optimised; /* wait for that library, if it is not ready */
} sandbox_trial;

typedef struct sandbox_timing {
    uint32_t ticks; /* that were played: fewer than asked for if the run ended or was cut off */
    int64_t cpu_ms;
    bool was_quick;
} sandbox_timing;

/* Times a run with random input, in a child of its own. False if it did not get to its end. */
bool sandbox_time_trial(sandbox_module *module, const sandbox_trial *trial, sandbox_timing *timing);

#endif
