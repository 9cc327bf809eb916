/* Plays a game's cues. Without an audio device it stays silent. */
#ifndef APP_DESKTOP_SPEAKER_H
#define APP_DESKTOP_SPEAKER_H

#include <samerun/run.h>

typedef struct speaker speaker;

/* NULL if the game has no cues or the machine no sound; the other functions take that too. */
speaker *speaker_open(const sr_game *game);
void speaker_close(speaker *self);

/* Takes all the run's cues, and sounds them unless `muted`. */
void speaker_play(speaker *self, sr_run *run, bool muted);

/* Of the buffer that the device gave; 0 without one. */
double speaker_latency_ms(const speaker *self);

#endif
