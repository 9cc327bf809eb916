/* What an SDL2 program tells Samerun. See docs/sdl2.md.
 *
 *     sr_program_set_score(player.score);
 *     if (player.lives == 0) sr_program_end();
 *
 * The header needs no other, and no library. Outside `samerun build` each call does nothing, so the
 * program's native build works as before. */
#ifndef SAMERUN_PROGRAM_H
#define SAMERUN_PROGRAM_H

#include <stdint.h>

#ifdef SR_PROGRAM

#ifdef __cplusplus
extern "C" {
#endif

void sr_program_set_score(int64_t score);

/* Makes this tick the run's last. So do `exit` and returning from `main`. The call returns, so that
 * the program can still set its score and present its last frame. */
void sr_program_end(void);

/* Names a value, which is then part of every tick's hash: a run that goes differently is caught
 * sooner, and `diff` can say how. The manifest's "stats" shows such values with the result. */
void sr_program_report(const char *name, int64_t value);

/* The run's seed, for a generator of the program's own. `rand` has it already. */
uint64_t sr_program_seed(void);

/* These are 0 while a verifier runs the program, so that it can leave out drawing or sound
 * synthesis of its own. Nothing else may depend on that work, which `samerun check` tests. */
int sr_program_is_shown(void);
int sr_program_is_heard(void);

#ifdef __cplusplus
}
#endif

#else

#define sr_program_set_score(score) ((void)(score))
#define sr_program_end() ((void)0)
#define sr_program_report(name, value) ((void)(name), (void)(value))
#define sr_program_seed() UINT64_C(0)
#define sr_program_is_shown() 1
#define sr_program_is_heard() 1

#endif

#endif
