/* Plays a game's cues, music and sampled sound. Without an audio device it stays silent. */
#ifndef APP_DESKTOP_SPEAKER_H
#define APP_DESKTOP_SPEAKER_H

#include <samerun/run.h>

typedef struct speaker speaker;

/* NULL if the machine has no sound; the other functions take that too. */
speaker *speaker_open(const sr_game *game);
void speaker_close(speaker *self);

/* Takes all the run's cues and samples, and plays them unless `muted`. */
void speaker_play(speaker *self, sr_run *run, bool muted);

/* Plays on the music that a draw list names, for as long as such lists come and move on in time. */
void speaker_play_music(speaker *self, sr_bytes list, bool muted);

/* Of the buffer that the device gave; 0 without one. */
double speaker_latency_ms(const speaker *self);

#endif
