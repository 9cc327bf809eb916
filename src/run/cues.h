/* Cues on their way to the host, each once. */
#ifndef SR_RUN_CUES_H
#define SR_RUN_CUES_H

#include <samerun/game.h>

#define SR_KEPT_CUES 256

/* A ring of the newest cues. Those that were taken stay in it, to be known again. */
typedef struct sr_cues {
    uint64_t added, taken;
    uint32_t forgotten_ticks; /* of the ticks before this one, the ring may lack cues */
    sr_cue ring[SR_KEPT_CUES];
} sr_cues;

void sr_cues_add(sr_cues *cues, const sr_cue *cue);
bool sr_cues_take(sr_cues *cues, sr_cue *cue);

/* For a tick that runs again, maybe with other inputs: adds only the cues beyond those of each kind
 * that it gave before. Where there is a choice, the new ones are those with new values. */
void sr_cues_add_again(sr_cues *cues, const sr_cue *fresh, uint32_t count);

#endif
